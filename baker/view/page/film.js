// Exposes a shot one sample at a time, as `wingbeat render` does, and develops it onto the canvas.

import { splitClock } from "#shaders/wingbeat_webgl.js";
import { cameraUniforms } from "#view/camera.js";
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
import { createShadowTarget, drawGrove, drawShadows, meadowUniforms } from "#view/meadow.js";
import { copyOf, planShot } from "#view/plan.js";
import { windUniforms } from "#view/wind.js";

/** @import { View } from "#view/draws.js" */
/** @import { Target } from "#view/gl.js" */
/** @import { Plan } from "#view/plan.js" */
/** @import { Stage } from "#view/stage.js" */
/** @import { Shot, Tally, Texture } from "#view/types.d.ts" */
/** @typedef {ReturnType<typeof createFilm>} Film */
/** @typedef {ReturnType<typeof startExposure>} Exposure */

/** As in shows.glsl. */
const shows = ["colour", "flow", "velocity", "normal", "overdraw", "gusts", "parts"];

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
function clear(gl, target) {
    gl.bindFramebuffer(GL.FRAMEBUFFER, target.handle);
    gl.depthMask(true);
    gl.clear(GL.COLOR_BUFFER_BIT | GL.DEPTH_BUFFER_BIT);
}

/**
 * @param {Stage} stage
 * @param {Target} from
 * @param {Target} to
 * @param {"over" | "add"} blend
 */
function combine(stage, from, to, blend, weight = 1) {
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
 */
function drawScene(view, film, plan) {
    const { stage, shot } = view;
    const { scene, overScene, sum, nearest } = film.targets;
    const lone = shot.flyers.length === 1 && shot.show === "colour";
    const amongParts = lone && hasSeeThrough(view) && plan.smear.length + plan.blur.length > 0;
    const sumsTiers = amongParts || (lone && plan.smear.length > 0);
    clear(stage.gl, scene);
    if (shot.grove) return drawGrove(view, shot.grove, film);
    drawMeshes(view, "mesh", plan.sharp);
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

/**
 * Samples lie on a lattice that is centred in the pixel.
 * @param {Exposure} exposure
 * @param {number} sample
 * @param {number} samples
 * @param {number} delay Seconds from the middle of the shutter.
 * @returns {View}
 */
function viewOf({ stage, film, shot }, sample, samples, delay) {
    const across = (sample + 0.5) / samples - 0.5;
    const down = (sample - (samples - 1) / 2) * 0.618034;
    const uniforms = {
        ...stage.uniforms,
        ...cameraUniforms(shot.camera, shot.radius, film.size),
        ...windUniforms(shot.weather, shot.camera.eye),
        ...meadowUniforms(shot.radius),
        outdoors: false,
        shines: false,
        film_size: film.size,
        seconds: splitClock(shot.seconds),
        flight: shot.flight,
        shift: [(2 * across) / film.size[0], (-2 * (down - Math.round(down))) / film.size[1]],
        jitter: across + 0.5,
        sample_number: sample,
        // A lone flyer is as crisp as in `render`, which has no mipmaps. A swarm would sparkle.
        detail: samples ** (shot.flyers.length > 1 ? -0.5 : -2),
        clock: splitClock(shot.clock),
        delay,
        shutter: shot.shutter,
        show: shows.indexOf(shot.show),
        top_speed: shot.topSpeed,
        behind_scene: false,
        smear_in_scene: shot.flyers.length > 1,
    };
    return { stage, shot, uniforms, tally: {} };
}

/**
 * @param {Stage} stage
 * @param {Film} film
 * @param {Shot} shot
 * @param {number} [samples] By default, enough for a finished picture.
 */
export function startExposure(stage, film, shot, samples) {
    const plan = planShot(stage, shot, Math.min(...film.size));
    const { clip, speed } = shot.flyers[0];
    const beats = Math.max(
        1,
        ...stage.bake.manifest.clips[clip].blur.map((part) => (shot.shutter * speed) / part.period),
    );
    // Odd, so that whole beats do not share their phases.
    const enough = plan.referenceSteps ? Math.min(Math.floor(32 * beats), 64) | 1 : 8;
    clear(stage.gl, film.targets.picture);
    return {
        stage,
        film,
        shot,
        plan,
        samples: samples ?? enough,
        taken: 0,
        steps: 0,
        tally: /** @type {Tally} */ ({}),
    };
}

/**
 * Hundreds of sub-steps would be lost in one sum of halves, so each sample sums a few, spread over the whole shutter.
 * @param {Exposure} exposure
 */
function drawSubStep(exposure) {
    const { stage, film, shot, plan, samples, taken, steps: step } = exposure;
    const steps = plan.referenceSteps;
    if (step === 0) clear(stage.gl, film.targets.sum);
    const delay = shot.shutter * ((step + (taken + 0.5) / samples) / steps - 0.5);
    const view = viewOf(exposure, (step + taken) % steps, steps, delay);
    drawScene({ ...view, tally: exposure.tally }, film, plan);
    combine(stage, film.targets.scene, film.targets.sum, "add", shot.show === "overdraw" ? 1 : 1 / steps);
}

/**
 * Draws the scene once: for a sample, or for one sub-step of a sample of the reference.
 * @param {Exposure} exposure
 */
export function takeStep(exposure) {
    const { stage, film, shot, plan, samples } = exposure;
    const view = viewOf(exposure, exposure.taken, samples, 0);
    if (shot.grove && shot.show === "colour" && exposure.taken === 0) {
        clear(stage.gl, film.targets.shadows);
        drawShadows({ ...view, tally: {} }, shot.grove);
    }
    stage.gl.viewport(0, 0, film.size[0], film.size[1]);
    if (exposure.steps === 0) exposure.tally = view.tally;
    if (plan.referenceSteps) drawSubStep(exposure);
    else drawScene(view, film, plan);
    if (++exposure.steps < plan.referenceSteps) return;
    exposure.steps = 0;
    combine(stage, film.targets[plan.referenceSteps ? "sum" : "scene"], film.targets.picture, "add");
    ++exposure.taken;
}

/**
 * @param {Exposure} exposure
 * @param {number[]} corner Where it goes on the canvas, in pixels from the lower left.
 * @param {number[][]} background sRGB, at the middle and at the edge.
 */
export function develop({ stage, film, shot, plan, taken, steps }, corner, [middle, edge]) {
    stage.gl.bindFramebuffer(GL.FRAMEBUFFER, null);
    stage.gl.viewport(corner[0], corner[1], film.size[0], film.size[1]);
    const picture = film.targets[taken > 0 ? "picture" : "sum"].colour;
    drawPicture(stage, "develop", "opaque", {
        picture,
        weight: taken > 0 ? 1 / taken : plan.referenceSteps / steps,
        show: shows.indexOf(shot.show),
        corner,
        middle,
        edge,
    });
}
