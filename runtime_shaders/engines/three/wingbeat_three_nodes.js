// Makes a batch play under WebGPURenderer, by giving its material nodes.

import {
    InstancedInterleavedBuffer,
    InterleavedBuffer,
    InterleavedBufferAttribute,
    Vector2,
    Vector3,
    Vector4,
} from "three";
import * as typedTsl from "three/tsl";
import { MeshLambertNodeMaterial, PhongLightingModel } from "three/webgpu";
import { instanceAttributes } from "./wingbeat_three_batches.js";
import { functionsOf } from "./wingbeat_three_calls.js";
import * as shared from "./wingbeat_three_instance.js";
import { mostCopies } from "./wingbeat_webgl.js";

/** @import { BufferGeometry } from "three" */
/** @import { Batch, Shading, Uniforms } from "./wingbeat_three_batches.js" */
/** @import { Tsl } from "./wingbeat_three_calls.js" */
/** @typedef {{ batch: Batch, wb: ReturnType<typeof functionsOf>, defines: string[], uniforms: Uniforms }} Job */

/** @type {Record<string, Tsl>} */
const tsl = typedTsl;
const { attribute, float, Fn, int, ivec2, mat3, mat4, positionGeometry, texture, uniform, uv, vec3, vec4 } = tsl;

const sources = {
    mesh: shared.instance + shared.smear,
    resolve: shared.instance + shared.smear,
    foliage: shared.instance + shared.breeze,
    ribbons: `${shared.instance}\n#include "wingbeat_ribbons.h"`,
    blur: `${shared.instance}${shared.smear}\n#include "wingbeat_cards.h"\n#include "wingbeat_volume.h"`,
};

const matrixColumns = [0, 1, 2, 3].map((column) => `wbMatrix${column}`);
const instanceMatrix = mat4(...matrixColumns.map((name) => attribute(name, "vec4")));
const [player, otherPlayer, clocks, tier] = instanceAttributes.map((name) => attribute(name, "vec4"));
const lookup = attribute("wbLookup", "vec2");
const pixel = ivec2(tsl.screenCoordinate.xy);
const isOrthographic = tsl.cameraProjectionMatrix.element(3).w;

/** @type {(node: Tsl) => Tsl} */
const flat = (node) => tsl.varying(node).setInterpolation("flat");

/** @type {(numbers: number[]) => Tsl} */
const vector = (numbers) => uniform(new [Vector2, Vector3, Vector4][numbers.length - 2]().fromArray(numbers));

/** @type {(numbers: number[]) => Tsl[]} */
const rowsOf = (numbers) =>
    Array.from({ length: numbers.length / 4 }, (_, row) => vector(numbers.slice(4 * row, 4 * row + 4)));

/** @type {(read: () => any, type?: string) => Tsl} Follows what Flock.update() sets. */
const live = (read, type = "float") => uniform(type).onObjectUpdate(read);

/** @type {(uniforms: Uniforms) => Tsl} */
const clockOf = ({ wbClock }) => live(() => new Vector2(...wbClock.value), "vec2");

/** @param {Job} job */
function beatOf({ wb, uniforms: { wbShutter, wbJitter, wbPeriod, wbRepeats } }) {
    const [shutter, jitter] = [wbShutter, wbJitter].map((each) => live(() => each.value));
    return wb.WbBeat(shutter, jitter, uniform(wbPeriod.value), uniform(wbRepeats.value));
}

/** @param {Job} job */
function restVertex({ batch, wb }) {
    const tangent = batch.geometry.hasAttribute("tangent") ? tsl.tangentGeometry : vec4(1, 0, 0, 1);
    return wb.WbVertex(positionGeometry, tsl.normalGeometry, tangent);
}

/** @param {Job} job */
function playedVertex(job) {
    const { wb, defines, uniforms } = job;
    const [clips, animation] = [texture(uniforms.wbClips.value), texture(uniforms.wbAnimation.value)];
    const common = [clips, animation, wb.WbInstance(player, otherPlayer, clocks, tier), restVertex(job), lookup];
    if (!defines.includes("WB_SMEAR")) return wb.wbSharp(...common);
    return wb.wbSmeared(...common, texture(uniforms.wbAnchors.value), beatOf(job));
}

/**
 * The position node that puts a vertex at its instance. Shadows use it too.
 * @param {Job} job
 * @param {Tsl} vertex
 */
function placed({ batch }, { position, normal, tangent }) {
    return Fn((/** @type {Tsl} */ builder) => {
        const place = instanceMatrix.mul(vec4(position, 1)).xyz;
        if (normal) tsl.normalLocal.assign(mat3(instanceMatrix).mul(normal).normalize());
        if (tangent && batch.geometry.hasAttribute("tangent"))
            tsl.tangentLocal.assign(mat3(instanceMatrix).mul(tangent.xyz));
        // Otherwise three's motion vectors would lead back to the mesh at rest.
        if (builder.needsPreviousData()) tsl.positionPrevious.assign(place);
        return place;
    })();
}

