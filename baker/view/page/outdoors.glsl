// The shade and the haze of a grove. meadow.js fills the uniforms.
#include "shading.glsl"

struct Lens {
    vec3 eye, right, up, forward;
    vec2 zoom, depth_range;
};

uniform Lens sun;
uniform sampler2D sun_depth;
uniform float meadow_radius;

const vec3 horizon = vec3(0.72, 0.80, 0.84);

// The share of the sun that reaches a point. Each sample of the picture turns the taps, which softens the edges.
float sunlight_at(vec3 point) {
    vec3 seen = (point - sun.eye) * mat3(sun.right, sun.up, sun.forward);
    vec2 at = 0.5 + 0.5 * seen.xy * sun.zoom / seen.z;
    float near = sun.depth_range.x, far = sun.depth_range.y;
    float depth = min(far * (seen.z - near) / (seen.z * (far - near)) - 0.002, 1.0);
    if (at != saturate(at))
        return 1.0;
    float sum = 0.0;
    for (int tap = 0; tap < 4; ++tap) {
        float angle = 0.25 * WB_TAU * (float(tap) + jitter);
        sum += step(depth, textureLod(sun_depth, at + 0.0012 * vec2(cos(angle), sin(angle)), 0.0).x);
    }
    return 0.25 * sum;
}

// `colour` is lit as if nothing were in the sun's way.
vec3 seen_outdoors(vec3 colour, vec3 point) {
    colour *= mix(vec3(0.42, 0.48, 0.58), vec3(1.22, 1.16, 1.0), sunlight_at(point));
    float range = max(distance(point, eye) / meadow_radius - 0.8, 0.0);
    return mix(horizon, colour, exp(-0.1 * range));
}
