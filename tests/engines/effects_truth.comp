#version 450
// The library with no adapter, given the clip's time and the stillness.
#include "baker/gpu/kernel.glsl"
#include "effects.glsl"
#include "runtime_shaders/wingbeat_ribbons.h"
#include "runtime_shaders/wingbeat_wind.h"

layout(binding = 1) uniform sampler2D data;
layout(binding = 2) uniform sampler2D wave;
layout(binding = 3) uniform sampler2D pattern;
layout(binding = 4) uniform sampler2D fade;
layout(binding = 5) uniform sampler2D bloom;

void run(uint index) {
    uint at = 6 * index;
    WbClip clip = WB_CLIP(numbers, 6);
    WbVertex mesh = WbVertex(points[at].xyz, points[at + 1].xyz, points[at + 2]);
    vec4 uvs = points[at + 3], more_uvs = points[at + 4], colour = points[at + 5];
#ifdef RIBBONS
    WbRibbons ribbons = wb_ribbons(own[0], own[1]);
    WbVertex played = wb_vertex(data, clip, mesh, uvs.zw, now.w);
    played.position += wb_ribbon_lag(ribbons, more_uvs.z,
                                     inverse(mat3(to_world[0].xyz, to_world[1].xyz, to_world[2].xyz)) * velocity.xyz);
    vec4 panned = wb_ribbon_uvs(ribbons, uvs.xy, now.xy, 0.0);
    WbGlow glow = wb_ribbon_glow(ribbons, texture(wave, panned.xy), texture(pattern, panned.zw),
                                 texture(fade, more_uvs.xy), texture(bloom, more_uvs.xy), colour,
                                 dot(played.normal, normalize(viewpoint.xyz - played.position)));
    points[at + 3].xyz = glow.light + glow.bloom;
#else
    WbFoliage foliage = WB_FOLIAGE(own);
    WbBreeze breeze = wb_breeze(foliage, WbWind(blow.xyz, blow.w, gusts.x, gusts.y, gusts.z), to_world[3].xyz,
                                to_world[0].xyz, to_world[1].xyz, to_world[2].xyz, velocity.w);
    WbVertex played = wb_wind(data, clip, foliage, breeze, mesh, uvs.zw, colour, now.xy);
    points[at + 2].xyz = wb_wind_previous_position(data, clip, foliage, breeze, mesh, uvs.zw, colour, now.xy, now.z);
    points[at + 3] = clip.encoding == WB_COLOURS ? vec4(1.0) : colour;
#endif
    points[at].xyz = played.position;
    points[at + 1].xyz = played.normal;
}
