// Where an instance is in its clip, for what cannot wait for the shaders: tiers, sockets and events.

/** @import { Clip } from "./wingbeat_manifest.d.ts" */
/** @typedef {{ clip: number, mode: number, speed: number, phase: number, start: number }} Player */

/** In the order of WbPlayer's modes. */
export const modes = ["loop", "once", "ping-pong"];

/** @type {(player: Player, clip: Clip, time: number) => number} In lengths of the clip, neither wrapped nor held. */
const progressOf = ({ speed, phase, start }, { duration }, time) =>
    phase + (duration > 0 ? (Math.max(time - start, 0) * speed) / duration : 0);

/** @type {(value: number, span: number) => number} */
const wrapped = (value, span) => value - span * Math.floor(value / span);

/** @type {(player: Player, clip: Clip, time: number) => number} wb_play(). */
export function timeOf(player, clip, time) {
    const progress = progressOf(player, clip, time);
    const shares = [wrapped(progress, 1), Math.min(Math.max(progress, 0), 1), 1 - Math.abs(1 - wrapped(progress, 2))];
    return clip.duration * shares[player.mode];
}

/** @type {(player: Player, clip: Clip, time: number) => number} What wb_moving_shutter() takes. */
export function overrunOf(player, clip, time) {
    const progress = progressOf(player, clip, time);
    return modes[player.mode] === "once" ? clip.duration * Math.max(-progress, progress - 1) : 0;
}

/** @type {(player: Player, clip: Clip, time: number, speed: number) => Player} Goes on from the same pose. */
export function atSpeed(player, clip, time, speed) {
    const progress = progressOf(player, clip, time);
    // Two lengths are a whole ping-pong. More would cost the shader's floats their precision.
    const phase = modes[player.mode] === "once" ? Math.min(Math.max(progress, 0), 1) : wrapped(progress, 2);
    return { ...player, speed, phase, start: time };
}

/**
 * The event, if the player reached an end of its clip after `before`. Backward, the start is the end.
 * @type {(player: Player, clip: Clip, before: number, now: number) => "finished" | "loop" | undefined}
 */
export function endPassed(player, clip, before, now) {
    const [from, to] = [before, now]
        .map((time) => progressOf(player, clip, time))
        .map((progress) => (player.speed < 0 ? 1 - progress : progress));
    if (modes[player.mode] === "once") return from < 1 && to >= 1 ? "finished" : undefined;
    return Math.floor(to) > Math.floor(from) ? "loop" : undefined;
}
