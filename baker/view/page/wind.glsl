// What a plant feels of the weather. wind.js fills the uniforms.
#include "instance.glsl"
#include "wingbeat_wind.h"

uniform vec4 foliage[5];
uniform WbWind wind;
uniform vec3 viewpoint;
uniform float disable_distance;

WbBreeze breeze_of(Flyer flyer) {
    mat3 axes = mat3(flyer.scale);
    for (int axis = 0; axis < 3; ++axis)
        axes[axis] = wb_rotate(flyer.model.rotation, axes[axis]);
    float stillness = wb_stillness(distance(viewpoint, place.xyz), 0.7 * disable_distance, disable_distance);
    return wb_breeze(WB_FOLIAGE(foliage), wind, place.xyz, axes[0], axes[1], axes[2], stillness);
}
