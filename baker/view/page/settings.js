// The settings' defaults, ranges and choices, and how the page's address overrides them.

import { clamp } from "#view/vector.js";

/** @import { Bake, Clip, Settings, Weather } from "#view/types.d.ts" */

/** sRGB at the middle and at the edge. Slate is the background of `wingbeat render`. */
export const backgrounds = /** @type {Record<string, number[][]>} */ (
    Object.fromEntries(
        Object.entries({ dusk: [0x1f2c3a, 0x0a0f16], slate: [0x1b242e, 0x1b242e], sky: [0xcfe3f2, 0x8db4d8] }).map(
            ([name, colours]) => [name, colours.map((rgb) => [16, 8, 0].map((shift) => ((rgb >> shift) & 255) / 255))],
        ),
    )
);

/** @type {Record<string, number[]>} */
export const ranges = {
    rate: [0.1, 200],
    speed: [0.05, 50],
    shutter: [0, 360],
    fps: [6, 120],
    time: [0, 3600],
    density: [1, 100],
    direction: [0, 360],
    strength: [0, 10],
    gustiness: [0, 1],
    gusts: [1, 100],
    disable: [2, 500],
    flight: [0, 20],
};

/** @type {Weather} */
export const usualWeather = { direction: 0, strength: 0.6, gustiness: 0.6, gusts: 10, disable: 500 };

/** @type {Record<string, string[]>} */
export const choices = {
    tier: ["auto", "sharp", "smear", "volume", "cards", "reference", "auto-cards"],
    show: ["colour", "parts", "velocity", "flow", "normal", "overdraw", "gusts"],
    background: Object.keys(backgrounds),
};

/**
 * Whether the bake holds what a tier or a view needs, for the chosen clip.
 * @param {Bake} bake
 * @param {string} choice
 * @param {Settings} settings
 */
export function isAvailable({ manifest, scene }, choice, { clip }) {
    if (choice === "gusts") return Boolean(manifest.wind);
    if (choice === "velocity" || choice === "flow") return !manifest.wind && scene.topSpeeds[clip][choice] > 0;
    return manifest.clips[clip].blur.length > 0 || !["smear", "volume", "cards", "auto-cards"].includes(choice);
}

/**
 * A hummingbird's rate, which no common frame rate divides. A rotor passes its blades as often.
 * @param {Clip} clip
 */
export function strikingRate(clip) {
    return 53 / (clip.blur[0]?.repeats ?? 1);
}

/**
 * @param {Bake[]} bakes
 * @param {URLSearchParams} address
 * @returns {Settings}
 */
export function initialSettings(bakes, address) {
    /** @type {(key: string, count: number, otherwise: number) => number} */
    const index = (key, count, otherwise) => clamp(parseInt(address.get(key) ?? `${otherwise}`) || 0, 0, count - 1);
    const plant = index("plant", bakes.length, 0);
    const { clips, lods } = bakes[plant].manifest;
    const clip = index(
        "clip",
        clips.length,
        clips.findIndex((each) => each.blur.length > 0),
    );
    /** @type {Settings} */
    const defaults = {
        clip,
        time: 0,
        playing: !matchMedia("(prefers-reduced-motion: reduce)").matches,
        rate: strikingRate(clips[clip]),
        speed: 1,
        shutter: 360,
        fps: 60,
        tier: "auto",
        show: "colour",
        lod: index("lod", lods.length + 1, 0),
        split: clips[clip].blur.length > 0,
        swarm: false,
        bounds: false,
        background: bakes[0].manifest.wind ? "sky" : "dusk",
        plant,
        grove: bakes.length > 1,
        density: 100,
        ...usualWeather,
        flight: 0,
    };
    const given = Object.entries(defaults).map(([key, value]) => {
        const text = address.get(key);
        if (text === null) return [key, value];
        if (typeof value === "boolean") return [key, text !== "0"];
        if (key in ranges && Number.isFinite(Number(text)))
            return [key, clamp(Number(text), ranges[key][0], ranges[key][1])];
        return [key, choices[key]?.includes(text) ? text : value];
    });
    return Object.fromEntries(given);
}
