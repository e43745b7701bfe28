// Exposes a shot one sample at a time, as `wingbeat render` does, and develops it onto the canvas.

import { splitClock } from "#shaders/wingbeat_webgl.js";
import { cameraUniforms } from "#view/camera.js";
import { drawMeshes, drawPicture } from "#view/draws.js";
import { clear, combine, drawScene, openScene } from "#view/film.js";
import { GL } from "#view/gl.js";
import { drawShadows, meadowUniforms } from "#view/meadow.js";
import { planShot } from "#view/plan.js";
import { windUniforms } from "#view/wind.js";

/** @import { View } from "#view/draws.js" */
/** @import { Film } from "#view/film.js" */
/** @import { Stage } from "#view/stage.js" */
/** @import { Shot, Tally } from "#view/types.d.ts" */
/** @typedef {ReturnType<typeof startExposure>} Exposure */

/** As in shows.glsl. */
const shows = ["colour", "flow", "velocity", "normal", "overdraw", "gusts", "parts"];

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
        /** Whole samples, the whole sub-steps of the next, and the instances of the next of those. */
        taken: 0,
        steps: 0,
        drawn: 0,
        tally: /** @type {Tally} */ ({}),
    };
}

/**
 * Hundreds of sub-steps would be lost in one sum of halves, so each sample sums a few, spread over the whole shutter.
 * @param {Exposure} exposure
 * @param {number} quota The most instances to draw.
 * @returns {number} How many were.
 */
export function continueReference(exposure, quota) {
    const { stage, film, shot, plan, samples, taken, steps: step, drawn } = exposure;
    const { scene, sum, picture } = film.targets;
    const [steps, left] = [plan.referenceSteps, plan.sharp.length - drawn];
    if (step === 0 && drawn === 0) exposure.tally = {};
    const delay = shot.shutter * ((step + (taken + 0.5) / samples) / steps - 0.5);
    const view = { ...viewOf(exposure, (step + taken) % steps, steps, delay), tally: exposure.tally };
    stage.gl.viewport(0, 0, film.size[0], film.size[1]);
    if (quota < left) {
        openScene(stage.gl, film, drawn);
        drawMeshes(view, "mesh", plan.sharp.slice(drawn, (exposure.drawn += quota)));
        return quota;
    }
    drawScene(view, film, plan, drawn);
    if (step === 0) clear(stage.gl, sum);
    combine(stage, scene, sum, "add", shot.show === "overdraw" ? 1 : 1 / steps);
    Object.assign(exposure, { drawn: 0, steps: (step + 1) % steps });
    if (exposure.steps > 0) return left;
    combine(stage, sum, picture, "add");
    ++exposure.taken;
    return left;
}

/** @param {Exposure} exposure */
export function takeSample(exposure) {
    const { stage, film, shot, plan, samples } = exposure;
    const view = viewOf(exposure, exposure.taken, samples, 0);
    if (shot.grove && shot.show === "colour" && exposure.taken === 0) {
        clear(stage.gl, film.targets.shadows);
        drawShadows({ ...view, tally: {} }, shot.grove);
    }
    stage.gl.viewport(0, 0, film.size[0], film.size[1]);
    drawScene(view, film, plan);
    exposure.tally = view.tally;
    combine(stage, film.targets.scene, film.targets.picture, "add");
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
    const { scene, sum, picture: whole } = film.targets;
    const [{ colour: picture }, weight] =
        taken > 0 ? [whole, 1 / taken] : steps > 0 ? [sum, plan.referenceSteps / steps] : [scene, 1];
    drawPicture(stage, "develop", "opaque", {
        picture,
        weight,
        show: shows.indexOf(shot.show),
        corner,
        middle,
        edge,
    });
}
