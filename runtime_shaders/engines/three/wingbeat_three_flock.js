// A flock under either renderer: what each instance plays, and which batches draw it.

import { Box3, Group, MathUtils, Matrix3, Matrix4, Sphere, Vector2, Vector3 } from "three";
import { createBatches } from "./wingbeat_three_batches.js";
import { atSpeed, endPassed, modes, overrunOf, timeOf } from "./wingbeat_three_player.js";
import { blendPoses, socketPose } from "./wingbeat_three_sockets.js";
import { chooseTiers, mostCopies, movingShutter, pixelsPerMetreAt, splitClock, usesCards } from "./wingbeat_webgl.js";

/** @import { Camera } from "three" */
/** @import { FlockEvents, FlockOptions, PlayOptions, Renderer, Tier } from "./wingbeat.d.ts" */
/** @import { Shading } from "./wingbeat_three_batches.js" */
/** @import { Bake } from "./wingbeat_three_load.js" */
/** @import { Player } from "./wingbeat_three_player.js" */
/** @typedef {{ start: number, seconds: number }} Fade */
/** @typedef {{ place?: Vector3, velocity: Vector3 }} Trail In the world, as of the last update. */
/**
 * @typedef {{ matrix: Matrix4, player: Player, leaving: Player, fade: Fade, speed: number, trail: Trail }} Flyer
 *     Its `speed` is the one to go back to from a beat rate.
 */

/** Seconds over which the velocity that ribbons trail is smoothed. */
const trailSmoothing = 0.25;

/** @type {(fade: Fade, time: number) => number} Of the clip that is fading in. */
const shareOf = ({ start, seconds }, time) => (seconds > 0 ? MathUtils.smoothstep(time - start, 0, seconds) : 1);

export class Wind {
    direction = new Vector3(1, 0, 0);
    strength = 0.6;
    gustiness = 0.6;
    gustSize = 10;
    gustSpeed = 5;
}

/**
 * wingbeat.d.ts describes its members.
 * @extends {Group<FlockEvents>}
 */
export class BaseFlock extends Group {
    /** @type {Tier} */
    tier;
    shutter = 1 / 120;
    jitter = 0.5;
    smoothSmear = true;
    /** @type {Wind} */
    wind;
    disableDistance = 0;
    lodPixels = 1;

    #manifest;
    #sockets;
    /** The batches of each LOD, from the finest, which has the volumes and the cards. */
    #levels;
    #uniforms;
    #shading;
    /** @type {Flyer[]} */
    #flyers;
    /** @type {number | undefined} Of the last update. */
    #time;

