#version 450
#include "baker/gpu/kernel.glsl"

layout(constant_id = 0) const uint variant = 0;
#define WB_ENCODING int(variant)
#include "runtime_shaders/wingbeat_wind.h"

layout(binding = 0) uniform Parameters {
    vec4 clip_numbers[6];
    vec4 foliage_numbers[5];
    WbWind wind;
    vec2 clock;
};
layout(binding = 1) uniform sampler2D animation;
// Three a vertex: position, lookup and colour.
layout(binding = 2) readonly buffer Vertices {
    mat3x4 vertices[];
};
layout(binding = 3) writeonly buffer Results {
    vec4 results[];
};

void run(uint index) {
    WbFoliage foliage = WB_FOLIAGE(foliage_numbers);
    WbBreeze breeze = wb_breeze(foliage, wind, vec3(0), vec3(1, 0, 0), vec3(0, 1, 0), vec3(0, 0, 1), 0.0);
    mat3x4 given = vertices[index];
    WbVertex mesh = WbVertex(given[0].xyz, vec3(0, 1, 0), vec4(1, 0, 0, 1));
    mesh = wb_wind(animation, WB_CLIP(clip_numbers, 0), foliage, breeze, mesh, given[1].xy, given[2], clock);
    results[index] = vec4(mesh.position, 1.0);
}
