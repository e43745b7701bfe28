// Moves the camera with a mouse, fingers or the keyboard.

import { axesOf, focalLength } from "#view/camera.js";
import { add, clamp, distance, scale, subtract } from "#view/vector.js";

/** @import { Camera } from "#view/types.d.ts" */

/**
 * @param {Camera} camera
 * @param {number} around Radians, as is `above`.
 * @param {number} above
 * @param {number} farther A factor.
 * @returns {Camera}
 */
function orbit({ eye, target }, around, above, farther) {
    const [x, y, z] = subtract(eye, target);
    const yaw = Math.atan2(x, z) + around;
    const pitch = clamp(Math.atan2(y, Math.hypot(x, z)) + above, -1.55, 1.55);
    const direction = [Math.sin(yaw) * Math.cos(pitch), Math.sin(pitch), Math.cos(yaw) * Math.cos(pitch)];
    return { eye: add(target, direction, clamp(farther * Math.hypot(x, y, z), 1e-4, 1e6)), target };
}

/**
 * @param {Camera} camera
 * @param {number} across A share of the picture's shorter side, as is `down`.
 * @param {number} down
 * @returns {Camera}
 */
function pan(camera, across, down) {
    const { right, up } = axesOf(camera);
    const move = scale(add(scale(right, -across), up, down), (2 * distance(camera.eye, camera.target)) / focalLength);
    return { eye: add(camera.eye, move), target: add(camera.target, move) };
}

/** @type {Record<string, [number, number, number] | undefined>} */
const keys = {
    ArrowLeft: [0.1, 0, 1],
    ArrowRight: [-0.1, 0, 1],
    ArrowUp: [0, -0.1, 1],
    ArrowDown: [0, 0.1, 1],
    "+": [0, 0, 0.9],
    "-": [0, 0, 1.1],
};

/**
 * @param {HTMLElement} surface
 * @param {(change: (camera: Camera) => Camera) => void} apply
 */
export function listenForOrbit(surface, apply) {
    /** @type {Camera | undefined} From before the drag. */
    let start;
    /** @type {typeof apply} */
    const move = (change) => apply((camera) => ((start ??= camera), change(camera)));
    /** @type {Map<number, PointerEvent>} */
    const pointers = new Map();
    /** @type {(a: PointerEvent, b: PointerEvent) => number} */
    const apart = (a, b) => Math.max(Math.hypot(a.x - b.x, a.y - b.y), 1);

    surface.addEventListener("pointerdown", (event) => {
        start = undefined;
        surface.setPointerCapture(event.pointerId);
        pointers.set(event.pointerId, event);
    });
    // A swipe has moved a little by the time that the browser takes it for scrolling.
    surface.addEventListener("pointercancel", () => apply((camera) => start ?? camera));
    surface.addEventListener("lostpointercapture", (event) => pointers.delete(event.pointerId));
    surface.addEventListener("pointermove", (event) => {
        const before = pointers.get(event.pointerId);
        if (!before) return;
        pointers.set(event.pointerId, event);
        const side = Math.min(surface.clientWidth, surface.clientHeight);
        const [across, down] = [(event.x - before.x) / side, (event.y - before.y) / side];
        const other = [...pointers.values()].find((pointer) => pointer !== event);
        if (other)
            move((camera) =>
                orbit(pan(camera, across / 2, down / 2), 0, 0, apart(before, other) / apart(event, other)),
            );
        else if (event.shiftKey || event.buttons > 1) move((camera) => pan(camera, across, down));
        else move((camera) => orbit(camera, -4 * across, 4 * down, 1));
    });
    surface.addEventListener("contextmenu", (event) => event.preventDefault());
    surface.addEventListener(
        "wheel",
        (event) => {
            event.preventDefault();
            move((camera) => orbit(camera, 0, 0, Math.exp(clamp(event.deltaY, -150, 150) / 700)));
        },
        { passive: false },
    );
    surface.addEventListener("keydown", (event) => {
        const step = keys[event.key];
        if (!step || event.ctrlKey || event.metaKey) return;
        event.preventDefault();
        move((camera) => orbit(camera, ...step));
    });
}
