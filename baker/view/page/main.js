// Loads the page, and says so if it cannot draw.

import { byId } from "#view/dom.js";
import { followRebakes } from "#view/follow.js";
import { createContext } from "#view/gl.js";
import { loadBakes } from "#view/load.js";
import { showReport } from "#view/report.js";
import { run } from "#view/run.js";
import { initialSettings } from "#view/settings.js";
import { setStage } from "#view/stage.js";

/** @param {string} message */
function showProblem(message) {
    byId("notice").textContent = message;
    byId("notice").hidden = false;
    byId("canvas").ariaBusy = "false";
}

addEventListener("error", (event) => showProblem(event.error?.message ?? event.message));
followRebakes();

const canvas = /** @type {HTMLCanvasElement} */ (byId("canvas"));
canvas.addEventListener("webglcontextlost", () => showProblem("The graphics device was lost. Reload the page."));
try {
    const { title, bakes } = await loadBakes();
    // The tables need no device.
    const settings = initialSettings(bakes, new URLSearchParams(location.hash.slice(1)));
    showReport(title, bakes[settings.plant], settings);
    const gl = createContext(canvas);
    run(title, await Promise.all(bakes.map((bake) => setStage(gl, bake))), canvas);
    byId("notice").hidden = true;
    byId("transport").hidden = false;
} catch (error) {
    showProblem(error instanceof Error ? error.message : `${error}`);
}
