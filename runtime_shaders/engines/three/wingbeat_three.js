// Plays a bake in three.js's WebGLRenderer. Wingbeat's docs/three.md is its manual.
//
//     const flock = new Flock(await loadBake("out/"), { count: 100 });
//     flock.play(0, "hover", { beatRate: 53 });
//     scene.add(flock);
//     flock.update(seconds, camera, renderer); // Before each frame.

import { Box3, Group, MathUtils, Matrix3, Matrix4, Sphere, Vector2, Vector3 } from "three";
import { createBatches } from "./wingbeat_three_batches.js";
import { FrameCopy } from "./wingbeat_three_frame.js";
import { chooseTiers, mostCopies, movingShutter, pixelsPerMetreAt, splitClock, usesCards } from "./wingbeat_webgl.js";

export { SceneDepth } from "./wingbeat_three_depth.js";
export { disposeBake, loadBake } from "./wingbeat_three_load.js";

/** @import { Camera, Material, MeshStandardMaterial, Texture, WebGLRenderer } from "three" */
/** @import { Bake } from "./wingbeat_three_load.js" */
/** @import { Tier } from "./wingbeat_webgl.js" */
/** @typedef {{ clip: number, mode: number, speed: number, phase: number, start: number }} Player */
/** @typedef {{ matrix: Matrix4, player: Player, leaving: Player, fade: number, trail: Trail }} Flyer */
/** @typedef {{ place?: Vector3, velocity: Vector3 }} Trail In the world, as of the last update. */

/** In the order of WbPlayer's modes. */
const modes = ["loop", "once", "ping-pong"];

/** Seconds over which the velocity that ribbons trail is smoothed. */
const trailSmoothing = 0.25;

/** The weather, in the world's space. Give the same one to each Flock of a scene's plants. */
export class Wind {
    /** The way it blows. */
    direction = new Vector3(1, 0, 0);
    /** 0 is calm and 1 a storm. */
    strength = 0.6;
    /** The share of the strength that is lost between gusts. */
    gustiness = 0.6;
    /** From one gust to the next. */
    gustSize = 10;
    /** How far they travel in a second. */
    gustSpeed = 5;
}

/** Any number of instances of one bake. Each mesh takes one draw a tier, however many there are. */
export class Flock extends Group {
    /** @type {Tier} The volume, and so "auto", needs a `depth`. */
    tier;
    /** Seconds for which the camera's shutter is open. */
    shutter = 1 / 120;
    /** Vary it from 0 to 1 between frames that anti-aliasing averages, to melt the smear's copies together. */
    jitter = 0.5;
    /** Turn it off under temporal anti-aliasing, to save a copy of the frame and a second draw of the smear. */
    smoothSmear = true;
    /** @type {Wind} For a bake of wind. */
    wind;
    /** The distance from the camera by which the wind has faded out, or 0 for none. */
    disableDistance = 0;

    #manifest;
    #batches;
    #uniforms;
    #frame = new FrameCopy();
    /** @type {Flyer[]} */
    #flyers;
    /** @type {number | undefined} Of the last update. */
    #time;

