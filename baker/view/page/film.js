// A pane's targets, and how one sample of a scene is drawn through them.

import {
    drawBlur,
    drawBounds,
    drawMeshes,
    drawNearestDepth,
    drawPicture,
    drawRibbons,
    drawSeeThrough,
    hasSeeThrough,
} from "#view/draws.js";
import { createTarget, createTexture, deleteTarget, GL } from "#view/gl.js";
import { createShadowTarget, drawGrove } from "#view/meadow.js";
import { copyOf } from "#view/plan.js";

/** @import { View } from "#view/draws.js" */
/** @import { Target } from "#view/gl.js" */
/** @import { Plan } from "#view/plan.js" */
/** @import { Stage } from "#view/stage.js" */
/** @import { Texture } from "#view/types.d.ts" */
/** @typedef {ReturnType<typeof createFilm>} Film */

/**
 * @param {WebGL2RenderingContext} gl
 * @param {number[]} size
 */
export function createFilm(gl, size) {
    const colour = () => createTexture(gl, GL.RGBA16F, size);
    const depth = () => createTexture(gl, GL.DEPTH_COMPONENT24, size);
    const [sceneDepth, nearestSharpDepth] = [depth(), depth()];
    const scene = createTarget(gl, colour(), sceneDepth);
    const unread = createTexture(gl, GL.R8, size);
    const targets = {
        scene,
        /** The scene without its depth, which a shader can then read. */
        overScene: createTarget(gl, scene.colour),
        layer: createTarget(gl, colour(), depth()),
        /** For what is see-through. Only the depths of the first two are read. */
        nearest: createTarget(gl, unread, depth()),
        nearestSharp: createTarget(gl, unread, nearestSharpDepth),
        seeThrough: createTarget(gl, colour()),
        sum: createTarget(gl, colour()),
        picture: createTarget(gl, colour()),
        shadows: createShadowTarget(gl),
    };
    return { size, sceneDepth, nearestSharpDepth, targets };
}

/**
 * @param {WebGL2RenderingContext} gl
 * @param {Film} film
 */
export function deleteFilm(gl, film) {
    for (const target of Object.values(film.targets)) deleteTarget(gl, target);
}

/**
 * @param {WebGL2RenderingContext} gl
 * @param {Target} target
 */
export function clear(gl, target) {
    gl.bindFramebuffer(GL.FRAMEBUFFER, target.handle);
    gl.depthMask(true);
    gl.clear(GL.COLOR_BUFFER_BIT | GL.DEPTH_BUFFER_BIT);
}

/**
 * @param {WebGL2RenderingContext} gl
 * @param {Film} film
 * @param {number} drawn How many meshes the scene holds, to be kept.
 */
export function openScene(gl, { targets: { scene } }, drawn) {
    if (drawn === 0) clear(gl, scene);
    else gl.bindFramebuffer(GL.FRAMEBUFFER, scene.handle);
}

/**
 * @param {Stage} stage
 * @param {Target} from
 * @param {Target} to
 * @param {"over" | "add"} blend
 */
export function combine(stage, from, to, blend, weight = 1) {
    stage.gl.bindFramebuffer(GL.FRAMEBUFFER, to.handle);
    drawPicture(stage, "copy", blend, { picture: from.colour, weight });
}

/**
 * Leaves `target` bound.
 * @param {View} view
 * @param {"mesh" | "smear"} name
 * @param {number[][]} instances
 * @param {Target} nearest Gets the depth of the nearest see-through surface.
 * @param {Target} target
 */
function addSeeThrough(view, name, instances, nearest, target) {
    if (!hasSeeThrough(view) || !nearest.depth) return;
    clear(view.stage.gl, nearest);
    drawNearestDepth(view, name, instances);
    view.stage.gl.bindFramebuffer(GL.FRAMEBUFFER, target.handle);
    drawSeeThrough(view, name, instances, nearest.depth);
}

