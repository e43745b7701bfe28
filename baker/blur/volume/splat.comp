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
    uint run_index;
};
// Two a patch: two barycentric weights, its triangle and its fraction of that; its wing's stroke, or 0 for a spin, and
// 1 if it is on the upper side or -1.
layout(binding = 5) uniform samplerBuffer patches;
layout(binding = 6) buffer Areas {
    int areas[];
};
layout(binding = 7) buffer Sums {
    int sums[];
}; // CoarseSums

// Sums are integers of this many units to one, so that they do not depend on the order of threads.
const float fixed_point_one = 4194304.0;

void add(uint at, vec2 value) {
    atomicAdd(sums[at], int(round(value.x)));
    atomicAdd(sums[at + 1u], int(round(value.y)));
}

void add(uint at, vec4 value) {
    add(at, value.xy);
    add(at + 2u, value.zw);
}

void run(uint thread) {
    vec4 patch_of = texelFetch(patches, int(2u * thread));
    vec4 stroke = texelFetch(patches, int(2u * thread + 1u));
    vec3 weights = vec3(patch_of.xy, 1.0 - patch_of.x - patch_of.y);
    ivec3 vertices = ivec3(texelFetch(triangles, int(patch_of.z)).xyz);
    vec4 colour = colour_at(skin_of(vertices), weights);
    if (colour.a <= 0.0)
        return;

    vec3 previous = triangle_at(vertices, poses_per_run - 1u, vertex_count) * weights;
    // The coarse cells have eight times the volume, and take one pose in eight.
    uint pose = per_thread(0u);
    do {
        uint cell, returning;
        vec4 facing;
        float angle;
        do {
            mat3 triangle = triangle_at(vertices, pose, vertex_count);
            vec3 position = triangle * weights;
            vec3 normal = cross(triangle[1] - triangle[0], triangle[2] - triangle[0]);
            float area = 0.5 * length(normal) * patch_of.w * weight * colour.a * fixed_point_one;
            normal /= max(length(normal), 1e-30);

            // A wing passes each place twice a beat. Kept apart, each pass has one time and one direction.
            uint pass =
                uint(stroke.xyz == vec3(0.0) ? 2u * pose >= poses_per_run : dot(position - previous, stroke.xyz) < 0.0);
            previous = position;
            // Where a wing lingers it is a thin, dense sheet, which the march would hit or miss in bands. So it is
            // spread over a voxel or two either way along its normal, which leaves its outline sharp.
            vec2 noise =
                fract((float(pose) + 65536.0 * first_phase + 37.0 * float(thread % 61u)) * vec2(0.7548777, 0.5698403));
            vec3 shake = 1.6 * (noise.x + noise.y - 1.0) * normalize(normal / voxels_per_metre.xyz + 1e-15);
            ivec3 voxel =
                clamp(ivec3((position - box_min.xyz) * voxels_per_metre.xyz + shake), ivec3(0), voxels.xyz - 1);
            atomicAdd(areas[2u * index_of(voxel, voxels.xyz) + pass], int(round(area)));
            if (pose % 8u == (2u * run_index + thread) % 8u) {
                cell = 20u * index_of(voxel / 2, voxels.xyz / 2);
                returning = pass;
                facing = area * vec4(stroke.w * normal, 1.0);
                angle = 6.2831853 * (first_phase + float(pose) / float(poses_per_run));
            }
        } while (++pose % 8u > 0u);
        add(cell + 4u * returning, facing);
        add(cell + 8u + 2u * returning, facing.w * vec2(cos(angle), sin(angle)));
        add(cell + (stroke.w > 0.0 ? 12u : 16u), facing.w * vec4(colour.rgb, 1.0));
    } while (pose < poses_per_run);
}
