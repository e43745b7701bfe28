// The edges of a part's volume, or with no part of the clip's bounds.
#include "instance.glsl"

layout(location = 0) in vec4 corner;

flat out vec3 colour;

void main() {
    Flyer flyer = flyer_in(0);
    vec3 world =
        wb_to_model(flyer.model, flyer.scale * mix(flyer.storage.bounds_min, flyer.storage.bounds_max, corner.xyz));
    colour = vec3(0.15, 0.75, 0.55);
    if (tier.x >= 0.0) {
        Part part = part_of(int(tier.x));
        world = wb_to_model(world_anchor(flyer, part), mix(part.volume.box_min, part.volume.box_max, corner.xyz));
        colour = vec3(0.95, 0.5, 0.1);
    }
    gl_Position = project(world);
}
