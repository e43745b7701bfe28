// One InstancedMesh for each thing that can be drawn: a mesh, its smear, the smear's resolve, a volume or cards.

import {
    BackSide,
    BoxGeometry,
    BufferGeometry,
    CustomBlending,
    DoubleSide,
    DynamicDrawUsage,
    InstancedInterleavedBuffer,
    InstancedMesh,
    InterleavedBufferAttribute,
    MeshBasicMaterial,
    MeshLambertMaterial,
    NoBlending,
    OneFactor,
    Sphere,
    Vector3,
    ZeroFactor,
} from "three";
import { patchShading } from "./wingbeat_three_patches.js";
import { encodings, mostCopies } from "./wingbeat_webgl.js";

/** @import { IUniform, Material, Matrix4, MeshStandardMaterial } from "three" */
/** @import { Bake, Part } from "./wingbeat_three_load.js" */
/** @typedef {Record<string, IUniform>} Uniforms */
/** @typedef {"mesh" | "foliage" | "ribbons" | "resolve" | "blur"} Kind */
/**
 * @typedef {object} Shading What differs between the renderers. Each Flock has its own.
 * @property {(geometry: BufferGeometry) => BufferGeometry} copy
 * @property {(batch: Batch, kind: Kind, defines: string[], uniforms: Uniforms) => void} shade
 * @property {() => void} dispose
 */

/** In the order of WbInstance's fields. */
export const instanceAttributes = ["wbPlayer", "wbOtherPlayer", "wbClocks", "wbTier"];

/** Adds its colour to the scene, and leaves the alpha alone. */
function glowingMaterial() {
    return new MeshBasicMaterial({
        ...{ side: DoubleSide, forceSinglePass: true, transparent: true, depthWrite: false, fog: false },
        ...{ blending: CustomBlending, blendSrc: OneFactor, blendDst: OneFactor },
        ...{ blendSrcAlpha: ZeroFactor, blendDstAlpha: OneFactor },
    });
}

/**
 * Replaces the pixels that a material covers.
 * @param {Material & Partial<Pick<MeshStandardMaterial, "map" | "alphaMap">>} source
 */
function resolvingMaterial({ map = null, alphaMap = null, vertexColors, opacity, side, alphaTest, transparent }) {
    return new MeshBasicMaterial({
        ...{ map, alphaMap, vertexColors, opacity, side, alphaTest: Math.max(alphaTest, transparent ? 0.01 : 0) },
        ...{ transparent: true, blending: NoBlending, forceSinglePass: true, depthWrite: false },
        ...{ polygonOffset: true, polygonOffsetFactor: -1, polygonOffsetUnits: -4 },
    });
}

/**
 * Instances that are listed anew for each frame.
 * @extends {InstancedMesh<BufferGeometry, Material>}
 */
export class Batch extends InstancedMesh {
    /**
     * @param {BufferGeometry} source
     * @param {Material} material
     * @param {number} capacity
     */
    constructor(source, material, capacity) {
        super(new BufferGeometry().setIndex(source.index), material, capacity);
        this.listed = this.count = 0;
        this.numbers = new InstancedInterleavedBuffer(new Float32Array(16 * capacity), 16).setUsage(DynamicDrawUsage);
        this.instanceMatrix.setUsage(DynamicDrawUsage);
        Object.assign(this.geometry.attributes, source.attributes);
        instanceAttributes.forEach((name, index) =>
            this.geometry.setAttribute(name, new InterleavedBufferAttribute(this.numbers, 4, 4 * index)),
        );
        /** What each upload sends. Both have 16 numbers for an instance. */
        this.buffers = [this.numbers, this.instanceMatrix];
        // three's bounds know nothing of the animation.
        this.frustumCulled = false;
        this.boundingSphere = new Sphere(new Vector3(), 0);
    }

    /**
     * @param {Matrix4} matrix
     * @param {number[]} numbers Those of the instance attributes.
     */
    list(matrix, numbers) {
        this.setMatrixAt(this.listed, matrix);
        this.numbers.set(numbers, 16 * this.listed++);
    }

    upload() {
        this.count = this.listed;
        this.visible = this.listed > 0;
        for (const buffer of this.visible ? this.buffers : []) {
            buffer.clearUpdateRanges();
            buffer.addUpdateRange(0, 16 * this.listed);
            buffer.needsUpdate = true;
        }
    }
}

/** The smear that casts a blurred part's shadow. Cameras draw none of its instances. */
class ShadowBatch extends Batch {
    upload() {
        super.upload();
        this.count = 0;
    }

    onBeforeShadow() {
        this.count = this.listed;
    }

    onAfterShadow() {
        this.count = 0;
    }
}

/**
 * @param {Bake} bake
 * @param {number} count Of instances.
 * @param {(material: MeshStandardMaterial) => Material} adapt
 * @param {Uniforms} shared
 * @param {Shading} shading
 */
