// What any WebGL host needs beside the shaders: their includes, their clock, and the choice of tiers.

/** @import { BlurPart } from "./wingbeat_manifest.d.ts" */
/** @typedef {"auto" | "auto-cards" | "sharp" | "smear" | "volume" | "cards"} Tier */

/** In the order of WB_ENCODING's values. */
export const encodings = ["dense", "basis", "bone", "pivots", "colours"];

/** WB_MOST_COPIES. */
export const mostCopies = 7;

/**
 * Replaces each `#include "file"` by that file, the first time that it is named.
 * @param {string} source
 * @param {Record<string, string>} files
 * @param {Set<string>} included
 * @returns {string}
 */
export function resolveIncludes(source, files, included = new Set()) {
    return source.replace(/^#include "(.+)"/gm, (_, name) =>
        included.has(name) ? "" : resolveIncludes(files[name], files, included.add(name)),
    );
}

/**
 * The clock that wb_play() takes: whole seconds, and the rest.
 * @param {number} seconds
 */
export function splitClock(seconds) {
    return [Math.floor(seconds), seconds - Math.floor(seconds)];
}

/**
 * @param {number} from
 * @param {number} to
 * @param {number} value
 */
function ramp(from, to, value) {
    const share = Math.min(Math.max((value - from) / (to - from), 0), 1) || 0;
    return share * share * (3 - 2 * share);
}

/**
 * wb_moving_shutter().
 * @param {number} shutter
 * @param {number} overrun
 */
export function movingShutter(shutter, overrun) {
    return Math.max(overrun > 0 ? shutter - 2 * overrun : shutter, 0);
}

/**
 * wb_pixels_per_metre().
 * @param {number} zoom
 * @param {number} range
 */
export function pixelsPerMetreAt(zoom, range) {
    return zoom / Math.max(range, 0.001);
}

/**
 * @param {string} tier
 * @param {BlurPart} [part] One with only a volume, or only cards, draws that for either.
 */
export function usesCards(tier, part) {
    if (part && !(part.volume && part.cards)) return !part.volume;
    return tier === "cards" || tier === "auto-cards";
}

/**
 * How many copies of a part's meshes to draw, and the weight of its volume or cards. The automatic tiers are
 * wb_tiers().
 * @param {Tier} tier
 * @param {BlurPart} part
 * @param {number} shutter Seconds of clip time.
 * @param {number} pixelsPerMetre
 */
export function chooseTiers(tier, part, shutter, pixelsPerMetre) {
    if (tier === "sharp") return { copies: 1, blur: 0 };
    if (tier === "smear") return { copies: mostCopies, blur: 0 };
    if (tier === "volume" || tier === "cards") return { copies: 0, blur: 1 };
    const handover = part[usesCards(tier, part) ? "cards" : "volume"]?.handover ?? 0;
    const travel = pixelsPerMetre * Math.min(part.speed * shutter, part.sweep);
    const blur = ramp(0.5 * handover, handover, shutter) * ramp(1, 3, travel);
    return { copies: blur >= 1 ? 0 : Math.min(1 + Math.floor(travel), mostCopies), blur };
}
