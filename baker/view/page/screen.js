// The canvas: its panes, and how much work a frame can afford.

import { continueReference, develop, startExposure, takeSample } from "#view/exposure.js";
import { createFilm, deleteFilm } from "#view/film.js";
import { clamp } from "#view/vector.js";

/** @import { Exposure } from "#view/exposure.js" */
/** @import { Film } from "#view/film.js" */
/** @import { Stage } from "#view/stage.js" */
/** @import { Shot } from "#view/types.d.ts" */
/** @typedef {ReturnType<typeof createScreen>} Screen */

/** From the least work to the most. A moving picture takes the most that keeps up; a still one is then finished. */
const efforts = [
    { resolution: 0.5, samples: 1 },
    { resolution: 0.7, samples: 1 },
    { resolution: 1, samples: 1 },
    { resolution: 1, samples: 2 },
    { resolution: 1, samples: 4 },
    { resolution: 1, samples: 8 },
];
const usualEffort = 2;

/** The instances that a swarm's reference draws in a frame. It starts low, as one whole swarm can be too much. */
const [leastQuota, mostQuota] = [8, 8000];

/** With only one, the device would idle between frames. */
const mostFramesQueued = 2;

/**
 * @param {WebGL2RenderingContext} gl
 * @param {HTMLCanvasElement} canvas
 */
export function createScreen(gl, canvas) {
    return {
        gl,
        canvas,
        films: /** @type {Film[]} */ ([]),
        exposures: /** @type {Exposure[]} */ ([]),
        stacked: false,
        effort: usualEffort,
        mostEffort: efforts.length - 1,
        /** Frames in a row that were fast, or if negative slow. */
        streak: 0,
        quota: leastQuota,
        /** One for each frame that the device may still be drawing. */
        fences: /** @type {WebGLSync[]} */ ([]),
        /** Whether to show a picture before its first sample is whole. */
        hurried: false,
    };
}

/** @type {(exposure: Exposure) => boolean} */
const isRationed = ({ plan }) => plan.referenceSteps > 0 && plan.sharp.length > 1;

/**
 * A browser lets a page queue far more than a slow device can draw, and each control would wait behind all of it.
 * @param {Screen} screen
 */
export function isBehind({ gl, fences }) {
    while (fences.length > 0 && gl.getSyncParameter(fences[0], gl.SYNC_STATUS) !== gl.UNSIGNALED)
        gl.deleteSync(fences.shift() ?? null);
    return fences.length >= mostFramesQueued;
}

/**
 * @param {Screen} screen
 * @param {number} elapsed Seconds that the last frame took.
 */
export function adjustEffort(screen, elapsed) {
    if (screen.exposures.some(isRationed))
        screen.quota = clamp(Math.ceil(screen.quota * clamp(0.05 / elapsed, 0.5, 1.25)), leastQuota, mostQuota);
    screen.streak = elapsed > 0.028 ? Math.min(screen.streak, 0) - 1 : Math.max(screen.streak, 0) + 1;
    // At 30 frames a second, which a browser may impose, lost samples are acceptable but lost pixels are not.
    const least = elapsed > 0.05 ? 0 : usualEffort;
    if ((screen.streak <= -5 || elapsed > 0.25) && screen.effort > least)
        [screen.mostEffort, screen.streak] = [--screen.effort, 0];
    if (screen.streak >= 12 && screen.effort < screen.mostEffort)
        [screen.effort, screen.streak] = [screen.effort + 1, 0];
}

/**
 * For when the work has changed, so that what was too slow may no longer be.
 * @param {Screen} screen
 * @param {boolean} mayBeHeavy Whether it may now be many times as much.
 */
export function forgetEffort(screen, mayBeHeavy) {
    if (mayBeHeavy) Object.assign(screen, { effort: Math.min(screen.effort, usualEffort), quota: leastQuota });
    screen.mostEffort = efforts.length - 1;
}

/**
 * @param {Screen} screen
 * @param {number} panes
 * @param {number} resolution
 */
function layOut(screen, panes, resolution) {
    const { canvas, gl, films } = screen;
    const density = Math.min(devicePixelRatio, 2) * resolution;
    screen.stacked = canvas.clientHeight > canvas.clientWidth;
    const grid = screen.stacked ? [1, panes] : [panes, 1];
    const size = [canvas.clientWidth, canvas.clientHeight].map((side, axis) =>
        Math.max(Math.round((side * density) / grid[axis]), 1),
    );
    if (films.length === panes && `${films[0].size}` === `${size}` && canvas.width === size[0] * grid[0]) return;
    [canvas.width, canvas.height] = [size[0] * grid[0], size[1] * grid[1]];
    films.forEach((film) => deleteFilm(gl, film));
    screen.films = Array.from({ length: panes }, () => createFilm(gl, size));
}

/**
 * @param {Screen} screen
 * @param {Stage} stage
 * @param {Shot[]} shots One a pane.
 * @param {boolean} moving
 * @param {boolean} hurried Whether a user is waiting to see a change.
 */
export function startPicture(screen, stage, shots, moving, hurried) {
    const { resolution, samples } = efforts[screen.effort];
    const { films } = screen;
    layOut(screen, shots.length, moving ? resolution : 1);
    // The canvas is blank after a change of size, and has only part of a picture if a hurried one was cut short.
    const cutShort = screen.hurried && screen.exposures.some(({ taken }) => taken === 0);
    screen.hurried = hurried || cutShort || screen.films !== films;
    screen.exposures = shots.map((shot, pane) =>
        startExposure(stage, screen.films[pane], shot, moving ? samples : undefined),
    );
}

/** @param {Screen} screen */
export function isFinished({ exposures }) {
    return exposures.every(({ taken, samples }) => taken === samples);
}

/**
 * @param {Screen} screen
 * @param {number[][]} background
 */
export function continuePicture({ gl, exposures, effort, quota, stacked, fences, hurried }, background) {
    exposures.forEach((exposure, pane) => {
        const goal = Math.min(exposure.taken + efforts[effort].samples, exposure.samples);
        for (let left = isRationed(exposure) ? quota : Infinity; left > 0 && exposure.taken < goal;)
            if (exposure.plan.referenceSteps) left -= continueReference(exposure, left);
            else takeSample(exposure);
        if (exposure.taken === 0 && !hurried) return;
        const [width, height] = exposure.film.size;
        develop(exposure, stacked ? [0, height * (exposures.length - 1 - pane)] : [width * pane, 0], background);
    });
    const fence = gl.fenceSync(gl.SYNC_GPU_COMMANDS_COMPLETE, 0);
    if (fence) fences.push(fence);
    gl.flush();
}
