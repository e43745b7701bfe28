#version 450
// The library with no adapter, given the clip's time.
#include "baker/gpu/kernel.glsl"
#include "parameters.glsl"
#include "runtime_shaders/wingbeat_cards.h"
#include "runtime_shaders/wingbeat_motion.h"
#include "runtime_shaders/wingbeat_volume.h"

layout(binding = 1) uniform sampler2D data;
layout(binding = 2) uniform sampler2D atlas;

void run(uint index) {
    uint at = 4 * index;
    WbClip clip = WB_CLIP(numbers, 6);
    WbVertex mesh = WbVertex(points[at].xyz, points[at + 1].xyz, points[at + 2]);
    vec4 uvs = points[at + 3];
#ifdef MESH
    WbVertex played = wb_vertex(data, clip, mesh, uvs.zw, now.w);
    points[at] = vec4(played.position, 1.0);
    points[at + 1].xyz = played.normal;
    points[at + 2].xyz = wb_previous_position(data, clip, mesh.position, uvs.zw, now.w, now.z * playing.y);
    points[at + 3].xyz = mix(played.position, wb_position(data, clip, mesh.position, uvs.zw, 0.4 * clip.duration), 0.3);
#else
    WbAnchor anchor = wb_anchor(data, int(part_numbers.z), now.w / clip.duration);
    WbWindow window = wb_window(part_numbers.x, int(part_numbers.y), now.w, playing.w * playing.y);
    vec3 eye = wb_to_part(anchor, viewpoint.xyz);
#ifdef VOLUME
    vec3 place = mix(box_low.xyz, box_high.xyz, mesh.position + 0.5);
    WbVolume volume = WbVolume(box_low.xyz, box_high.xyz, grid.xyz, int(grid.w), division);
    WbBlur blur = wb_volume(atlas, volume, eye, normalize(place - eye), 1e9, window, 0.5);
#else
    vec3 place = mesh.position;
    WbCards cards = WbCards(sheets.xyz, sheets.w);
    WbBlur blur =
        wb_cards(atlas, cards, wb_cards_place(cards, uvs.xy, uvs.zw), mesh.normal, normalize(place - eye), window);
#endif
    points[at] = vec4(wb_to_model(anchor, place), blur.alpha);
    points[at + 1].xyz = blur.colour * blur.alpha;
#endif
}