    /**
     * @param {Bake} bake
     * @param {object} options
     * @param {number} [options.count] Of instances. Each starts at the origin, playing the first clip.
     * @param {Texture} [options.depth] The scene's depth, such as a SceneDepth's texture.
     * @param {Wind} [options.wind] The scene's, for a bake of wind.
     * @param {(material: MeshStandardMaterial) => Material} [options.material] Changes or replaces a fresh copy of
     *     one of the artist's materials. It must not return the same object twice.
     */
    constructor(bake, { count = 1, depth, wind = new Wind(), material = (copy) => copy } = {}) {
        super();
        this.wind = wind;
        this.tier = depth ? "auto" : "auto-cards";
        this.#manifest = bake.manifest;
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
        this.#batches = createBatches(bake, count, material, this.#uniforms, this.#frame);
        this.add(...this.#allBatches());
        const player = { clip: 0, mode: modes.indexOf("loop"), speed: 1, phase: 0, start: 0 };
        this.#flyers = Array.from({ length: count }, () => ({
            matrix: new Matrix4(),
            player,
            leaving: player,
            fade: 0,
            trail: { velocity: new Vector3() },
        }));
    }

    /**
     * @param {number} index
     * @param {Matrix4} matrix With the same scale along each axis.
     */
    setMatrixAt(index, matrix) {
        this.#flyers[index].matrix.copy(matrix);
    }

    /**
     * Starts a clip at the time of the last update.
     * @param {number} index
     * @param {string | number} name Or the clip's index.
     * @param {object} options
     * @param {number} [options.speed] Times the authored speed.
     * @param {number} [options.beatRate] Beats or turns a second. It replaces `speed` if anything in the clip beats.
     * @param {number} [options.phase] The share of the clip at which to start.
     * @param {"loop" | "once" | "ping-pong"} [options.mode]
     * @param {number} [options.fade] Seconds over which to crossfade from what was playing.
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
        if (beatRate !== undefined && clips[clip].blur.length > 0) speed = beatRate * clips[clip].blur[0].period;
        const flyer = this.#flyers[index];
        const player = { clip, mode: modes.indexOf(mode), speed, phase, start: this.#time ?? 0 };
        Object.assign(flyer, { player, leaving: flyer.player, fade });
    }

    /**
     * Moves to a time, and chooses each instance's tiers for this camera.
     * @param {number} time Seconds, from 0 up.
     * @param {Camera} camera
     * @param {WebGLRenderer} renderer
     */
    update(time, camera, renderer) {
        const hasVolume = this.#batches.parts.flat().some((part) => part.volume);
        if ((this.tier === "auto" || this.tier === "volume") && hasVolume && !this.#uniforms.wbSceneDepth.value)
            throw new Error(`Wingbeat: the tier ${this.tier} needs the scene's depth. Give the Flock a depth.`);
        const elapsed = time - (this.#time ?? time);
        this.#time = time;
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

        const parts = this.#batches.parts.flat();
        const solid = this.#batches.sharp.filter((_, mesh) => !this.#isRibbon(mesh));
        for (const batch of [...solid, ...parts.flatMap((part) => part.shadow)]) batch.castShadow = this.castShadow;
        for (const batch of [...solid, ...parts.flatMap((part) => part.smear)])
            batch.receiveShadow = this.receiveShadow;
    }

    /** Frees what the flock holds on the device. The bake stays usable. */
    dispose() {
        this.#frame.dispose();
        for (const batch of this.#allBatches()) {
            for (const material of [batch.material, batch.customDepthMaterial, batch.customDistanceMaterial].flat())
                material?.dispose();
            batch.geometry.dispose();
            batch.dispose();
        }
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
        for (const batch of this.#batches.sharp) Object.assign(batch, { boundingSphere: all, frustumCulled: true });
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
        const { sharp, parts } = this.#batches;
        const ofParts = parts
            .flat()
            .flatMap((part) => [...part.smear, ...part.resolve, ...part.shadow, part.volume, part.cards]);
        return [...sharp, ...ofParts.filter((batch) => batch !== null)];
    }

    /**
     * Seconds of clip time that the shutter sees. A clip that has played once stands still.
     * @param {Player} player
     * @param {number} time
     */
    #shutterOf({ clip, mode, speed, phase, start }, time) {
        const { duration } = this.#manifest.clips[clip];
        const played = phase * duration + (time - start) * speed;
        const overrun = modes[mode] === "once" ? Math.max(-played, played - duration) : 0;
        return movingShutter(this.shutter * Math.abs(speed), overrun);
    }

    /**
     * Adds a flyer to the batches that draw it. In a crossfade each clip brings its share of its own blur, and the
     * meshes show for the rest of the time.
     * @param {Flyer} flyer
     * @param {number} time
     * @param {number} pixelsPerMetre
     */
    #list({ matrix, player, leaving, fade, trail }, time, pixelsPerMetre) {
        const share = fade > 0 ? MathUtils.smoothstep(time - player.start, 0, fade) : 1;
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
            this.#batches.parts[lead.clip].flatMap((part) => {
                const { copies, blur } = chooseTiers(
                    this.tier,
                    part.numbers,
                    this.#shutterOf(lead, time),
                    pixelsPerMetre,
                );
                return copies === 1 && blur === 0 ? [] : { part, numbers, copies, blur: blur * weight };
            }),
        );
        for (const { part, numbers, blur } of blurred)
            if (blur > 0)
                part[usesCards(this.tier, part.numbers) ? "cards" : "volume"]?.list(matrix, [...numbers, blur, 0, 0]);

        this.#batches.sharp.forEach((sharp, mesh) => {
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
