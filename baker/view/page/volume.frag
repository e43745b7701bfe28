#include "shading.glsl"

in vec3 world;
flat in vec3 anchor_position, window_and_weight;
flat in vec4 anchor_rotation;
flat in int part_number;

void main() {
    Part part = part_of(part_number);
    vec3 ray = normalize(world - eye);
    WbBlur blur = wb_volume(part.volume_atlas, part.volume, wb_to_part(WbAnchor(anchor_position, anchor_rotation), eye),
                            wb_unrotate(anchor_rotation, ray), range_of(depth_past_smear(window_and_weight.z), ray),
                            WbWindow(window_and_weight.x, window_and_weight.y), jitter);
    result = shade(blur, anchor_rotation, window_and_weight.z);
}