export function createBatches(bake, count, adapt, shared, shading = patchShading()) {
    const { manifest, meshes, pages, parts, ribbonPictures } = bake;
    // Copies, so that disposing of one flock leaves another's buffers alone.
    const geometries = meshes.map(({ geometry }) => shading.copy(geometry));

    /** @type {(...words: Parameters<Shading["shade"]>) => Batch} */
    const shaded = (batch, ...rest) => (shading.shade(batch, ...rest), batch);

    /** @type {(part: Part) => Uniforms} */
    const partUniforms = ({ numbers, anchor }) => ({
        wbAnchors: { value: anchor },
        wbPeriod: { value: numbers.period },
        wbRepeats: { value: numbers.repeats },
    });

    /** @type {(index: number, part?: Part) => { defines: string[], uniforms: Uniforms }} */
    const meshInputs = (index, part) => {
        const { table, animation } = pages[manifest.meshes[index].page];
        const defines = [`WB_ENCODING ${encodings.indexOf(manifest.encoding)}`, ...(part ? ["WB_SMEAR"] : [])];
        const uniforms = {
            ...shared,
            ...(part && partUniforms(part)),
            wbClips: { value: table },
            wbAnimation: { value: animation },
            wbFoliage: { value: manifest.wind?.parameters.flat() },
            wbRibbons: { value: manifest.ribbons?.parameters.flat() },
            wbPictures: { value: ribbonPictures },
        };
        return { defines, uniforms };
    };

    /** @type {(Class: typeof Batch, index: number, part?: Part) => Batch} */
    const meshBatch = (Class, index, part) => {
        const { defines, uniforms } = meshInputs(index, part);
        // A shadow map has no resolve. Its own filter smooths the dither.
        if (Class === ShadowBatch) uniforms.wbResolved = { value: false };
        if (manifest.ribbons?.meshes.includes(index))
            return shaded(
                new Class(geometries[index], glowingMaterial(), count),
                "ribbons",
                [...defines, "WB_RIBBONS"],
                uniforms,
            );
        if (manifest.wind) defines.push(manifest.encoding === "colours" ? "WB_IN_COLOURS" : "WB_IN_WIND");
        const material = adapt(meshes[index].material.clone());
        if (part) material.shadowSide = DoubleSide;
        const batch = new Class(geometries[index], material, part ? count * mostCopies : count);
        return shaded(batch, manifest.wind ? "foliage" : "mesh", defines, uniforms);
    };

    /** @type {(index: number, part: Part, smear: Batch) => Batch} */
    const resolveBatch = (index, part, smear) => {
        const { defines, uniforms } = meshInputs(index, part);
        const batch = new Batch(geometries[index], resolvingMaterial(smear.material), count * mostCopies);
        // After a blended smear, and after the cards, which the copies' depths cut into the same pattern.
        batch.renderOrder = 1;
        return shaded(batch, "resolve", [...defines, "WB_RESOLVE"], uniforms);
    };

    /** @type {(part: Part, geometry: BufferGeometry, material: Material, define: string, own: Uniforms) => Batch} */
    const blurBatch = (part, geometry, material, define, own) => {
        const uniforms = { ...shared, ...partUniforms(part), ...own, wbClips: { value: pages[0].table } };
        material.setValues({ transparent: true, depthWrite: false });
        // A clip can fade into itself, and then has two blurs.
        return shaded(new Batch(geometry, material, 2 * count), "blur", [define], uniforms);
    };

    /** @param {Part} part */
    const volumeBatch = (part) => {
        if (!part.numbers.volume || !part.volume) return null;
        const { box, voxels, steps, divide } = part.numbers.volume;
        const [width, height, depth] = box.max.map((most, axis) => most - box.min[axis]);
        const geometry = new BoxGeometry(width, height, depth);
        geometry.translate(box.min[0] + width / 2, box.min[1] + height / 2, box.min[2] + depth / 2);
        // With no depth to stop the rays, only what is in front of the whole box hides it.
        const stops = Boolean(shared.wbSceneDepth.value);
        const material = new MeshLambertMaterial(stops ? { side: BackSide, depthTest: false } : {});
        return blurBatch(part, geometry, material, stops ? "WB_VOLUME" : "WB_WHOLE_VOLUME", {
            wbAtlas: { value: part.volume },
            wbVolume: { value: { box_min: box.min, box_max: box.max, voxels, steps, divide } },
        });
    };

    /** @param {Part} part */
    const cardsBatch = (part) => {
        if (!part.numbers.cards || !part.cardGeometry) return null;
        // The first release left out `columns`.
        const { direction_scale, texture, columns = texture.width / 10 } = part.numbers.cards;
        return blurBatch(part, shading.copy(part.cardGeometry), new MeshLambertMaterial(), "WB_CARDS", {
            wbAtlas: { value: part.cards },
            wbCards: { value: { direction_scale, columns } },
        });
    };

    return {
        sharp: meshes.map((_, index) => meshBatch(Batch, index)),
        /** For each clip. `smear`, `resolve` and `shadow` are in the order of the part's meshes. */
        parts: parts.map((list) =>
            list.map((part) => {
                const smear = part.numbers.meshes.map((index) => meshBatch(Batch, index, part));
                return {
                    numbers: part.numbers,
                    smear,
                    resolve: part.numbers.meshes.map((index, place) => resolveBatch(index, part, smear[place])),
                    shadow: part.numbers.meshes.map((index) => meshBatch(ShadowBatch, index, part)),
                    volume: volumeBatch(part),
                    cards: cardsBatch(part),
                };
            }),
        ),
    };
}
