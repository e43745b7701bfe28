#version 450
// Draws one triangle of the cards into one view with the runtime shader, summing optical depth and colour.
// Each view has two pictures, one from either end of its rays, and a triangle shows in the one that it faces.
#include "baker/blur/reference/raster.glsl"
#include "baker/blur/reference/views.glsl"
#include "baker/gpu/kernel.glsl"
#include "runtime_shaders/wingbeat_cards.h"

layout(binding = 0) uniform Parameters {
    WbCards cards;
    uint first_view, end_view, texel_count;
    float stiffness;
    uvec2 layer_ends;
};
layout(binding = 1) uniform samplerBuffer cameras;
// Two for each corner of each triangle: its position and its place's U, its normal and its place's V.
layout(binding = 2) uniform samplerBuffer corners;
layout(binding = 3) uniform sampler2D atlas;
layout(binding = 4) buffer Sums {
    uint sums[]; // For each pixel: the three layers from the front, and all of them from behind.
};

void run(uint thread) {
    // Neighbouring threads take one triangle in neighbouring views, so their loops are about equally long.
    uint index = thread % (end_view - first_view);
    int at = int(6u * (thread / (end_view - first_view)));
    mat3x4 points = mat3x4(texelFetch(corners, at), texelFetch(corners, at + 2), texelFetch(corners, at + 4));
    mat3x4 normals = mat3x4(texelFetch(corners, at + 1), texelFetch(corners, at + 3), texelFetch(corners, at + 5));
    View view = view_at(cameras, first_view + index);
    bool from_behind = dot(cross(points[1].xyz - points[0].xyz, points[2].xyz - points[0].xyz), view.direction) > 0.0;
    uint layer = from_behind ? 3u : uint(at >= 6 * int(layer_ends.x)) + uint(at >= 6 * int(layer_ends.y));

    Scan scan = scan_triangle(project(view, points[0].xyz), project(view, points[1].xyz), project(view, points[2].xyz),
                              view_side);
    for (int i = 0; i < scan.count; ++i) {
        ivec2 pixel;
        vec3 weights;
        while (!covers(scan, i, pixel, weights) && i < scan.count)
            ++i;
        if (i == scan.count)
            break;
        vec4 normal = normals * weights;
        WbBlur blur = wb_cards_2(atlas, cards, vec2((points * weights).w, normal.w), normalize(normal.xyz + 1e-9),
                                 view.direction, whole_cycle);
        uvec4 sum = uvec4(vec4(blur.colour, 1.0) * (-65536.0 * log(max(1.0 - blur.alpha, 1e-4))) + 0.5);
        uint first = 16u * (index * view_pixels + uint(pixel.y) * view_side + uint(pixel.x)) + 4u * layer;
        atomicAdd(sums[first + 3u], sum.a);
        if (!from_behind)
            for (uint channel = 0u; channel < 3u; ++channel)
                atomicAdd(sums[first + channel], sum[channel]);
    }
}
