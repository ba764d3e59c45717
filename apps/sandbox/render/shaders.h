#pragma once

// GLSL. A program joins the libraries that it needs to one of the stages that follow them.

namespace sunder::sandbox::shaders {

/// Library: what the fragment stages of bodies receive.
inline constexpr const char* fragment = R"(
in vec3 position, normal;
in vec4 tangent, color, uvs;
in vec3 rest_position;
flat in vec3 tint;
flat in mat3 turn;
uniform float scene_radius;

vec3 face_normal() { return normalize(cross(dFdx(position) / scene_radius, dFdy(position) / scene_radius)); }
)";

/// Library: the uniforms that Palette::bind sets.
inline constexpr const char* material = R"(
struct Map { int uv_set; mat3 transform; };
uniform Map color_map, normal_map, metal_map, emission_map;
uniform sampler2D color_image, normal_image, metal_image, emission_image;
uniform vec4 base_color;
uniform vec3 emission;
uniform float metallic, roughness, alpha_cutoff;
uniform bool is_blended;
const int projected = 8;  // As projected_uv_set.

vec2 uv_of(Map map) { return (map.transform * vec3(map.uv_set == 1 ? uvs.zw : uvs.xy, 1)).xy; }

// What an image shows when it is projected along each axis of the rest frame, and how much each counts.
mat3 project(Map map, sampler2D image) {
    vec3 at = rest_position * map.transform[0][0];
    return mat3(texture(image, at.yz).rgb, texture(image, at.zx).rgb, texture(image, at.xy).rgb);
}
vec3 axis_shares() {
    vec3 shares = pow(abs(normal * turn), vec3(4)) + 1e-6;
    return shares / (shares.x + shares.y + shares.z);
}

vec4 look_up(Map map, sampler2D image) {
    if (map.uv_set == projected) return vec4(project(map, image) * axis_shares(), 1);
    return map.uv_set < 0 ? vec4(1) : texture(image, uv_of(map));
}
vec4 albedo() { return base_color * color * look_up(color_map, color_image); }
)";

/// Library: the sun's shadow.
inline constexpr const char* shadow = R"(
uniform sampler2DShadow shadow_image;
uniform mat4 to_sun;
uniform float shadow_reach;

// The share of the sun that reaches a point, averaged over a spiral of this radius in the shadow map.
float sunlight(vec3 point, float blur) {
    vec3 seen = (to_sun * vec4(point, 1)).xyz * 0.5 + 0.5;
    if (any(greaterThan(abs(seen.xy - 0.5), vec2(0.5)))) return 1.0;
    float lit = 0;
    for (int tap = 0; tap < 24; ++tap) {
        vec2 offset = blur * sqrt((tap + 0.5) / 24) * vec2(cos(2.4 * tap), sin(2.4 * tap));
        lit += texture(shadow_image, vec3(seen.xy + offset, min(seen.z, 1)));
    }
    return lit / 24;
}
)";

inline constexpr const char* body_vertex = R"(
layout(location = 0) in vec3 in_position;
layout(location = 1) in vec3 in_normal;
layout(location = 2) in vec4 in_tangent;
layout(location = 3) in vec4 in_color;
layout(location = 4) in vec4 in_uvs;
layout(location = 5) in uint in_body;
uniform samplerBuffer poses;
uniform mat4 to_clip;
out vec3 position, normal;
out vec4 tangent, color, uvs;
out vec3 rest_position;
flat out vec3 tint;
flat out mat3 turn;

void main() {
    int column = 4 * int(in_body);
    mat4 pose = mat4(texelFetch(poses, column), texelFetch(poses, column + 1),
                     texelFetch(poses, column + 2), texelFetch(poses, column + 3));
    position = (pose * vec4(in_position, 1)).xyz;
    rest_position = in_position;
    turn = mat3(pose);
    normal = turn * in_normal;
    tangent = vec4(turn * in_tangent.xyz, in_tangent.w);
    color = in_color;
    uvs = in_uvs;
    // Steps of the golden ratio keep the hues of nearby numbers far apart.
    float hue = float(in_body * 2654435769u) / 4294967296.0;
    tint = pow(0.62 + 0.33 * cos(6.2832 * (hue + vec3(0, 0.33, 0.67))), vec3(2.2));
    gl_Position = to_clip * vec4(position, 1);
}
)";

inline constexpr const char* depth_fragment = R"(
void main() {
    if (albedo().a < (is_blended ? 0.5 : alpha_cutoff)) discard;
}
)";

/// GGX after Karis, "Real Shading in Unreal Engine 4", 2013, under a sun, two studio lights and a sky.
inline constexpr const char* surface_fragment = R"(
uniform vec3 eye, sun, fill, rim;
uniform bool tints_bodies;
out vec4 result;

