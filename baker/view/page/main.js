// Joins the viewer to the page.

import { showCaptions } from "#view/captions.js";
import { createControls, createTransport } from "#view/controls.js";
import { byId } from "#view/dom.js";
import { createContext } from "#view/gl.js";
import { loadBakes } from "#view/load.js";
import { listenForOrbit } from "#view/orbit.js";
import { showReport } from "#view/report.js";
import { adjustEffort, continuePicture, createScreen, forgetEffort, isFinished, startPicture } from "#view/screen.js";
import { backgrounds, cameraInAddress, initialSettings } from "#view/settings.js";
import { setStage } from "#view/stage.js";
import { advance, changeSettings, createViewer, resetCamera, shotsOf } from "#view/viewer.js";

/** @import { Settings } from "#view/types.d.ts" */

/** @param {string} message */
function showProblem(message) {
    byId("notice").textContent = message;
    byId("notice").hidden = false;
}

addEventListener("error", (event) => showProblem(event.error?.message ?? event.message));

const canvas = /** @type {HTMLCanvasElement} */ (byId("canvas"));
canvas.addEventListener("webglcontextlost", () => showProblem("The graphics device was lost. Reload the page."));
const address = new URLSearchParams(location.hash.slice(1));
const { title, bakes } = await loadBakes();
const gl = createContext(canvas);
const stages = await Promise.all(bakes.map((bake) => setStage(gl, bake)));
const screen = createScreen(gl, canvas);
const viewer = createViewer(stages, initialSettings(bakes, address));
viewer.camera = cameraInAddress(address) ?? viewer.camera;

let changed = true;
let isDraft = false;
let lastFrame = performance.now();
let drewLastFrame = false;

function redraw() {
    changed = true;
    canvas.ariaBusy = "true";
}

/** @param {Partial<Settings>} change */
function onChange(change) {
    changeSettings(viewer, change);
    forgetEffort(screen);
    showControls(viewer.settings);
    showReport(title, viewer.stage.bake, viewer.settings.clip);
    redraw();
}

/** @param {number} now Milliseconds. */
function onFrame(now) {
    const { settings } = viewer;
    const elapsed = Math.max(now - lastFrame, 0) / 1000;
    lastFrame = now;
    if (drewLastFrame) adjustEffort(screen, elapsed);

    // Whatever moves is drawn as a draft. Once it stops, it is drawn again in full.
    const moving = advance(viewer, elapsed) || changed;
    if (moving || (isDraft && !settings.playing)) {
        startPicture(screen, viewer.stage, shotsOf(viewer), moving);
        [isDraft, changed] = [moving, false];
    }
    drewLastFrame = !isFinished(screen);
    if (drewLastFrame) {
        continuePicture(screen, backgrounds[settings.background]);
        byId("stage").dataset.background = settings.background;
        byId("stage").classList.toggle("stacked", screen.stacked);
        showCaptions(screen.exposures);
        showTransport(settings);
    }
    canvas.ariaBusy = `${isDraft || !isFinished(screen)}`;
    requestAnimationFrame(onFrame);
}

const showControls = createControls(bakes, onChange);
const showTransport = createTransport(bakes[0], onChange);
listenForOrbit(canvas, (change) => {
    viewer.camera = change(viewer.camera);
    redraw();
});
canvas.addEventListener("dblclick", () => {
    resetCamera(viewer);
    redraw();
});
new ResizeObserver(redraw).observe(canvas);
byId("notice").hidden = true;
onChange({});
requestAnimationFrame(onFrame);
