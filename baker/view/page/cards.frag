#include "shading.glsl"

in vec3 world, normal;
in vec4 uvs;
flat in vec3 window_and_weight;
flat in vec4 anchor_rotation;
flat in int part_number;

void main() {
    if (gl_FragCoord.z > depth_past_smear(window_and_weight.z))
        discard;
    Part part = part_of(part_number);
    WbBlur blur = wb_cards(part.cards_atlas, part.cards, wb_cards_place(part.cards, uvs.xy, uvs.zw),
                           normalize(normal + 1e-9), wb_unrotate(anchor_rotation, normalize(world - eye)),
                           WbWindow(window_and_weight.x, window_and_weight.y));
    result = shade(blur, anchor_rotation, window_and_weight.z);
}
