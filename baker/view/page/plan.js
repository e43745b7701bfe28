// Sorts a shot's flyers into tiers: one list of instances for each draw.

import { chooseTiers, pixelsPerMetreAt } from "#shaders/wingbeat_webgl.js";
import { focalLength } from "#view/camera.js";
import { clamp, distance } from "#view/vector.js";

/** @import { Stage } from "#view/stage.js" */
/** @import { Clip, Flyer, Shot } from "#view/types.d.ts" */
/** @typedef {ReturnType<typeof planShot>} Plan */

/** In a mask of meshes, bit 0 is the body, and the clip's parts follow. */
export const wholeModel = 0xffffff;

/**
 * The attributes of instance.glsl.
 * @param {Flyer} flyer
 * @param {number} subject A mask of meshes, or for a blur the part's number.
 * @param {number} blur The weight of the volume or the cards.
 * @param {number} copy
 * @param {number} copies 0 for the sharp mesh.
 */
export function instanceOf(flyer, subject, blur = 0, copy = 0, copies = 0) {
    const { position, heading, clip, phase, speed, scale = 1 } = flyer;
    return [...position, heading, clip, phase, speed, scale, subject, blur, copy, copies];
}

/** @type {(instance: number[]) => number} */
export const clipOf = (instance) => instance[4];

/** @type {(instance: number[]) => number} */
export const subjectOf = (instance) => instance[8];

/** @type {(instance: number[]) => number} */
export const copyOf = (instance) => instance[10];

/**
 * To the nearest point of the clip's bounds.
 * @param {Shot} shot
 * @param {Flyer} flyer
 * @param {Clip} clip
 */
function rangeTo({ camera }, { position, heading }, { bounds }) {
    const [x, y, z] = camera.eye.map((value, axis) => value - position[axis]);
    const [cosine, sine] = [Math.cos(heading), Math.sin(heading)];
    const eye = [cosine * x - sine * z, y, sine * x + cosine * z];
    return distance(
        eye,
        eye.map((value, axis) => clamp(value, bounds.min[axis], bounds.max[axis])),
    );
}

/**
 * @param {Stage} stage
 * @param {Shot} shot
 * @param {number} pixels On the picture's shorter side.
 */
export function planShot({ bake, parts }, shot, pixels) {
    const { clips } = bake.manifest;
    const blurs = shot.show === "colour" || shot.show === "overdraw";
    const tier = shot.tier === "reference" || !blurs ? "sharp" : shot.tier;
    /** @type {Record<"sharp" | "smear" | "blur" | "bounds", number[][]>} */
    const plan = { sharp: [], smear: [], blur: [], bounds: [] };

    // A grove has no tiers, and meadow.js lists its plants.
    const ranged = (shot.grove ? [] : shot.flyers).map((flyer) => ({
        flyer,
        range: rangeTo(shot, flyer, clips[flyer.clip]),
    }));
    for (const { flyer, range } of ranged.sort((a, b) => a.range - b.range)) {
        let sharp = wholeModel;
        clips[flyer.clip].blur.forEach((part, place) => {
            const { copies, blur } = chooseTiers(
                tier,
                part,
                shot.shutter * flyer.speed,
                pixelsPerMetreAt((pixels * focalLength) / 2, range),
            );
            if (shot.bounds && part.volume) plan.bounds.push(instanceOf(flyer, parts.indexOf(part)));
            if (copies === 1 && blur === 0) return;
            sharp &= ~(2 << place);
            for (let copy = 0; copy < copies; ++copy)
                plan.smear.push(instanceOf(flyer, 2 << place, blur, copy, copies));
            if (blur > 0) plan.blur.push(instanceOf(flyer, parts.indexOf(part), blur));
        });
        plan.sharp.push(instanceOf(flyer, sharp));
        if (shot.bounds) plan.bounds.push(instanceOf(flyer, -1));
    }
    // What is opaque goes nearest first, and what blends goes farthest first.
    plan.blur.reverse();
    return { ...plan, referenceSteps: shot.tier === "reference" && blurs && shot.shutter > 0 ? 8 : 0 };
}