vec3 shading_normal(vec3 face) {
    vec3 n = dot(normal, normal) > 0.01 ? normalize(gl_FrontFacing ? normal : -normal) : face;
    if (normal_map.uv_set < 0) return n;
    if (normal_map.uv_set == projected) {
        mat3 seen = project(normal_map, normal_image);
        vec3 tilt = mat3(vec3(0, seen[0].xy - 0.5), vec3(seen[1].y - 0.5, 0, seen[1].x - 0.5), vec3(seen[2].xy - 0.5, 0))
                  * axis_shares();
        return normalize(n + turn * tilt * 2);
    }
    vec2 du = dFdx(uv_of(normal_map)), dv = dFdy(uv_of(normal_map));
    float side = sign(du.x * dv.y - du.y * dv.x);
    vec4 along = tangent;
    if (dot(along.xyz, along.xyz) < 0.01) {
        along = vec4((dFdx(position) * dv.y - dFdy(position) * du.y) * side / scene_radius, -side);
    }
    vec3 t = along.xyz - n * dot(n, along.xyz);
    if (dot(t, t) == 0) return n;
    t = normalize(t);
    return normalize(mat3(t, cross(n, t) * along.w, n) * (look_up(normal_map, normal_image).xyz * 2 - 1));
}

vec3 reflected(vec3 n, vec3 v, vec3 l, vec3 diffuse, vec3 specular, float rough) {
    vec3 h = normalize(v + l);
    float nl = max(dot(n, l), 0), nv = max(dot(n, v), 1e-3), nh = max(dot(n, h), 0);
    float a2 = pow(rough, 4), k = rough * rough / 2;
    float facets = a2 / pow(nh * nh * (a2 - 1) + 1, 2);
    vec3 fresnel = specular + (1 - specular) * pow(1 - clamp(dot(v, h), 0, 1), 5);
    return nl * (diffuse + facets * fresnel / (4 * mix(nl, 1, k) * mix(nv, 1, k)));
}

vec3 sky(vec3 direction, float sharpness) {
    return mix(vec3(0.13, 0.115, 0.1), vec3(0.4, 0.44, 0.52), clamp(0.5 + sharpness * direction.y, 0, 1));
}

void main() {
    vec3 face = face_normal(), n = shading_normal(face), v = normalize((eye - position) / scene_radius);
    vec4 base = albedo();
    vec2 rough_metal = vec2(roughness, metallic) * look_up(metal_map, metal_image).gb;
    vec3 glow = emission * look_up(emission_map, emission_image).rgb;
    if (base.a < alpha_cutoff) discard;
    if (tints_bodies) base.rgb = tint * (0.5 + 0.5 * base.g);

    float rough = clamp(rough_metal.x, 0.12, 1);
    vec3 diffuse = base.rgb * (1 - rough_metal.y), specular = mix(vec3(0.04), base.rgb, rough_metal.y);
    float lit = sunlight(position + face * shadow_reach * 0.008, 0.0018);
    vec3 light = reflected(n, v, sun, diffuse, specular, rough) * vec3(1.25, 1.15, 1) * lit
               + reflected(n, v, fill, diffuse, specular, max(rough, 0.4)) * vec3(0.16, 0.18, 0.22)
               + reflected(n, v, rim, diffuse, specular, max(rough, 0.4)) * vec3(0.3, 0.33, 0.4);
    vec3 glance = max(vec3(1 - rough), specular) - specular;
    light += diffuse * sky(n, 0.5) + glow;
    light += (specular + glance * pow(1 - clamp(dot(n, v), 0, 1), 5)) * sky(reflect(-v, n), mix(3, 0.5, rough));

    // Dark and middle tones stay as they are; highlights roll off instead of clipping.
    vec3 over = max(light - 0.6, 0);
    result = vec4(light - over + 0.4 * over / (over + 0.4), is_blended ? base.a : 1);
}
)";

inline constexpr const char* overlay_fragment = R"(
uniform vec3 sun;
uniform bool draws_lines;
out vec4 result;

void main() {
    result = draws_lines ? vec4(mix(tint, vec3(1), 0.7), 1) : vec4(tint * (0.55 + 0.4 * dot(face_normal(), sun)), 0.6);
}
)";

inline constexpr const char* line_fragment = R"(
out vec4 result;

void main() { result = color; }
)";

/// One triangle that covers the screen.
inline constexpr const char* backdrop_vertex = R"(
out vec2 screen;

void main() {
    screen = vec2(gl_VertexID == 1 ? 3 : -1, gl_VertexID == 2 ? 3 : -1);
    gl_Position = vec4(screen, 0, 1);
}
)";

/// A dark studio, with a pool of light on the floor that catches the shadow.
inline constexpr const char* backdrop_fragment = R"(
in vec2 screen;
uniform mat4 from_clip;
uniform vec3 eye, floor_centre;
uniform float scene_radius;
out vec4 result;

void main() {
    vec4 ahead = from_clip * vec4(screen, 0.9, 1);
    vec3 ray = ahead.xyz / ahead.w - eye;
    vec3 shade = vec3(0.016, 0.019, 0.026);
    if (ray.y < 0 && eye.y > floor_centre.y) {
        vec3 point = eye + ray * ((floor_centre.y - eye.y) / ray.y);
        vec2 away = (point - floor_centre).xz / scene_radius;
        shade += vec3(0.06, 0.063, 0.072) * exp(-0.3 * dot(away, away)) * mix(0.3, 1, sunlight(point, 0.004));
    }
    result = vec4(shade, 1);
}
)";

}  // namespace sunder::sandbox::shaders
