#version 450
// Plays every vertex in each of several winds.
#include "baker/gpu/kernel.glsl"
#include "runtime_shaders/wingbeat_wind.h"

struct Moment {
    WbWind wind;
    vec3 place;
    float stillness;
    vec2 clock;
};

layout(binding = 0) uniform Parameters {
    vec4 clip_numbers[6];
    vec4 foliage_numbers[5];
    uint vertex_count;
};
layout(binding = 1) uniform sampler2D animation;
// Position and the lookup's U, normal and its V, colour.
layout(binding = 2) readonly buffer Vertices {
    mat3x4 vertices[];
};
layout(binding = 3) readonly buffer Moments {
    Moment moments[];
};
// Position, normal, and the position a tenth of a second before.
layout(binding = 4) writeonly buffer Results {
    mat3x4 results[];
};

void run(uint index) {
    WbClip clip = WB_CLIP(clip_numbers, 0);
    WbFoliage foliage = WB_FOLIAGE(foliage_numbers);
    Moment moment = moments[index / vertex_count];
    mat3x4 given = vertices[index % vertex_count];
    WbVertex mesh = WbVertex(given[0].xyz, given[1].xyz, vec4(1, 0, 0, 1));
    vec2 lookup = vec2(given[0].w, given[1].w);
    WbBreeze breeze =
        wb_breeze(foliage, moment.wind, moment.place, vec3(1, 0, 0), vec3(0, 1, 0), vec3(0, 0, 1), moment.stillness);
    WbVertex now = wb_wind(animation, clip, foliage, breeze, mesh, lookup, given[2], moment.clock);
    vec3 before =
        wb_wind_previous_position(animation, clip, foliage, breeze, mesh, lookup, given[2], moment.clock, 0.1);
    results[index] =
        mat3x4(vec4(now.position, wb_gust(breeze, vec3(0), moment.clock)), vec4(now.normal, 0), vec4(before, 0));
}
