// Draws a grove: the sky and the ground, the plants, and the shadows of the trees.

import { axesOf, cameraUniforms } from "#view/camera.js";
import { drawBounds, drawMeshes, drawPicture } from "#view/draws.js";
import { createTarget, createTexture, GL } from "#view/gl.js";
import { instanceOf, wholeModel } from "#view/plan.js";
import { dot, normalize, scale, subtract } from "#view/vector.js";

/** @import { View } from "#view/draws.js" */
/** @import { Film } from "#view/film.js" */
/** @import { Grove, Uniforms } from "#view/types.d.ts" */

const shadowSize = [1024, 1024];

/** As in shading.glsl. */
const toSun = normalize([0.35, 0.8, 0.5]);

/** @param {WebGL2RenderingContext} gl */
export function createShadowTarget(gl) {
    return createTarget(gl, createTexture(gl, GL.R8, shadowSize), createTexture(gl, GL.DEPTH_COMPONENT24, shadowSize));
}

/**
 * The uniforms of camera.glsl, from so far away that the rays are all but parallel.
 * @param {number} radius Of the meadow.
 */
function sunLens(radius) {
    const far = 30;
    const eye = scale(toSun, far * radius);
    const depth_range = [(far - 2) * radius, (far + 2) * radius];
    return { ...axesOf({ eye, target: [0, 0, 0] }), eye, zoom: [far, far], depth_range };
}

/**
 * The uniforms of outdoors.glsl.
 * @param {number} radius Of the meadow.
 */
export function meadowUniforms(radius) {
    const sun = Object.entries(sunLens(radius)).map(([name, value]) => [`sun.${name}`, value]);
    return /** @type {Uniforms} */ ({ ...Object.fromEntries(sun), meadow_radius: radius });
}

/**
 * @param {View} view
 * @param {Grove["beds"][number]} bed
 * @param {Uniforms} uniforms
 * @returns {View}
 */
function viewOfBed(view, { stage, coversGround }, uniforms) {
    return { ...view, stage, uniforms: { ...view.uniforms, ...stage.uniforms, shines: coversGround, ...uniforms } };
}

/** @type {(bed: Grove["beds"][number], subject: number) => number[][]} */
const instancesOf = ({ flyers }, subject) => flyers.map((flyer) => instanceOf(flyer, subject));

/**
 * Into the bound target, which is a cleared one of createShadowTarget().
 * @param {View} view
 * @param {Grove} grove
 */
export function drawShadows(view, { radius, beds }) {
    view.stage.gl.viewport(0, 0, shadowSize[0], shadowSize[1]);
    const uniforms = { ...sunLens(radius), shift: [0, 0], outdoors: false };
    for (const bed of beds.filter(({ coversGround }) => !coversGround))
        drawMeshes(viewOfBed(view, bed, uniforms), "mesh", instancesOf(bed, wholeModel));
}

/**
 * Leaves out the plants whose bounds are beyond a side of the picture.
 * @param {Grove["beds"][number]} bed
 * @param {ReturnType<typeof cameraUniforms>} lens
 */
function inSight(bed, { eye, right, up, forward, zoom }) {
    const { min, max } = bed.stage.bake.manifest.clips[0].bounds;
    const reach = Math.hypot(...max.map((most, axis) => Math.max(most, -min[axis])));
    const flyers = bed.flyers.filter(({ position, scale: size = 1 }) => {
        const seen = subtract(position, eye);
        return [right, up].every(
            (axis, side) =>
                zoom[side] * Math.abs(dot(seen, axis)) - dot(seen, forward) < size * reach * Math.hypot(zoom[side], 1),
        );
    });
    return { ...bed, flyers };
}

/**
 * @param {View} view
 * @param {Grove} grove
 * @param {Film} film
 */
export function drawGrove(view, grove, { size, targets: { shadows } }) {
    const { stage, shot } = view;
    const beds = grove.beds.map((bed) => inSight(bed, cameraUniforms(shot.camera, shot.radius, size)));
    const uniforms = { sun_depth: shadows.depth ?? shadows.colour, outdoors: true };
    if (shot.show === "colour") drawPicture(stage, "ground", "opaque", { ...view.uniforms, ...uniforms });
    for (const bed of beds) drawMeshes(viewOfBed(view, bed, uniforms), "mesh", instancesOf(bed, wholeModel));
    for (const bed of shot.bounds && shot.show !== "overdraw" ? beds : [])
        drawBounds(viewOfBed(view, bed, uniforms), instancesOf(bed, -1));
}
