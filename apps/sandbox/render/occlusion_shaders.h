#pragma once

// GLSL that darkens creases and the ground under rubble, from the depths of what is opaque.

namespace sunder::sandbox::shaders {

/// After McGuire and others, "The Alchemy screen-space ambient obscurance algorithm", 2011. Its taps turn from pixel to
/// pixel in a pattern of 4 by 4, which the next stage averages away.
inline constexpr const char* occlusion_fragment = R"(
uniform sampler2D depth_image;
uniform mat4 to_view;
out vec4 result;

vec3 seen_at(ivec2 pixel) {
    ivec2 size = textureSize(depth_image, 0);
    float depth = texelFetch(depth_image, clamp(pixel, ivec2(0), size - 1), 0).r;
    vec4 point = to_view * vec4(vec3((pixel + 0.5) / size, depth) * 2 - 1, 1);
    return point.xyz / point.w;
}

// Toward the neighbour that is likelier to be on the same face.
vec3 slope(ivec2 pixel, ivec2 way, vec3 here) {
    vec3 ahead = seen_at(pixel + way) - here, behind = here - seen_at(pixel - way);
    return abs(ahead.z) < abs(behind.z) ? ahead : behind;
}

void main() {
    const int taps = 10;
    const float reach = 1.3;
    ivec2 pixel = ivec2(gl_FragCoord.xy);
    vec3 here = seen_at(pixel);
    vec3 normal = normalize(cross(slope(pixel, ivec2(1, 0), here), slope(pixel, ivec2(0, 1), here)));
    float radius = textureSize(depth_image, 0).y * min(reach / -here.z, 0.12), hidden = 0;
    float phase = ((pixel.x & 3) * 4 + (pixel.y & 3) + 0.5) / 16;
    for (int tap = 0; tap < taps && here.z > -150; ++tap) {
        float angle = 2.4 * tap + 44 * phase;
        vec3 way = seen_at(pixel + ivec2(round((1 + radius * (tap + phase) / taps) * vec2(cos(angle), sin(angle))))) - here;
        float span = length(way) + 1e-4;
        hidden += max(dot(way, normal) / span - 0.15, 0) * (1 - smoothstep(0.5 * reach, 1.5 * reach, span));
    }
    result = vec4(exp(-3.2 * hidden / taps), here.z, 0, 1);
}
)";

inline constexpr const char* shading_fragment = R"(
uniform sampler2D occlusion_image;
out vec4 result;

void main() {
    ivec2 pixel = ivec2(gl_FragCoord.xy), last = textureSize(occlusion_image, 0) - 1;
    float depth = texelFetch(occlusion_image, pixel, 0).g;
    vec2 sum = vec2(0);
    for (int tap = 0; tap < 16; ++tap) {
        vec2 other = texelFetch(occlusion_image, clamp(pixel + ivec2(tap & 3, tap >> 2) - 2, ivec2(0), last), 0).rg;
        sum += vec2(other.r, 1) * max(1 - 20 * abs(other.g / depth - 1), 1e-3);
    }
    result = vec4(vec3(sum.x / sum.y), 1);
}
)";

}  // namespace sunder::sandbox::shaders
