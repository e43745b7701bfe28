// The weather, as the uniforms of wind.glsl.

/** @import { Weather } from "#view/types.d.ts" */

const gustSpeed = 5;

/**
 * @param {Weather} weather
 * @param {number[]} viewpoint Where the disable distance is measured from, even in the sun's view.
 */
export function windUniforms({ direction, strength, gustiness, gusts, disable }, viewpoint) {
    const angle = (direction * Math.PI) / 180;
    return {
        "wind.direction": [Math.cos(angle), 0, -Math.sin(angle)],
        "wind.strength": strength,
        "wind.gustiness": gustiness,
        "wind.gust_size": gusts,
        "wind.gust_speed": gustSpeed,
        disable_distance: disable,
        viewpoint,
    };
}
