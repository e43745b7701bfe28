// The sky, and a level meadow out to the horizon.
#include "outdoors.glsl"

uniform vec2 film_size;

void main() {
    vec2 across = (2.0 * gl_FragCoord.xy / film_size - 1.0 - shift) / zoom;
    vec3 ray = normalize(forward + across.x * right + across.y * up);
    vec3 colour = mix(horizon, vec3(0.22, 0.42, 0.78), 1.0 - exp(-6.0 * max(ray.y, 0.0)));
    if (ray.y < 0.0 && eye.y > 0.0) {
        vec3 point = eye - ray * eye.y / ray.y;
        // Between the plants it is as dark as their roots, and beyond them as light as their tips.
        float beyond = smoothstep(0.8, 1.0, length(point.xz) / meadow_radius);
        vec3 turf = mix(vec3(0.05, 0.11, 0.02), vec3(0.13, 0.21, 0.04), beyond);
        colour = seen_outdoors(lit(turf, vec3(0.0, 1.0, 0.0)), point);
    }
    result = vec4(colour, 1.0);
}
