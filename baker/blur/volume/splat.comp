#version 450
// Carries one small patch of surface through a run of poses, adding it to the voxels that it visits.
#include "atlas.glsl"
#include "baker/blur/surface/surface.glsl"
#include "baker/gpu/kernel.glsl"

layout(binding = 0) uniform Parameters {
    vec4 box_min;
    vec4 voxels_per_metre;
    ivec4 voxels;
    uint vertex_count;
    float first_phase;
    float weight; // From square metres in one pose to the unit of the sums.
};
// Two a patch: two barycentric weights, its triangle and its fraction of that; its wing's stroke, or 0 for a spin.
layout(binding = 5) uniform samplerBuffer patches;
// For each cell and stroke, 12 sums: the two layers of the stroke, and the colour layer.
layout(binding = 6) buffer Sums {
    int sums[];
};

void add(uint at, vec4 value) {
    ivec4 whole = ivec4(round(value * fixed_point_one));
    for (uint i = 0u; i < 4u; ++i)
        atomicAdd(sums[at + i], whole[i]);
}

void run(uint thread) {
    vec4 patch_of = texelFetch(patches, int(2u * thread));
    vec3 stroke = texelFetch(patches, int(2u * thread + 1u)).xyz;
    vec3 weights = vec3(patch_of.xy, 1.0 - patch_of.x - patch_of.y);
    ivec3 vertices = ivec3(texelFetch(triangles, int(patch_of.z)).xyz);
    vec4 colour = colour_at(skin_of(vertices), weights);
    if (colour.a <= 0.0)
        return;

    vec3 previous = triangle_at(vertices, poses_per_run - 1u, vertex_count) * weights;
    for (uint pose = 0u; pose < poses_per_run; ++pose) {
        mat3 triangle = triangle_at(vertices, pose, vertex_count);
        vec3 position = triangle * weights;
        vec3 normal = cross(triangle[1] - triangle[0], triangle[2] - triangle[0]);
        float area = 0.5 * length(normal) * patch_of.w * weight * colour.a;
        normal /= max(length(normal), 1e-30);

        // A wing passes each place twice a beat. Kept apart, each pass has one time and one direction.
        bool returning = stroke == vec3(0.0) ? 2u * pose >= poses_per_run : dot(position - previous, stroke) < 0.0;
        previous = position;
        // Where a wing lingers it is a thin, dense sheet, which the march would hit or miss in bands. So it is
        // spread over two voxels either way along its normal, which leaves its outline sharp.
        vec2 noise =
            fract((float(pose) + 65536.0 * first_phase + 37.0 * float(thread % 61u)) * vec2(0.7548777, 0.5698403));
        vec3 shake = 2.0 * (noise.x + noise.y - 1.0) * normalize(normal / voxels_per_metre.xyz + 1e-15);
        ivec3 voxel = clamp(ivec3((position - box_min.xyz) * voxels_per_metre.xyz + shake), ivec3(0), voxels.xyz - 1);
        uint at = 24u * cell_of(voxel, voxels.xyz) + (returning ? 12u : 0u);
        float angle = 6.2831853 * (first_phase + float(pose) / float(poses_per_run));
        add(at, area * vec4(normal * normal, cos(angle)));
        add(at + 4u, area * vec4(normal.xxy * normal.yzz, sin(angle)));
        add(at + 8u, area * vec4(colour.rgb, 1.0));
    }
}
