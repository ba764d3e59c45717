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
const vec3 haze = vec3(0.72, 0.8, 0.95);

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

vec3 sun_color() { return is_outdoors ? vec3(2.1, 1.7, 1.2) : vec3(1.25, 1.15, 1); }

vec3 sky(vec3 direction, float sharpness) {
    float height = clamp(0.5 + sharpness * direction.y, 0, 1);
    return is_outdoors ? mix(vec3(0.3, 0.25, 0.18), vec3(0.36, 0.47, 0.7), height)
                       : mix(vec3(0.13, 0.115, 0.1), vec3(0.4, 0.44, 0.52), height);
}

vec3 flash_light(vec3 point, vec3 normal) {
    vec3 way = flash.xyz - point;
    return vec3(1, 0.5, 0.16) * flash.w * max(dot(normal, way), 0) / pow(dot(way, way) + 1, 1.5);
}

// Highlights roll off instead of clipping. In the studio, dark and middle tones stay as they are.
vec3 developed(vec3 light, vec3 point) {
    if (is_outdoors) {
        light = mix(haze, light, mix(0.72, 1, exp(-pow(distance(point, eye) / 260, 1.4))));
        light = pow(light, vec3(1.35));
        return light / (light + 0.66) * 1.25;
    }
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
    float grain = (clouds(point.xz * 11) - 0.5) * exp(-7 * pixel), patches = (clouds(point.xz * 0.9) - 0.5) * exp(-pixel / 2);
    float lie = clouds(point.xz * 0.08), gravel = smoothstep(0.8, 0.9, noise(point.xz * 19)) * exp(-12 * pixel);
    float wear = 0.6 * lie + 0.16 * patches + 0.2 * grain + 0.5 - length(point.xz + vec2(0, 8)) / 95;
    vec3 earth = mix(vec3(0.2, 0.155, 0.11), vec3(0.33, 0.275, 0.2), lie + 0.7 * patches) * (1 + 0.6 * grain + 0.9 * gravel * (patches + 0.3));
    vec3 grass = mix(vec3(0.075, 0.135, 0.03), vec3(0.2, 0.22, 0.06), lie + 0.6 * patches) * (1 + 1.3 * grain);
    const vec3 up = vec3(0, 1, 0);
    vec3 light = sun_color() * sun.y * sunlight(point, shadow_blur) + sky(up, 0.5) * 0.8 + flash_light(point, up);
    return developed(mix(grass, earth, smoothstep(0.42, 0.54, wear)) * light, point);
}

// Three ranges of hills, and a line of trees before them.
vec3 with_hills(vec3 shade, vec3 ray) {
    vec2 around = normalize(ray.xz);
    for (int range = 0; range < 4; ++range) {
        float crest = range < 3 ? (0.1 - 0.03 * range) * (clouds(around * (2.5 + range) + 9 * range) - 0.12)
                                : 0.012 * noise(around * 14) + 0.005 * noise(around * 170);
        vec3 hill = mix(haze * vec3(0.7, 0.78, 0.9), vec3(0.08, 0.14, 0.06), 0.25 + 0.19 * range);
        hill = mix(hill, haze, 0.1 * (1 - clamp(ray.y / crest, 0, 1)));
        shade = mix(hill, shade, smoothstep(crest - 7e-4, crest + 7e-4, ray.y));
    }
    return shade;
}

vec3 heavens(vec3 ray) {
    float height = max(ray.y, 0);
    vec3 shade = mix(1.25 * haze, vec3(0.14, 0.33, 0.88), 1 - exp(-4 * height));
    vec2 place = ray.xz / (height + 0.2) * 1.6 + 7;
    float thickness = clouds(place) + 0.16 * clouds(place * 7), lee = clouds(place + 0.12 * sun.xz) - clouds(place);
    shade = mix(shade, vec3(1.7, 1.62, 1.55) * (1 - 3 * lee), smoothstep(0.62, 0.92, thickness) * smoothstep(0.02, 0.2, height));
    shade += 4 * sun_color() * pow(max(dot(ray, sun), 0), 500);
    return developed(ray.y < 0.1 ? with_hills(shade, ray) : shade, eye);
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
