#pragma once

// GLSL for the surroundings: a dark studio, or a field under the sky.

namespace sunder::sandbox::shaders {

/// Library: the lights, the sun's shadow and the air.
inline constexpr const char* light = R"(
uniform sampler2DShadow shadow_image;
uniform mat4 to_sun;
uniform float shadow_reach, shadow_blur, floor_height;
uniform vec3 eye, sun;
uniform vec4 flash;
uniform bool is_outdoors;
const vec3 haze = vec3(0.66, 0.72, 0.8);

// The share of the sun that reaches a point, averaged over a spiral of this radius in the shadow map.
float sunlight(vec3 point, float blur) {
    vec3 seen = (to_sun * vec4(point, 1)).xyz * 0.5 + 0.5;
    if (any(greaterThan(abs(seen.xy - 0.5), vec2(0.5)))) return 1.0;
    int taps = blur < 0.001 ? 6 : 24;
    float lit = 0;
    for (int tap = 0; tap < taps; ++tap) {
        vec2 offset = blur * sqrt((tap + 0.5) / taps) * vec2(cos(2.4 * tap), sin(2.4 * tap));
        lit += texture(shadow_image, vec3(seen.xy + offset, min(seen.z, 1)));
    }
    return lit / taps;
}

vec3 sun_color() { return is_outdoors ? vec3(1.75, 1.48, 1.12) : vec3(1.25, 1.15, 1); }

vec3 sky(vec3 direction, float sharpness) {
    float height = clamp(0.5 + sharpness * direction.y, 0, 1);
    return is_outdoors ? mix(vec3(0.2, 0.17, 0.12), vec3(0.32, 0.42, 0.6), height)
                       : mix(vec3(0.13, 0.115, 0.1), vec3(0.4, 0.44, 0.52), height);
}

// Outdoors, the foot of a wall sees less of the sky.
vec3 ambient(vec3 point, vec3 normal) {
    float shade = is_outdoors ? 0.4 * (1 - max(normal.y, 0)) * exp(-1.5 * max(point.y - floor_height, 0)) : 0;
    return sky(normal, 0.5) * (1 - shade);
}

vec3 flash_light(vec3 point, vec3 normal) {
    vec3 way = flash.xyz - point;
    return vec3(1, 0.5, 0.16) * flash.w * max(dot(normal, way), 0) / pow(dot(way, way) + 1, 1.5);
}

// Dark and middle tones stay as they are; highlights roll off instead of clipping.
vec3 developed(vec3 light, vec3 point) {
    if (is_outdoors) light = mix(haze, light, exp(-pow(distance(point, eye) / 330, 1.5)));
    vec3 over = max(light - 0.6, 0);
    return light - over + 0.4 * over / (over + 0.4);
}
)";

/// Library: smooth noise from 0 to 1.
inline constexpr const char* noise = R"(
float random_at(ivec2 cell) {
    uint bits = uint(cell.x) * 73471u + uint(cell.y) * 9176533u;
    bits = (bits ^ bits >> 13) * 2654435769u;
    return float((bits ^ bits >> 15) * 2654435769u >> 8) / 16777216.0;
}

float noise(vec2 place) {
    ivec2 low = ivec2(floor(place));
    vec2 blend = smoothstep(0.0, 1.0, fract(place));
    return mix(mix(random_at(low), random_at(low + ivec2(1, 0)), blend.x),
               mix(random_at(low + ivec2(0, 1)), random_at(low + 1), blend.x), blend.y);
}

float clouds(vec2 place) {
    const mat2 turn = mat2(2.2, 1.3, -1.3, 2.2);
    return 0.55 * noise(place) + 0.3 * noise(turn * place) + 0.15 * noise(turn * turn * place);
}
)";

/// One triangle that covers the screen.
inline constexpr const char* backdrop_vertex = R"(
out vec2 screen;

void main() {
    screen = vec2(gl_VertexID == 1 ? 3 : -1, gl_VertexID == 2 ? 3 : -1);
    gl_Position = vec4(screen, 0, 1);
}
)";

inline constexpr const char* backdrop_fragment = R"(
in vec2 screen;
uniform mat4 from_clip, to_clip;
uniform vec3 floor_centre;
uniform float scene_radius;
out vec4 result;

// A pool of light on the floor catches the shadow.
vec3 studio_floor(vec3 point) {
    vec2 away = (point - floor_centre).xz / scene_radius;
    return vec3(0.06, 0.063, 0.072) * exp(-0.3 * dot(away, away)) * mix(0.3, 1, sunlight(point, 0.004));
}

// Bare earth in the middle gives way to grass. Grain that is finer than a pixel fades out.
vec3 field(vec3 point, float pixel) {
    float grain = (clouds(point.xz * 9) - 0.5) * exp(-14 * pixel), patches = (clouds(point.xz * 0.9) - 0.5) * exp(-pixel);
    float wear = clouds(point.xz * 0.09) + 0.22 * patches + 0.15 * grain + 0.2 - length(point.xz) / 130;
    vec3 earth = vec3(0.3, 0.24, 0.165) * (1 + 0.3 * patches + 0.45 * grain);
    vec3 grass = vec3(0.115, 0.18, 0.045) * (1 + 0.5 * patches + 1.1 * grain);
    const vec3 up = vec3(0, 1, 0);
    vec3 light = sun_color() * sun.y * sunlight(point, shadow_blur) + sky(up, 0.5) * 0.8 + flash_light(point, up);
    return developed(mix(grass, earth, smoothstep(0.42, 0.56, wear)) * light, point);
}

vec3 heavens(vec3 ray) {
    float height = max(ray.y, 0);
    vec3 shade = mix(haze, vec3(0.13, 0.3, 0.68), 1 - exp(-3.5 * height));
    float cloud = smoothstep(0.5, 0.8, clouds(ray.xz / (height + 0.15) * 1.3 + 7)) * smoothstep(0.0, 0.15, height);
    shade = mix(shade, vec3(1, 0.97, 0.94), 0.85 * cloud) + sun_color() * pow(max(dot(ray, sun), 0), 300);
    return developed(shade, eye);
}

void main() {
    vec4 ahead = from_clip * vec4(screen, 0.99, 1);
    vec3 ray = normalize(ahead.xyz / ahead.w - eye);
    bool sees_floor = ray.y < 0 && eye.y > floor_height;
    vec3 point = eye + ray * ((floor_height - eye.y) / min(ray.y, -1e-6));
    float pixel = length(fwidth(point));
    vec4 clip = to_clip * vec4(point - vec3(0, 0.004, 0), 1);
    gl_FragDepth = sees_floor ? clamp(clip.z / clip.w * 0.5 + 0.5, 0, 1) : 1;
    if (is_outdoors) {
        result = vec4(sees_floor ? field(point, pixel) : heavens(ray), 1);
    } else {
        result = vec4(vec3(0.016, 0.019, 0.026) + (sees_floor ? studio_floor(point) : vec3(0)), 1);
    }
}
)";

}  // namespace sunder::sandbox::shaders
