#version 450
// Draws one triangle in one pose into a few views. A pose is one bit of a pixel, so whatever covers a ray at the same
// instant counts once. See-through surfaces add up their optical depth instead, for opacities.comp.
#include "baker/blur/surface/surface.glsl"
#include "baker/gpu/kernel.glsl"
#include "raster.glsl"
#include "views.glsl"

layout(constant_id = 0) const uint job = 0;
const uint solid_rows = 0u, cut_masks = 1u, optical_depths = 2u, nearest_colours = 3u;
const uint views_per_thread = 20u; // As in views.cpp.

layout(binding = 0) uniform Parameters {
    uint vertex_count, triangle_count, run_index, run_count;
    float diagonal;
};
layout(binding = 5) uniform samplerBuffer cameras;
layout(binding = 6) buffer Pixels {
    uint pixels[];
};

// From 0 up to 1.
float random_share(uint seed) {
    seed = (seed ^ seed >> 16) * 0x7FEB352Du;
    seed = (seed ^ seed >> 15) * 0x846CA68Bu;
    return float(seed >> 8) / 16777216.0;
}

// A solid triangle needs no paint, so it marks half a row at a time, for masks_from_rows.comp.
void mark_rows(Scan scan, uint view_in_run, uint pose) {
    const uint half_row = view_side / 2u;
    float row = scan.first_row;
    uint done = 0u;
    // Lavapipe runs the body once more in a loop that is tested at its start.
    do {
        uvec2 span = uvec2(span_of(scan, row, view_side));
        uint first = max(span.x, done), side = uint(first >= half_row), end = min(span.y, (side + 1u) * half_row);
        if (first < end)
            atomicOr(pixels[((view_in_run * view_side + uint(row)) * 2u + side) * poses_per_run + pose],
                     (1u << end - side * half_row) - (1u << first - side * half_row));
        done = first < end && end < span.y ? end : 0u;
        row += float(done == 0u);
    } while (row < scan.end_row);
}

void run(uint thread) {
    // Neighbouring threads take one triangle in neighbouring poses, so their loops are equally long.
    uint poses = job == nearest_colours ? colour_poses : poses_per_run;
    uint pose = thread % poses * (poses_per_run / poses) + (job == nearest_colours ? 2u * run_index : 0u);
    uint triangle_index = thread / poses % triangle_count;
    ivec3 vertices = ivec3(texelFetch(triangles, int(triangle_index)).xyz);
    mat3 triangle = triangle_at(vertices, pose, vertex_count);
    Skin skin = skin_of(vertices);

    uint i = thread / poses / triangle_count * views_per_thread;
    do {
        uint index = i * run_count + run_index;
        View view = view_at(cameras, index);
        Scan scan = scan_triangle(project(view, triangle[0]), project(view, triangle[1]), project(view, triangle[2]),
                                  view_side);
        if (job == solid_rows) {
            mark_rows(scan, i, pose);
            continue;
        }
        // A see-through surface gives its colour in its fraction of the poses, whichever those of the one behind are.
        float threshold =
            job == nearest_colours ? random_share((triangle_index * view_count + index) * 128u + pose) : 0.0;
        vec2 next = vec2(0.0, scan.first_row);
        do {
            vec2 span = span_of(scan, next.y, view_side), pixel = vec2(max(next.x, span.x), next.y);
            next = pixel.x + 1.0 < span.y ? pixel + vec2(1.0, 0.0) : vec2(0.0, pixel.y + 1.0);
            if (pixel.x >= span.y)
                continue;
            vec3 weights = scan.weights * vec3(pixel, 1.0);
            uint at = index * view_pixels + uint(pixel.y) * view_side + uint(pixel.x);
            vec4 colour = colour_at(skin, weights);
            if (colour.a <= threshold)
                continue;
            if (job == nearest_colours) {
                uint depth = uint(clamp(0.5 + dot(triangle * weights, view.direction) / diagonal, 0.0, 1.0) * 2046.0);
                uvec3 code = uvec3(pow(colour.rgb, vec3(1.0 / 3.0)) * 127.0 + 0.5);
                atomicMin(pixels[colour_poses * at + thread % poses],
                          depth << 21 | code.r << 14 | code.g << 7 | code.b);
            } else if (job == optical_depths) {
                uint in_run = i * view_pixels + at % view_pixels;
                float depth = colour.a < 0.999 ? -log(1.0 - colour.a) : opaque_depth;
                atomicAdd(pixels[poses_per_run * in_run + pose], uint(depth * depth_one + 0.5));
            } else {
                atomicOr(pixels[4u * at + pose / 32u], 1u << pose % 32u);
            }
        } while (next.y < scan.end_row);
    } while (++i % views_per_thread > 0u);
}
