// The view as the part of the page's address after its #, so that it can be shared.

import { initialSettings } from "#view/settings.js";
import { createViewer, usualCamera } from "#view/viewer.js";

/** @import { Stage } from "#view/stage.js" */
/** @import { Camera } from "#view/types.d.ts" */
/** @import { Viewer } from "#view/viewer.js" */

/**
 * @param {URLSearchParams} address
 * @returns {Camera | undefined}
 */
function cameraInAddress(address) {
    const [eye, target] = ["eye", "target"].map((key) => (address.get(key) ?? "").split(",").map(Number));
    const whole = [eye, target].every((point) => point.length === 3 && point.every(Number.isFinite));
    return whole && `${eye}` !== `${target}` ? { eye, target } : undefined;
}

/** @param {Stage[]} stages */
export function viewerAtAddress(stages) {
    const address = new URLSearchParams(location.hash.slice(1));
    const viewer = createViewer(
        stages,
        initialSettings(
            stages.map(({ bake }) => bake),
            address,
        ),
    );
    const clock = Number(address.get("clock"));
    if (clock > 0 && Number.isFinite(clock)) viewer.clock = clock;
    viewer.camera = cameraInAddress(address) ?? viewer.camera;
    return viewer;
}

/** @type {(value: unknown) => string} */
const written = (value) =>
    [value]
        .flat()
        .map((each) => (typeof each === "string" ? each : Number(Number(each).toPrecision(7))))
        .join();

/**
 * Only what differs from the page as it opens. A playing view has no one time.
 * @param {Viewer} viewer
 */
function addressOf(viewer) {
    const { stages, settings, camera, clock } = viewer;
    const bakes = stages.map(({ bake }) => bake);
    /** @type {(keys: ("plant" | "clip")[]) => Record<string, unknown>} Other defaults depend on these two. */
    const defaultsGiven = (keys) => ({
        ...initialSettings(bakes, new URLSearchParams(keys.map((key) => [key, `${settings[key]}`]))),
    });
    const usual = {
        ...defaultsGiven(["plant", "clip"]),
        clip: defaultsGiven(["plant"]).clip,
        plant: 0,
        playing: true,
        clock: 0,
    };
    const now = {
        ...settings,
        time: settings.playing ? 0 : settings.time,
        clock: settings.swarm && !settings.playing ? clock : 0,
    };
    const changed = Object.entries(now).filter(([key, value]) => value !== Reflect.get(usual, key));
    const moved = JSON.stringify(camera) === JSON.stringify(usualCamera(viewer)) ? [] : Object.entries(camera);
    return [...changed, ...moved].map(([key, value]) => `${key}=${written(value).replaceAll("+", "")}`).join("&");
}

/**
 * @param {Viewer} viewer
 * @returns {() => void} Call it after each change. The address follows a little later, since browsers limit how often.
 */
export function keepInAddress(viewer) {
    let [waiting, hash] = [false, ""];
    const write = () => {
        waiting = false;
        // An address that was entered meanwhile is about to be read.
        if (location.hash === hash) history.replaceState(null, "", `#${addressOf(viewer)}`);
    };
    return () => {
        if (!waiting) setTimeout(write, 400);
        [waiting, hash] = [true, location.hash];
    };
}
