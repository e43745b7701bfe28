// The viewer's state, and how it moves on from frame to frame.

import { loneFlyer, speedOf, swarmCamera, swarmFlyers, swarmSpread } from "#view/flock.js";
import { frameClip } from "#view/framing.js";
import { groveCamera, plantGrove } from "#view/grove.js";
import { isAvailable, strikingRate } from "#view/settings.js";

/** @import { Stage } from "#view/stage.js" */
/** @import { Grove, Settings, Shot } from "#view/types.d.ts" */
/** @typedef {ReturnType<typeof createViewer>} Viewer */

/**
 * @param {Stage[]} stages One, or several of wind.
 * @param {Settings} settings
 */
export function createViewer(stages, settings) {
    const stage = stages[settings.plant];
    settings.grove &&= Boolean(stage.bake.manifest.wind);
    if (stage.bake.manifest.wind) Object.assign(settings, { swarm: false, split: false, speed: 1 });
    const framing = frameClip(stage, settings.clip);
    const viewer = {
        stages,
        stage,
        grove: plantGrove(stages, settings.density),
        settings,
        framing,
        camera: framing.camera,
        /** Seconds that have been played, and those that do not yet make a whole frame. */
        clock: 0,
        owed: 0,
    };
    resetCamera(viewer);
    changeSettings(viewer, {});
    return viewer;
}

/** @param {{ settings: Settings, framing: ReturnType<typeof frameClip>, grove: Grove }} viewer */
export function usualCamera({ settings, framing, grove }) {
    if (settings.grove) return groveCamera(grove);
    return settings.swarm ? swarmCamera(framing.radius) : framing.camera;
}

/** @param {Viewer} viewer */
export function resetCamera(viewer) {
    viewer.camera = usualCamera(viewer);
}

/**
 * @param {Viewer} viewer
 * @param {Partial<Settings>} change
 */
export function changeSettings(viewer, change) {
    if (change.plant !== undefined) {
        viewer.stage = viewer.stages[change.plant];
        viewer.framing = frameClip(viewer.stage, 0);
        Object.assign(viewer.settings, { clip: 0, lod: 0, grove: false });
    }
    if (change.density !== undefined) viewer.grove = plantGrove(viewer.stages, change.density);
    const { stage, settings } = viewer;
    const { clips, wind } = stage.bake.manifest;
    if (change.time !== undefined)
        viewer.clock = Math.max(
            viewer.clock + (change.time - settings.time) / speedOf(clips[settings.clip], settings),
            0,
        );
    if (change.clip !== undefined) {
        const usualRate = strikingRate(clips[change.clip]) / strikingRate(clips[settings.clip]);
        Object.assign(settings, { time: 0, rate: settings.rate * usualRate });
        viewer.framing = frameClip(stage, change.clip);
    }
    Object.assign(settings, change);
    if (change.swarm !== undefined)
        Object.assign(settings, { split: !change.swarm && clips[settings.clip].blur.length > 0 });
    if (["clip", "swarm", "plant", "grove"].some((key) => key in change)) resetCamera(viewer);
    if (!isAvailable(stage.bake, settings.tier, settings) || wind) settings.tier = "auto";
    if (!isAvailable(stage.bake, settings.show, settings)) settings.show = "colour";
    if (!wind) settings.time = Math.min(settings.time, clips[settings.clip].duration);
}

/**
 * Time moves in whole frames of the chosen rate, which is what makes a sharp wing strobe.
 * @param {Viewer} viewer
 * @param {number} elapsed Seconds.
 * @returns {boolean} Whether there is a new frame.
 */
export function advance(viewer, elapsed) {
    const { settings } = viewer;
    if (!settings.playing) return false;
    viewer.owed += Math.min(elapsed, 0.25);
    const step = Math.round(viewer.owed * settings.fps) / settings.fps;
    const { clips, wind } = viewer.stage.bake.manifest;
    const clip = clips[settings.clip];
    viewer.owed -= step;
    viewer.clock += step;
    // The wind never repeats.
    if (wind) settings.time += step;
    else settings.time = (settings.time + step * speedOf(clip, settings)) % clip.duration || 0;
    return step > 0;
}

/**
 * @param {Viewer} viewer
 * @returns {Shot[]} One a pane.
 */
export function shotsOf({ stage: { bake }, settings, framing, grove, camera, clock }) {
    const { clips } = bake.manifest;
    const { tier, show, lod, bounds, swarm } = settings;
    /** @type {Shot} */
    const shot = {
        flyers: swarm ? swarmFlyers(clips, settings, framing.radius, clock) : [loneFlyer(clips, settings)],
        clock: swarm ? clock : 0,
        shutter: settings.shutter / 360 / settings.fps,
        topSpeed: bake.scene.topSpeeds[settings.clip][show === "flow" ? "flow" : "velocity"],
        radius: framing.radius * (swarm ? swarmSpread : 1),
        seconds: settings.time,
        weather: settings,
        flight: settings.flight,
        ...{ tier, show, lod, bounds, camera },
    };
    if (settings.grove)
        return [{ ...shot, grove, flyers: grove.beds.flatMap((bed) => bed.flyers), radius: grove.radius, lod: 0 }];
    const blurs = show === "colour" || show === "overdraw";
    return settings.split && blurs ? [{ ...shot, tier: "sharp" }, shot] : [shot];
}
