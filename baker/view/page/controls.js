// The panel's controls, for each kind of bake.

import { byId, countOf, figure, lengthOf } from "#view/dom.js";
import { swarmSize } from "#view/flock.js";
import { choices, isAvailable, ranges } from "#view/settings.js";
import { clamp } from "#view/vector.js";
import { buttons, menu, onlyWhile, slider, toggle, typedNumber } from "#view/widgets.js";

/** @import { Bake, Settings } from "#view/types.d.ts" */
/** @import { Change, Control, Test } from "#view/widgets.js" */
/** @typedef {Record<"modes" | "motion" | "drawing", Control[]>} Groups By the element that holds them. */

/**
 * @param {Bake} bake
 * @param {Change} change
 */
function clipMenu({ manifest }, change) {
    return menu(
        change,
        "clip",
        "Clip",
        manifest.clips.map((clip) => clip.name),
    );
}

/**
 * None, for a bake with no LODs.
 * @param {Bake} bake
 * @param {Change} change
 */
function lodMenus({ manifest: { lods } }, change) {
    const levels = ["Full", ...lods.map((lod) => `${countOf(lod.triangles, "triangle")}, ${lengthOf(lod.error)} off`)];
    return lods.length > 0 ? [menu(change, "lod", "LOD", levels)] : [];
}

/**
 * @param {Bake} bake
 * @param {Change} change
 * @returns {Groups}
 */
function clipControls(bake, change) {
    const { clips, ribbons } = bake.manifest;
    /** @type {Test} */
    const beats = ({ clip }) => clips[clip].blur.length > 0;
    /** @type {(control: Control) => Control} */
    const ofBlur = (control) => onlyWhile((settings) => !ribbons || beats(settings), control);
    /** @type {(choice: string, settings: Settings) => boolean} */
    const available = (choice, settings) => isAvailable(bake, choice, settings);
    /** @type {(settings: Settings) => string} */
    const rateText = ({ clip }) => `${clips[clip].blur[0]?.spins ? "turns" : "beats"}/s`;
    /** @type {(settings: Settings) => string} */
    const shutterText = ({ shutter, fps }) => `°${shutter ? ` · 1/${Math.round((360 * fps) / shutter)} s` : ""}`;
    const shows = ribbons ? ["colour", "normal", "overdraw"] : choices.show.filter((show) => show !== "gusts");
    return {
        modes: [
            ofBlur(toggle(change, "split", "Split")),
            toggle(change, "swarm", `Swarm of ${figure(swarmSize)}`),
            toggle(change, "bounds", "Bounds"),
        ],
        motion: [
            clipMenu(bake, change),
            onlyWhile(beats, slider(change, "rate", "Beat rate", rateText)),
            onlyWhile(
                (settings) => !beats(settings),
                slider(change, "speed", "Speed", () => "×"),
            ),
            ...(ribbons ? [slider(change, "flight", "Flight speed", () => "m/s")] : []),
            ofBlur(slider(change, "shutter", "Shutter", shutterText)),
            ofBlur(slider(change, "fps", "Frame rate", () => "fps")),
        ],
        drawing: [
            ofBlur(buttons(change, "tier", "Tier", available)),
            buttons(change, "show", "Show", available, shows),
            buttons(change, "background", "Background"),
            ...lodMenus(bake, change),
        ],
    };
}

/**
 * @param {Bake[]} bakes
 * @param {Change} change
 * @returns {Groups}
 */
function windControls(bakes, change) {
    const strongest = Math.max(...bakes.map(({ manifest }) => manifest.wind?.strongest ?? 0));
    const [bake, ...others] = bakes;
    /** @type {(control: Control) => Control} */
    const alone = (control) => onlyWhile(({ grove }) => !grove, control);
    const ofOneBake = [...(bake.manifest.clips.length > 1 ? [clipMenu(bake, change)] : []), ...lodMenus(bake, change)];
    return {
        modes: [toggle(change, "grove", "Grove"), toggle(change, "bounds", "Bounds")],
        motion: [
            slider(change, "direction", "Direction", () => "°"),
            slider(change, "strength", "Strength", () => "", [0, strongest]),
            slider(change, "gustiness", "Gustiness", () => ""),
            slider(change, "gusts", "Gust size", () => "m"),
            slider(change, "disable", "Disable distance", () => "m"),
        ],
        drawing: [
            ...(others.length > 0
                ? [
                      menu(
                          change,
                          "plant",
                          "Plant",
                          bakes.map(({ scene }) => scene.name),
                      ),
                  ]
                : ofOneBake.map(alone)),
            onlyWhile(
                ({ grove }) => grove,
                slider(change, "density", "Density", () => "%"),
            ),
            buttons(change, "show", "Show", () => true, ["colour", "gusts", "normal", "overdraw"]),
            alone(buttons(change, "background", "Background")),
        ],
    };
}

/**
 * @param {Bake[]} bakes One, or several of wind.
 * @param {Change} change
 * @returns {(settings: Settings) => void} Shows the settings.
 */
export function createControls(bakes, change) {
    const groups = bakes[0].manifest.wind ? windControls(bakes, change) : clipControls(bakes[0], change);
    for (const [id, controls] of Object.entries(groups)) byId(id).append(...controls.map(({ node }) => node));
    return (settings) =>
        Object.values(groups)
            .flat()
            .forEach(({ show }) => show(settings));
}

/**
 * The play button and the scrubber.
 * @param {Bake} bake
 * @param {Change} change
 * @returns {(settings: Settings) => void} Shows the settings.
 */
export function createTransport({ manifest: { clips, wind } }, change) {
    const [play, scrub] = [byId("play"), /** @type {HTMLInputElement} */ (byId("time"))];
    play.addEventListener("click", () => change({ playing: play.ariaLabel === "Play" }));
    scrub.addEventListener("input", () => change({ time: scrub.valueAsNumber, playing: false }));
    const showTime = typedNumber(/** @type {HTMLInputElement} */ (byId("clock")), (time) =>
        change({ time: clamp(time, ranges.time[0], ranges.time[1]), playing: false }),
    );
    addEventListener("keydown", (event) => {
        if (event.key !== " " || (event.target !== document.body && event.target !== byId("canvas"))) return;
        event.preventDefault();
        play.click();
    });
    return ({ clip, time, playing }) => {
        play.ariaLabel = playing ? "Pause" : "Play";
        // The wind has no end, so its track grows a minute at a time.
        scrub.max = `${wind ? 60 * Math.max(Math.ceil(time / 60), 1) : clips[clip].duration}`;
        scrub.valueAsNumber = time;
        showTime(time.toFixed(3));
    };
}
