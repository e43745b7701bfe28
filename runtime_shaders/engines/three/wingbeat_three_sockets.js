// wb_socket() for the scene graph, which needs a bone's place before anything is drawn.

import { Quaternion, Vector3, Vector4 } from "three";

/** @import { Matrix4 } from "three" */
/** @import { Socket } from "./wingbeat_manifest.d.ts" */
/** @typedef {{ position: Vector3, rotation: Quaternion }} Pose */

/** @type {(half: number) => number} wb_codes(). */
const codeOf = (half) => (half & 0x7fff ? (half & 0x8000 ? -1 : 1) * ((half & 0x7fff) - 1023) : 0);

/**
 * wb_rows().
 * @param {Socket} socket
 * @param {number} at In frames.
 */
function rowsAt({ frames, blend }, at) {
    const frame = Math.min(Math.floor(at + (blend === "step" || blend === "jump" ? 0.001 : 0)), frames);
    if (blend === "step") return { first: frame, weights: [1] };
    if (blend === "cubic") {
        const first = Math.max(Math.min(frame - 1, frames - 3), 0);
        const [a, b, c, d] = [0, 1, 2, 3].map((row) => at - first - row);
        return { first, weights: [(-b * c * d) / 6, (a * c * d) / 2, (-a * b * d) / 2, (a * b * c) / 6] };
    }
    const first = blend === "jump" ? 2 * frame : frame;
    const share = Math.max(at - frame, 0);
    return { first, weights: frame === frames ? [1] : [1 - share, share] };
}

/**
 * @param {{ numbers: Socket, halves: Uint16Array }} socket
 * @param {number} duration The clip's.
 * @param {number} time Within it.
 * @returns {Pose}
 */
export function socketPose({ numbers, halves }, duration, time) {
    const { first, weights } = rowsAt(numbers, duration > 0 ? (time / duration) * numbers.frames : 0);
    const [whole, rest, turn] = [0, 1, 2].map((column) =>
        weights.reduce(
            (sum, weight, row) => {
                const at = 4 * (3 * (first + row) + column);
                return sum.addScaledVector(new Vector4(...Array.from(halves.subarray(at, at + 4), codeOf)), weight);
            },
            new Vector4(0, 0, 0, 0),
        ),
    );
    const position = new Vector3().copy(whole.addScaledVector(rest, 1 / 32768)).multiplyScalar(numbers.step);
    return { position, rotation: new Quaternion(...turn).normalize() };
}

/** @type {(from: Pose, to: Pose, share: number, target: Matrix4) => Matrix4} */
export function blendPoses(from, to, share, target) {
    const position = from.position.clone().lerp(to.position, share);
    return target.compose(position, from.rotation.clone().slerp(to.rotation, share), new Vector3(1, 1, 1));
}
