#version 450
// Runs a .gdshader on points. The model is at the world's origin, and the camera looks along -Z.
#include "../parameters.glsl"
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
    vertex();
}

void run(uint index) {
    uint at = 4 * index;
    VIEW_MATRIX = mat4(1.0);
    VIEW_MATRIX[3].xyz = -viewpoint.xyz;
    vat_tier = vec4(0.0, 0.0, 1.0, playing.w * playing.y);
    UV = points[at + 3].xy;
#ifdef MESH
    vat_custom_data = true;
    INSTANCE_CUSTOM = vec4(1.0, playing.xyz);
    vat_lookup_set = 3;
    CUSTOM0 = points[at + 3];
    run_vertex(at, now.x + now.y - now.z);
    vec3 before = VERTEX;
    run_vertex(at, now.x + now.y);
    points[at] = vec4(VERTEX, 1.0);
    points[at + 1].xyz = NORMAL;
    points[at + 2].xyz = before;
#else
    vat_play = vec4(1.0, playing.xyz);
    UV2 = points[at + 3].zw;
    vat_period = part_numbers.x;
    vat_repeats = int(part_numbers.y);
#ifdef VOLUME
    vat_box_min = box_low.xyz;
    vat_box_max = box_high.xyz;
    vat_voxels = grid.xyz;
    vat_steps = int(grid.w);
    vat_divide = division;
#else
    vat_direction_scale = sheets.xyz;
    vat_columns = sheets.w;
#endif
    run_vertex(at, now.x + now.y);
    vec3 position = VERTEX;
    VERTEX = (VIEW_MATRIX * vec4(position, 1.0)).xyz;
    SCREEN_UV = vec2(0.5);
    fragment();
    points[at] = vec4(position, ALPHA);
    points[at + 1].xyz = ALBEDO * ALPHA;
#endif
}
