// Joins the viewer to the page's controls, address and frames.

import { keepInAddress, viewerAtAddress } from "#view/address.js";
import { showCaptions } from "#view/captions.js";
import { createControls, createTransport } from "#view/controls.js";
import { byId } from "#view/dom.js";
import { listenForOrbit } from "#view/orbit.js";
import { markTiers, showReport } from "#view/report.js";
import {
    adjustEffort,
    continuePicture,
    createScreen,
    forgetEffort,
    isBehind,
    isFinished,
    startPicture,
} from "#view/screen.js";
import { backgrounds } from "#view/settings.js";
import { advance, changeSettings, resetCamera, shotsOf } from "#view/viewer.js";

/** @import { Stage } from "#view/stage.js" */
/** @import { Settings } from "#view/types.d.ts" */

/**
 * @param {string} title
 * @param {Stage[]} stages
 * @param {HTMLCanvasElement} canvas
 */
export function run(title, stages, canvas) {
    const screen = createScreen(stages[0].gl, canvas);
    const viewer = viewerAtAddress(stages);
    const updateAddress = keepInAddress(viewer);

    let changed = true;
    let isDraft = false;
    let lastFrame = performance.now();
    let drewLastFrame = false;

    function redraw() {
        changed = true;
        canvas.ariaBusy = "true";
        updateAddress();
    }

    /** @param {Partial<Settings>} change */
    function onChange(change) {
        changeSettings(viewer, change);
        forgetEffort(
            screen,
            ["swarm", "tier", "grove"].some((key) => key in change),
        );
        showControls(viewer.settings);
        showTransport(viewer.settings);
        showReport(title, viewer.stage.bake, viewer.settings);
        redraw();
    }

    /** @param {number} now Milliseconds. */
    function drawFrame(now) {
        const { settings } = viewer;
        const elapsed = Math.max(now - lastFrame, 0) / 1000;
        lastFrame = now;
        if (drewLastFrame) adjustEffort(screen, elapsed);

        // Whatever moves is drawn as a draft. Once it stops, it is drawn again in full.
        const moving = advance(viewer, elapsed) || changed;
        // A draft can take several frames, and only the user cuts one short.
        const due = moving ? changed || isFinished(screen) : isDraft && !settings.playing;
        if (due) {
            startPicture(screen, viewer.stage, shotsOf(viewer), moving, changed);
            [isDraft, changed] = [moving, false];
        }
        drewLastFrame = !isFinished(screen);
        if (drewLastFrame) {
            continuePicture(screen, backgrounds[settings.background]);
            byId("stage").dataset.background = settings.background;
            byId("stage").classList.toggle("stacked", screen.stacked);
            showCaptions(screen.exposures);
            markTiers(screen.exposures[screen.exposures.length - 1], settings.clip);
            showTransport(settings);
        }
        canvas.ariaBusy = `${isDraft || !isFinished(screen)}`;
    }

    /** @param {number} now */
    function onFrame(now) {
        if (!isBehind(screen)) drawFrame(now);
        requestAnimationFrame(onFrame);
    }

    const bakes = stages.map(({ bake }) => bake);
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
    addEventListener("hashchange", () => {
        Object.assign(viewer, viewerAtAddress(stages));
        forgetEffort(screen, true);
        onChange({});
    });
    new ResizeObserver(redraw).observe(canvas);
    onChange({});
    requestAnimationFrame(onFrame);
}