/** @param {Job} job */
function mesh(job) {
    const { wb, defines, uniforms } = job;
    const positionNode = placed(job, playedVertex(job));
    if (!defines.includes("WB_SMEAR")) return { positionNode };
    const resolved = live(() => Number(uniforms.wbResolved.value)).greaterThan(0);
    const draws = wb.wbDraws(pixel, flat(tier.yzw), resolved);
    const own = /** @type {Tsl} */ (job.batch.material).maskNode;
    return { positionNode, maskNode: own ? draws.and(own) : draws };
}

/**
 * The pixels that the smear's pattern puts around this one.
 * @param {Job} job
 * @param {Tsl} picture
 */
function taps({ wb }, picture) {
    const last = ivec2(tsl.screenSize).sub(1);
    return Array.from({ length: mostCopies }, (_, tap) =>
        picture.load(
            pixel
                .add(wb.wb_smear_tap(int(tap)))
                .max(ivec2(0))
                .min(last),
        ),
    );
}

/**
 * @param {Job} job
 * @param {Tsl} frame
 */
function resolve(job, frame) {
    const copy = flat(tier.yzw);
    const count = float(job.wb.wb_smear_taps(job.wb.WbTiers(copy.z, copy.x)));
    const shares = taps(job, frame).map((colour, tap) => colour.mul(tsl.step(tap + 0.5, count)));
    return { positionNode: placed(job, playedVertex(job)), outputNode: tsl.add(...shares).div(count) };
}

/** @param {Job} job */
function foliage(job) {
    const { wb, defines, uniforms } = job;
    const plant = wb.wb_foliage(...rowsOf(uniforms.wbFoliage.value));
    const wind = wb.WbWind(
        live(() => uniforms.wbWind.value.direction, "vec3"),
        ...["strength", "gustiness", "gust_size", "gust_speed"].map((key) => live(() => uniforms.wbWind.value[key])),
    );
    const [eye, distance] = [uniform(uniforms.wbEye.value), live(() => uniforms.wbDisableDistance.value)];
    const breeze = wb.wbBreezeOf(plant, wind, tsl.modelWorldMatrix.mul(instanceMatrix), eye, distance);
    const [common, clock] = [[plant, breeze, restVertex(job)], clockOf(uniforms)];
    if (defines.includes("WB_IN_COLOURS"))
        return { positionNode: placed(job, wb.wb_wind_colours(...common, attribute("wbColour", "vec4"), clock)) };
    const clip = wb.wbStoredClip(texture(uniforms.wbClips.value), player);
    const vertex = wb.wb_wind(texture(uniforms.wbAnimation.value), clip, ...common, lookup, vec4(0), clock);
    return { positionNode: placed(job, vertex) };
}

/**
 * Ribbons have no tiers, so the rest of `tier` is the instance's velocity.
 * @param {Job} job
 */
function ribbons(job) {
    const { wb, uniforms } = job;
    const numbers = wb.wb_ribbons(...rowsOf(uniforms.wbRibbons.value));
    const { position, normal } = playedVertex(job);
    const lag = wb.wb_ribbon_lag(numbers, attribute("wbFreedom", "vec2").x, tier.yzw);
    const panned = tsl.varying(wb.wb_ribbon_uvs(numbers, uv(), clockOf(uniforms), float(0)));
    const along = attribute("wbAlong", "vec2");
    const texels = [panned.xy, panned.zw, along, along].map((at, index) =>
        texture(uniforms.wbPictures.value[index], at),
    );
    const facing = tsl.normalViewGeometry.dot(tsl.positionViewDirection);
    const { light, bloom } = wb.wb_ribbon_glow(numbers, ...texels, attribute("wbColour", "vec4"), facing);
    return { positionNode: placed(job, { position: position.add(lag), normal }), colorNode: light.add(bloom) };
}

/**
 * How far along a ray the scene is. In a crossfade, the farthest of the pattern's depths is that behind the smear.
 * @param {Job} job
 * @param {Tsl} ray
 */
function reachOf(job, ray) {
    const depths = taps(job, texture(job.uniforms.wbSceneDepth.value)).map((depth) => depth.x);
    const depth = tsl.mix(tsl.max(...depths), depths[0], tsl.step(1, flat(tier.y)));
    const scene = tsl.getViewPosition(tsl.screenUV, depth, tsl.cameraProjectionMatrixInverse);
    return ray.length().mul(scene.z.div(tsl.positionView.z));
}

/**
 * @param {Job} job
 * @param {Tsl} origin In the part's space.
 * @param {Tsl} window
 */
