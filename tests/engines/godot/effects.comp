#version 450
// Runs the .gdshader of a plant or of ribbons on points.
#include "../effects.glsl"
#include "baker/gpu/kernel.glsl"
#include "built_ins.glsl"

// After the names that it uses.
#include "adapter.inc"

void run_vertex(uint at, float time) {
    TIME = time;
    VERTEX = points[at].xyz;
    NORMAL = points[at + 1].xyz;
    TANGENT = points[at + 2].xyz;
    BINORMAL = cross(NORMAL, TANGENT);
    UV = points[at + 3].xy;
    UV2 = points[at + 4].xy;
    CUSTOM0 = vec4(points[at + 4].zw, points[at + 3].zw);
    COLOR = points[at + 5];
    vertex();
}

void run(uint index) {
    uint at = 6 * index;
    MODEL_MATRIX = mat4(to_world[0], to_world[1], to_world[2], to_world[3]);
    MAIN_CAM_INV_VIEW_MATRIX[3] = vec4(viewpoint.xyz, 1.0);
    vat_play.x = 1.0;
#ifndef COLOURS
    vat_lookup_set = 3;
#endif
#ifdef RIBBONS
    vat_ribbons = vec4[](own[0], own[1]);
    vat_velocity = velocity.xyz;
    run_vertex(at, now.x + now.y);
    VIEW = normalize(viewpoint.xyz - VERTEX);
    fragment();
    points[at + 3].xyz = ALBEDO;
#else
    vat_foliage = vec4[](own[0], own[1], own[2], own[3], own[4]);
    vat_wind = blow;
    vat_gusts = gusts.xyz;
    vat_disable_distance = viewpoint.w;
    run_vertex(at, now.x + now.y - now.z);
    vec3 before = VERTEX;
    run_vertex(at, now.x + now.y);
    points[at + 2].xyz = before;
    points[at + 3] = COLOR;
#endif
    points[at].xyz = VERTEX;
    points[at + 1].xyz = NORMAL;
}