/**
 * A part's tiers are alternatives in time, so they add. The film's `sum` gets them.
 * @param {View} view
 * @param {Film} film
 * @param {Plan} plan
 */
function sumTiers(view, { targets: { layer, sum, nearest } }, plan) {
    const { stage } = view;
    clear(stage.gl, sum);
    for (const copy of Map.groupBy(plan.smear, copyOf).values()) {
        clear(stage.gl, layer);
        drawMeshes(view, "smear", copy);
        addSeeThrough(view, "smear", copy, nearest, layer);
        combine(stage, layer, sum, "add");
    }
    if (plan.blur.length > 0) {
        clear(stage.gl, layer);
        stage.gl.depthFunc(GL.ALWAYS);
        drawBlur(view, plan.blur, "over");
        stage.gl.depthFunc(GL.LESS);
        combine(stage, layer, sum, "add");
    }
}

/**
 * Leaves the scene bound.
 * @param {Stage} stage
 * @param {Film} film
 */
function resolveSmear(stage, { targets: { scene, layer } }) {
    clear(stage.gl, layer);
    combine(stage, scene, layer, "add");
    stage.gl.bindFramebuffer(GL.FRAMEBUFFER, scene.handle);
    drawPicture(stage, "resolve", "opaque", { picture: layer.colour });
}

/** @type {(view: View, depth: Texture) => View} Of what is nearer than a depth. */
const upTo = (view, depth) => ({ ...view, uniforms: { ...view.uniforms, scene_depth: depth, behind_scene: true } });

/**
 * A blur has no one depth, so it is drawn again, up to the nearest of the sharp mesh's see-through surfaces.
 * @param {View} view
 * @param {Film} film
 * @param {Plan} plan
 */
function addSeeThroughAmongParts(view, film, plan) {
    const { stage } = view;
    const { seeThrough, nearestSharp, sum, overScene } = film.targets;
    clear(stage.gl, seeThrough);
    addSeeThrough(view, "mesh", plan.sharp, nearestSharp, seeThrough);
    sumTiers(upTo(view, film.nearestSharpDepth), film, plan);
    stage.gl.bindFramebuffer(GL.FRAMEBUFFER, overScene.handle);
    drawPicture(stage, "between", "over", { see_through: seeThrough.colour, in_front: sum.colour });
}

/**
 * @param {View} view
 * @param {Film} film
 * @param {Plan} plan
 * @param {number} first Of the sharp meshes. The scene already holds those before it.
 */
export function drawScene(view, film, plan, first = 0) {
    const { stage, shot } = view;
    const { scene, overScene, sum, nearest } = film.targets;
    const lone = shot.flyers.length === 1 && shot.show === "colour";
    const amongParts = lone && hasSeeThrough(view) && plan.smear.length + plan.blur.length > 0;
    const sumsTiers = amongParts || (lone && plan.smear.length > 0);
    openScene(stage.gl, film, first);
    if (shot.grove) return drawGrove(view, shot.grove, film);
    drawMeshes(view, "mesh", plan.sharp.slice(first));
    if (!amongParts) addSeeThrough(view, "mesh", plan.sharp, nearest, scene);
    if (!sumsTiers) {
        drawMeshes(view, "smear", plan.smear);
        addSeeThrough(view, "smear", plan.smear, nearest, scene);
        if (plan.smear.length > 0 && shot.show === "colour") resolveSmear(stage, film);
    }
    drawRibbons(view, plan.sharp);

    const behind = upTo(view, film.sceneDepth);
    stage.gl.bindFramebuffer(GL.FRAMEBUFFER, overScene.handle);
    if (sumsTiers) {
        sumTiers(behind, film, plan);
        combine(stage, sum, overScene, "over");
    } else drawBlur(behind, plan.blur, "over");
    if (amongParts) addSeeThroughAmongParts(behind, film, plan);
    if (shot.show !== "overdraw") drawBounds(behind, plan.bounds);
}
