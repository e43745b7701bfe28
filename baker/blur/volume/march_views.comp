#version 450
// Marches one pixel of one view with the runtime shader, and stores how far off the reference it is.
#include "baker/blur/reference/views.glsl"
#include "baker/gpu/halves.glsl"
#include "baker/gpu/kernel.glsl"
#include "runtime_shaders/wingbeat_volume.h"

layout(binding = 0) uniform Parameters {
    WbVolume volume;
    uint first_view, end_view;
    vec2 constants;
    vec3 rates;
    float opacity;
    uint first_block;
};
layout(binding = 1) uniform samplerBuffer cameras;
layout(binding = 2) uniform samplerBuffer windows;
layout(binding = 3) uniform sampler2D atlas;
layout(binding = 4) readonly buffer Masks {
    uvec4 masks[];
};
layout(binding = 5) uniform samplerBuffer colours;
layout(binding = 6) writeonly buffer Corrections {
    uvec2 corrections[];
};
layout(binding = 7) readonly buffer Opacities {
    float opacities[];
};
layout(binding = 8) readonly buffer Blocks {
    uint blocks[];
};

void run(uint thread) {
    // Neighbouring threads take a 4 x 2 block, whose rays go much the same way through the volume.
    uint listed = blocks[first_block + thread / 8u];
    uint index = listed / (view_pixels / 8u), block = listed % (view_pixels / 8u);
    uvec2 at = uvec2(block % (view_side / 4u) * 4u + thread % 4u, block / (view_side / 4u) * 2u + thread / 4u % 2u);
    uint pixel = at.y * view_side + at.x;

    View view = view_at(cameras, index);
    vec2 offset = vec2(at) + 0.5 - vec2(view.across.w, view.down.w);
    vec3 through = offset.x * view.across.xyz / dot(view.across.xyz, view.across.xyz) +
                   offset.y * view.down.xyz / dot(view.down.xyz, view.down.xyz);
    float reach = length(volume.box_min) + length(volume.box_max);
    WbWindow window = window_at(windows, index);
    WbBlur drawn =
        wb_volume_2(atlas, volume, through - reach * view.direction, view.direction, 2.0 * reach, window, 0.5);
    float truth = opacities[index * view_pixels + pixel] * covered_share(masks[index * view_pixels + pixel], window);
    // The reference's colours are those of a whole cycle.
    vec4 colour =
        window.width >= 1.0 && drawn.alpha > 0.0 ? texelFetch(colours, int(index * view_pixels + pixel)) : vec4(0.0);
    corrections[view_texel(index, pixel)] =
        pack_texel(vec4(tint(colour, drawn.colour), correction(truth, drawn.alpha, opacity)));
}