function look(job, origin, window) {
    const { wb, defines, uniforms } = job;
    const [atlas, ray] = [texture(uniforms.wbAtlas.value), tsl.varying(positionGeometry.sub(origin))];
    if (defines.includes("WB_CARDS")) {
        const cards = wb.WbCards(
            vector(uniforms.wbCards.value.direction_scale),
            uniform(uniforms.wbCards.value.columns),
        );
        const place = wb.wb_cards_place(cards, uv(), attribute("wbRows", "vec2"));
        return wb.wb_cards(atlas, cards, place, tsl.normalGeometry.add(1e-9).normalize(), ray.normalize(), window);
    }
    const { box_min, box_max, voxels, steps, divide } = uniforms.wbVolume.value;
    const volume = wb.WbVolume(...[box_min, box_max, voxels].map(vector), uniform(steps), vector(divide));
    const reach = defines.includes("WB_VOLUME") ? reachOf(job, ray) : float(1e30);
    const jitter = live(() => uniforms.wbJitter.value);
    return wb.wb_volume(atlas, volume, tsl.varying(origin), ray.normalize(), reach, window, jitter);
}

/**
 * The mean normal is shorter where the wing's normals vary, and the lights allow for that.
 * @param {Job} job
 */
function blurLighting({ wb }) {
    const model = new PhongLightingModel(false);
    model.direct = (/** @type {Tsl} */ { lightDirection, lightColor, reflectedLight }) => {
        const light = lightColor.mul(wb.wb_blur_diffuse(tsl.normalView, lightDirection));
        reflectedLight.directDiffuse.addAssign(light.mul(tsl.BRDF_Lambert({ diffuseColor: tsl.diffuseColor.rgb })));
    };
    return model;
}

/** @param {Job} job */
function blur(job) {
    const { batch, wb, uniforms } = job;
    const instance = wb.WbInstance(player, otherPlayer, clocks, tier);
    const [clips, anchors] = [texture(uniforms.wbClips.value), texture(uniforms.wbAnchors.value)];
    const { anchor, window } = wb.wbPlaceOf(clips, instance, anchors, beatOf(job));
    const position = wb.wb_to_model(anchor, positionGeometry);
    const toView = tsl.modelViewMatrix.mul(instanceMatrix);
    const eye = vec4(toView.mul(vec4(position, 1)).xy.mul(isOrthographic), 0, 1);
    const origin = wb.wb_to_part(anchor, toView.inverse().mul(eye).xyz);
    const axes = [vec3(1, 0, 0), vec3(0, 1, 0), vec3(0, 0, 1)].map((axis) =>
        flat(mat3(toView).mul(wb.wb_rotate(anchor.rotation, axis)).normalize()),
    );
    const seen = look(job, origin, wb.WbWindow(flat(window.middle), flat(window.width)));

    const { side, depthTest, depthWrite, transparent } = batch.material;
    batch.material = new MeshLambertNodeMaterial({ side, depthTest, depthWrite, transparent });
    return {
        positionNode: placed(job, { position }),
        colorNode: vec4(seen.colour, seen.alpha.mul(flat(tier.y))),
        normalNode: mat3(...axes).mul(seen.normal),
        setupLightingModel: () => blurLighting(job),
    };
}

/**
 * A copy in one buffer, since WebGPU promises a draw only eight.
 * @param {BufferGeometry} source
 */
function interleaved(source) {
    const geometry = source.clone();
    const attributes = Object.entries(source.attributes);
    const stride = attributes.reduce((sum, [, { itemSize }]) => sum + itemSize, 0);
    const buffer = new InterleavedBuffer(new Float32Array(stride * source.attributes.position.count), stride);
    let offset = 0;
    for (const [name, from] of attributes) {
        for (let vertex = 0; vertex < from.count; ++vertex)
            for (let part = 0; part < from.itemSize; ++part)
                buffer.array[vertex * stride + offset + part] = from.getComponent(vertex, part);
        geometry.setAttribute(name, new InterleavedBufferAttribute(buffer, from.itemSize, offset));
        offset += from.itemSize;
    }
    return geometry;
}

/**
 * three would apply an instance's matrix before the position node, which must come first. So the node applies it.
 * @param {Batch} batch
 */
function takeOverMatrices(batch) {
    const matrices = new InstancedInterleavedBuffer(batch.instanceMatrix.array, 16);
    matrixColumns.forEach((name, column) =>
        batch.geometry.setAttribute(name, new InterleavedBufferAttribute(matrices, 4, 4 * column)),
    );
    Object.assign(batch, { isInstancedMesh: false, buffers: [batch.numbers, matrices] });
}

/** @returns {Shading} */
export function nodeShading() {
    const frame = tsl.viewportTexture();
    return {
        copy: interleaved,
        shade(batch, kind, defines, uniforms) {
            const wb = functionsOf(defines.map((define) => `#define ${define}\n`).join("") + sources[kind]);
            const nodes = { mesh, resolve, foliage, ribbons, blur }[kind]({ batch, wb, defines, uniforms }, frame);
            Object.assign(batch.material, nodes);
            takeOverMatrices(batch);
        },
        dispose: () => frame.dispose(),
    };
}
