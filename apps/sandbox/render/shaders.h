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

/// GGX after Karis, "Real Shading in Unreal Engine 4", 2013, under a sun, a sky and, indoors, two studio lights.
inline constexpr const char* surface_fragment = R"(
uniform vec3 fill, rim;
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

void main() {
    vec3 face = face_normal(), n = shading_normal(face), v = normalize((eye - position) / scene_radius);
    vec4 base = albedo();
    vec2 rough_metal = vec2(roughness, metallic) * look_up(metal_map, metal_image).gb;
    vec3 glow = emission * look_up(emission_map, emission_image).rgb;
    if (base.a < alpha_cutoff) discard;
    if (tints_bodies) base.rgb = tint * (0.5 + 0.5 * base.g);

    float rough = clamp(rough_metal.x, 0.12, 1);
    vec3 diffuse = base.rgb * (1 - rough_metal.y), specular = mix(vec3(0.04), base.rgb, rough_metal.y);
    float lit = sunlight(position + face * shadow_reach * shadow_blur * 4.4, shadow_blur);
    vec3 light = reflected(n, v, sun, diffuse, specular, rough) * sun_color() * lit;
    if (!is_outdoors) {
        light += reflected(n, v, fill, diffuse, specular, max(rough, 0.4)) * vec3(0.16, 0.18, 0.22)
               + reflected(n, v, rim, diffuse, specular, max(rough, 0.4)) * vec3(0.3, 0.33, 0.4);
    }
    float glancing = pow(1 - clamp(dot(n, v), 0, 1), 5);
    vec3 glance = max(vec3(1 - rough), specular) - specular;
    light += diffuse * (sky(n, 0.5) + flash_light(position, n)) + glow;
    light += (specular + glance * glancing) * sky(reflect(-v, n), mix(3, 0.5, rough));

    // A smooth pane is a mirror when it is seen edge on.
    result = vec4(developed(light, position), is_blended ? mix(base.a, 1, glancing * (1 - rough)) : 1);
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

inline constexpr const char* mark_fragment = R"(
out vec4 result;

void main() { result = color; }
)";

}  // namespace sunder::sandbox::shaders
