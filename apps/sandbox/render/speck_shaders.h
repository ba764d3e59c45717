#pragma once

// GLSL for what is drawn as instances: chips of debris, and puffs of dust, fire and sparks.

namespace sunder::sandbox::shaders {

/// Library: the fields of Speck, and what the fragment stages receive.
inline constexpr const char* speck = R"(
layout(location = 0) in vec4 place;
layout(location = 1) in vec4 in_color;
layout(location = 2) in vec4 twist;
uniform mat4 to_clip, to_eye;
out vec3 position;
flat out vec4 color;
)";

/// An octahedron whose six corners are each pushed about, in 24 vertices.
inline constexpr const char* chip_vertex = R"(
void main() {
    int axis = gl_VertexID % 3, side = gl_VertexID / 3 >> axis & 1;
    vec3 corner = 0.45 * sin(twist.w * vec3(17, 29, 43) * (1 + axis + 3 * side));
    corner[axis] = 2 * side - 1;
    corner *= vec3(1, 0.75, 0.4);
    float angle = length(twist.xyz);
    vec3 pole = twist.xyz / angle;
    corner = mix(pole * dot(pole, corner), corner, cos(angle)) + cross(pole, corner) * sin(angle);
    position = place.xyz + corner * place.w;
    color = in_color;
    gl_Position = to_clip * vec4(position, 1);
}
)";

inline constexpr const char* chip_fragment = R"(
in vec3 position;
flat in vec4 color;
out vec4 result;

void main() {
    vec3 normal = normalize(cross(dFdx(position), dFdy(position)));
    vec3 light = sun_color() * max(dot(normal, sun), 0) * sunlight(position, 0) + sky(normal, 0.5);
    result = vec4(developed(color.rgb * (light + flash_light(position, normal)), position), 1);
}
)";

inline constexpr const char* puff_vertex = R"(
out vec2 spot;
out vec3 bulge;
flat out vec2 radius_seed;

void main() {
    spot = vec2(0x16 >> gl_VertexID & 1, 0x34 >> gl_VertexID & 1) * 2 - 1;
    vec2 streak = (mat3(to_eye) * twist.xyz).xy;
    vec2 along = length(streak) > 1e-6 ? normalize(streak) : vec2(cos(twist.w), sin(twist.w));
    vec2 offset = (along * place.w + streak) * spot.x + vec2(-along.y, along.x) * place.w * spot.y;
    position = place.xyz + vec3(offset, 0) * mat3(to_eye);
    bulge = vec3(offset / place.w, 0) * mat3(to_eye);
    color = in_color;
    radius_seed = vec2(place.w, twist.w);
    gl_Position = to_clip * vec4(position, 1);
}
)";

/// It is lit as a ball, and fades toward surfaces and the eye, where its flatness would show.
inline constexpr const char* puff_fragment = R"(
in vec3 position;
in vec2 spot;
in vec3 bulge;
flat in vec4 color;
flat in vec2 radius_seed;
uniform sampler2D depth_image;
uniform mat4 from_clip;
out vec4 result;

void main() {
    float billow = clouds(spot * 2.1 + 13 * radius_seed.y);
    float density = smoothstep(0.05, 0.8, (1 - length(spot)) * (0.1 + 2.2 * billow));
    density *= smoothstep(0.0, 0.5 * radius_seed.x, position.y - floor_height);
    vec2 screen = gl_FragCoord.xy / textureSize(depth_image, 0);
    vec4 behind = from_clip * vec4(vec3(screen, texture(depth_image, screen).r) * 2 - 1, 1);
    density *= smoothstep(0.0, 0.7 * radius_seed.x, distance(behind.xyz / behind.w, position));
    density *= smoothstep(0.2, 0.3 + 2 * radius_seed.x, distance(position, eye));
    float lit = color.a > 0 ? 0.45 * dot(bulge, sun) : 0;
    result = vec4(color.rgb * max(0.55 + 0.7 * billow + lit, 0.2), color.a) * density;
}
)";

}  // namespace sunder::sandbox::shaders