    /**
     * @param {Bake} bake
     * @param {Shading} shading
     * @param {FlockOptions} options
     */
    constructor(bake, shading, { count = 1, depth, wind = new Wind(), material = (copy) => copy } = {}) {
        super();
        this.wind = wind;
        this.tier = depth ? "auto" : "auto-cards";
        this.#manifest = bake.manifest;
        this.#sockets = bake.sockets;
        this.#shading = shading;
        this.#uniforms = {
            wbShutter: { value: 0 },
            wbJitter: { value: 0.5 },
            wbResolved: { value: true },
            wbSceneDepth: { value: depth },
            wbUnproject: { value: new Matrix4() },
            wbClock: { value: [0, 0] },
            wbWind: { value: {} },
            wbEye: { value: new Vector3() },
            wbDisableDistance: { value: 0 },
        };
        const bare = bake.parts.map((list) => list.map((part) => ({ ...part, volume: null, cardGeometry: undefined })));
        this.#levels = [{ error: 0 }, ...bake.lods.map((lod) => ({ ...lod, parts: bare }))].map((level) => ({
            error: level.error,
            ...createBatches({ ...bake, ...level }, count, material, this.#uniforms, shading),
        }));
        this.add(...this.#allBatches());
        const player = { clip: 0, mode: modes.indexOf("loop"), speed: 1, phase: 0, start: 0 };
        this.#flyers = Array.from({ length: count }, () => ({
            matrix: new Matrix4(),
            player,
            leaving: player,
            fade: { start: 0, seconds: 0 },
            speed: 1,
            trail: { velocity: new Vector3() },
        }));
    }

    /**
     * @param {number} index
     * @param {Matrix4} matrix
     */
    setMatrixAt(index, matrix) {
        this.#flyers[index].matrix.copy(matrix);
    }

    /**
     * @param {number} index
     * @param {string | number} name
     * @param {PlayOptions} options
     */
    play(index, name, { speed = 1, beatRate, phase = 0, mode = "loop", fade = 0 } = {}) {
        const { clips } = this.#manifest;
        const clip = typeof name === "number" ? name : clips.findIndex((each) => each.name === name);
        if (!clips[clip])
            throw new Error(
                `Wingbeat: there is no clip ${name}. Use one of ${clips.map((each) => each.name).join(", ")}.`,
            );
        if (!modes.includes(mode))
            throw new Error(`Wingbeat: there is no mode ${mode}. Use one of ${modes.join(", ")}.`);
        const [flyer, start, [part]] = [this.#flyers[index], this.#time ?? 0, clips[clip].blur];
        const pace = beatRate !== undefined && part ? beatRate * part.period : speed;
        const player = { clip, mode: modes.indexOf(mode), speed: pace, phase, start };
        Object.assign(flyer, { player, leaving: flyer.player, fade: { start, seconds: fade }, speed });
    }

    /**
     * @param {number} index
     * @param {number} rate
     */
    setBeatRateAt(index, rate) {
        const flyer = this.#flyers[index];
        const clip = this.#manifest.clips[flyer.player.clip];
        const speed = rate === 0 ? flyer.speed : rate * (clip.blur[0] ?? clip).period;
        flyer.player = atSpeed(flyer.player, clip, this.#time ?? 0, speed);
    }

    /**
     * @param {number} index
     * @param {string} name
     * @param {Matrix4} target
     */
    getSocketAt(index, name, target) {
        const { matrix, player, leaving, fade } = this.#flyers[index];
        const time = this.#time ?? 0;
        const [from, to] = [leaving, player].map((each) => {
            const clip = this.#manifest.clips[each.clip];
            const socket = this.#sockets[each.clip].find(({ numbers }) => numbers.name === name);
            if (!socket) throw new Error(`Wingbeat: there is no socket ${name}. Bake it with --socket ${name}.`);
            return socketPose(socket, clip.duration, timeOf(each, clip, time));
        });
        return blendPoses(from, to, shareOf(fade, time), target).premultiply(matrix);
    }

    /**
     * @param {number} time
     * @param {Camera} camera
     * @param {Renderer} renderer
     */
    update(time, camera, renderer) {
        const hasVolume = this.#levels[0].parts.flat().some((part) => part.volume);
        if ((this.tier === "auto" || this.tier === "volume") && hasVolume && !this.#uniforms.wbSceneDepth.value)
            throw new Error(`Wingbeat: the tier ${this.tier} needs the scene's depth. Give the Flock a depth.`);
        const elapsed = time - (this.#time ?? time);
        this.#time = time;
        if (elapsed > 0) this.#announceEnds(time - elapsed, time);
        this.#uniforms.wbClock.value = splitClock(time);
        this.#uniforms.wbShutter.value = this.shutter;
        this.#uniforms.wbJitter.value = this.jitter;
        // A headset's frame cannot be copied.
        this.#uniforms.wbResolved.value = this.smoothSmear && !renderer.xr.isPresenting;
        this.#uniforms.wbUnproject.value = camera.projectionMatrixInverse;
        this.updateWorldMatrix(true, false);
        camera.updateWorldMatrix(true, false);
        if (this.#manifest.wind) this.#blow(camera);
        if (this.#manifest.ribbons) for (const flyer of this.#flyers) this.#follow(flyer, elapsed);

        const toView = camera.matrixWorld.clone().invert().multiply(this.matrixWorld);
        const lens = camera.projectionMatrix.elements;
        const pixelsPerUnit = (lens[5] * renderer.getDrawingBufferSize(new Vector2()).y) / 2;
        const [placed, toModel, position, box] = [new Matrix4(), new Matrix4(), new Vector3(), new Box3()];
        const seen = this.#flyers.map((flyer) => {
            const range = position.setFromMatrixPosition(placed.multiplyMatrices(toView, flyer.matrix)).length();
            const { min, max } = this.#manifest.clips[flyer.player.clip].bounds;
            box.min.fromArray(min);
            box.max.fromArray(max);
            const nearest = box.clampPoint(position.setFromMatrixPosition(toModel.copy(placed).invert()), position);
            const orthographic = lens[11] === 0;
            const toBounds = orthographic ? 1 : nearest.applyMatrix4(placed).length();
            const pixelsPerMetre = pixelsPerMetreAt(pixelsPerUnit * placed.getMaxScaleOnAxis(), toBounds);
            return { flyer, range, pixelsPerMetre };
        });

        const batches = this.#allBatches();
        for (const batch of batches) batch.listed = 0;
        // Blurs blend, so the farthest goes first.
        for (const { flyer, pixelsPerMetre } of seen.sort((a, b) => b.range - a.range))
            this.#list(flyer, time, pixelsPerMetre);
        for (const batch of batches) batch.upload();

        const parts = this.#levels.flatMap((level) => level.parts.flat());
        const solid = this.#levels.flatMap(({ sharp }) => sharp.filter((_, mesh) => !this.#isRibbon(mesh)));
        for (const batch of [...solid, ...parts.flatMap((part) => part.shadow)]) batch.castShadow = this.castShadow;
        for (const batch of [...solid, ...parts.flatMap((part) => part.smear)])
            batch.receiveShadow = this.receiveShadow;
    }

    dispose() {
        this.#shading.dispose();
        for (const batch of this.#allBatches()) {
            for (const material of [batch.material, batch.customDepthMaterial, batch.customDistanceMaterial])
                material?.dispose();
            batch.geometry.dispose();
            batch.dispose();
        }
    }

    /**
     * This comes before the instances are listed, so that a listener's play() shows in the same frame.
     * @param {number} before
     * @param {number} now
     */
    #announceEnds(before, now) {
        this.#flyers.forEach(({ player }, index) => {
            const clip = this.#manifest.clips[player.clip];
            const type = endPassed(player, clip, before, now);
            if (type) this.dispatchEvent({ type, index, clip: clip.name });
        });
    }

    /** @param {number} mesh */
    #isRibbon(mesh) {
        return this.#manifest.ribbons?.meshes.includes(mesh);
    }

    /**
     * Gives the shaders the wind, and three bounds that hold every plant in the strongest one.
     * @param {Camera} camera
     */
    #blow(camera) {
        const { direction, strength, gustiness, gustSize, gustSpeed } = this.wind;
        const gusts = { gustiness, gust_size: Math.max(gustSize, 1e-3), gust_speed: gustSpeed };
        this.#uniforms.wbWind.value = { direction: direction.clone().normalize(), strength, ...gusts };
        this.#uniforms.wbEye.value.setFromMatrixPosition(camera.matrixWorld);
        this.#uniforms.wbDisableDistance.value = this.disableDistance;

        const corners = this.#manifest.clips.flatMap(({ bounds }) => [...bounds.min, ...bounds.max]);
        const plant = new Box3().setFromArray(corners).getBoundingSphere(new Sphere());
        const [all, one] = [new Sphere(), new Sphere()];
        for (const { matrix } of this.#flyers) all.union(one.copy(plant).applyMatrix4(matrix));
        for (const batch of this.#levels.flatMap(({ sharp }) => sharp))
            Object.assign(batch, { boundingSphere: all, frustumCulled: true });
    }

    /**
     * Measures an instance's velocity from how far it has come.
     * @param {Flyer} flyer
     * @param {number} elapsed Seconds since the last update.
     */
    #follow({ matrix, trail }, elapsed) {
        const place = new Vector3().setFromMatrixPosition(matrix).applyMatrix4(this.matrixWorld);
        if (trail.place && elapsed > 0) {
            const velocity = place.clone().sub(trail.place).divideScalar(elapsed);
            trail.velocity.lerp(velocity, 1 - Math.exp(-elapsed / trailSmoothing));
        }
        trail.place = place;
    }

    #allBatches() {
        const ofParts = this.#levels
            .flatMap(({ parts }) => parts.flat())
            .flatMap((part) => [...part.smear, ...part.resolve, ...part.shadow, part.volume, part.cards]);
        return [...this.#levels.flatMap(({ sharp }) => sharp), ...ofParts.filter((batch) => batch !== null)];
    }

    /**
     * Seconds of clip time that the shutter sees. A clip that has played once stands still.
     * @param {Player} player
     * @param {number} time
     */
    #shutterOf(player, time) {
        const overrun = overrunOf(player, this.#manifest.clips[player.clip], time);
        return movingShutter(this.shutter * Math.abs(player.speed), overrun);
    }

    /**
     * Adds a flyer to the batches that draw it. In a crossfade each clip brings its share of its own blur, and the
     * meshes show for the rest of the time.
     * @param {Flyer} flyer
     * @param {number} time
     * @param {number} pixelsPerMetre
     */
    #list({ matrix, player, leaving, fade, trail }, time, pixelsPerMetre) {
        const share = shareOf(fade, time);
        const level = this.#levels.findLast(({ error }) => error * pixelsPerMetre < this.lodPixels) ?? this.#levels[0];
        /** @type {(lead: Player, other: Player, weight: number) => number[]} The attributes, up to the tier. */
        const playing = (lead, other, weight) => [
            ...[lead, other].flatMap(({ clip, mode, speed, phase }) => [clip, mode, speed, phase]),
            ...[lead, other].flatMap(({ start }) => splitClock(Math.max(time - start, 0))),
            1 - weight,
        ];
        const layers = [
            { lead: player, weight: share, numbers: playing(player, leaving, share) },
            ...(share < 1 ? [{ lead: leaving, weight: 1 - share, numbers: playing(leaving, player, 1 - share) }] : []),
        ].sort((a, b) => b.weight - a.weight);

        const blurred = layers.flatMap(({ lead, weight, numbers }) =>
            level.parts[lead.clip].flatMap((part, place) => {
                const { copies, blur } = chooseTiers(
                    this.tier,
                    part.numbers,
                    this.#shutterOf(lead, time),
                    pixelsPerMetre,
                );
                const baked = this.#levels[0].parts[lead.clip][place];
                return copies === 1 && blur === 0 ? [] : { part, baked, numbers, copies, blur: blur * weight };
            }),
        );
        for (const { baked, numbers, blur } of blurred)
            if (blur > 0)
                baked[usesCards(this.tier, baked.numbers) ? "cards" : "volume"]?.list(matrix, [...numbers, blur, 0, 0]);

        level.sharp.forEach((sharp, mesh) => {
            if (this.#isRibbon(mesh)) {
                const toModel = new Matrix3().setFromMatrix4(this.matrixWorld.clone().multiply(matrix)).invert();
                return sharp.list(matrix, [...layers[0].numbers, ...trail.velocity.clone().applyMatrix3(toModel)]);
            }
            const owners = blurred.filter(({ part }) => part.numbers.meshes.includes(mesh));
            if (owners.length === 0) return sharp.list(matrix, [...layers[0].numbers, 0, 0, 0]);
            const { part, numbers } = owners[0];
            const place = part.numbers.meshes.indexOf(mesh);
            const blur = owners.reduce((sum, owner) => sum + owner.blur, 0);
            const copies = blur < 0.999 ? owners[0].copies || mostCopies : 0;
            for (const batches of this.#uniforms.wbResolved.value ? [part.smear, part.resolve] : [part.smear])
                for (let copy = 0; copy < copies; ++copy) batches[place].list(matrix, [...numbers, blur, copy, copies]);
            for (let copy = 0; this.castShadow && copy < mostCopies; ++copy)
                part.shadow[place].list(matrix, [...numbers, 0, copy, mostCopies]);
        });
    }
}
