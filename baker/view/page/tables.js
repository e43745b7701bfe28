// The manifest's numbers as float textures, which tables.glsl reads. Each instance looks up its own clip in them.

import { createTexture, GL } from "#view/gl.js";

/** @import { Bake, Clip } from "#view/types.d.ts" */
/** @import { createAtlas } from "#view/atlas.js" */
/** @import { createPictures } from "#view/pictures.js" */
/** @typedef {Awaited<ReturnType<typeof createPictures>>} Pictures */

const tableWidth = 1024;

/**
 * @param {WebGL2RenderingContext} gl
 * @param {number[][][]} records Each is a list of vec4s, whose missing numbers are 0.
 */
function createTable(gl, records) {
    const vectors = records.flat();
    const height = Math.floor(vectors.length / tableWidth) + 1;
    const floats = new Float32Array(4 * tableWidth * height);
    vectors.forEach((vector, index) => floats.set(vector, 4 * index));
    const texture = createTexture(gl, GL.RGBA32F, [tableWidth, height]);
    gl.texSubImage2D(GL.TEXTURE_2D, 0, 0, 0, tableWidth, height, GL.RGBA, GL.FLOAT, floats);
    return texture;
}

/**
 * A clip that is played at a beat rate loops, as it does in `wingbeat render`.
 * @param {Clip} clip
 * @param {number} page
 */
function clipParameters(clip, page) {
    const { parameters } = clip.storage[page];
    return clip.blur.length > 0 ? parameters.with(1, parameters[1].with(0, 1)) : parameters;
}

/**
 * A clip that goes far is kept in front of the camera.
 * @param {Clip} clip
 */
function travels({ bounds, error, duration }) {
    return (
        duration > 0 && Math.hypot(...bounds.max.map((most, axis) => most - bounds.min[axis])) > 2.5 * error.diagonal
    );
}

/**
 * @param {WebGL2RenderingContext} gl
 * @param {Bake} bake
 * @param {ReturnType<typeof createAtlas>} atlas
 * @param {Pictures} colours
 * @param {Pictures} normals
 */
export function createTables(gl, { manifest, scene }, { regionOf }, colours, normals) {
    const parts = manifest.clips.flatMap((clip) => clip.blur);
    const clipRecords = manifest.clips.flatMap((clip) =>
        manifest.pages.map((page, index) => [
            ...clipParameters(clip, index),
            ...regionOf(page.animation),
            ...regionOf(page.motion),
            [...clip.bounds.min, Number(travels(clip))],
            clip.bounds.max,
        ]),
    );
    const meshRecords = manifest.clips.flatMap((clip, clipIndex) =>
        manifest.meshes.map((mesh, index) => {
            const material = scene.materials[mesh.material];
            const place = clip.blur.findIndex((part) => part.meshes.includes(index));
            return [
                [mesh.page, parts.indexOf(clip.blur[place]), 1 << (place + 1)],
                [material.normalScale, material.cutoff, Number(material.blends)],
                colours.describe(material.baseColour),
                normals.describe(material.normalMap),
                ...regionOf(clip.flowmaps.find((map) => map.material === mesh.material)?.texture),
                scene.partColours[clipIndex][place + 1],
            ];
        }),
    );
    const partRecords = parts.map(({ period, repeats, anchor, volume, cards }) => [
        [period, repeats],
        ...regionOf(anchor),
        ...regionOf(volume?.texture),
        ...(volume
            ? [volume.box.min, volume.box.max, [...volume.voxels, volume.steps], volume.divide]
            : [[], [], [], []]),
        ...regionOf(cards?.texture),
        cards ? [...cards.direction_scale, cards.columns ?? 0] : [],
    ]);
    return {
        clip_table: createTable(gl, clipRecords),
        mesh_table: createTable(gl, meshRecords),
        part_table: createTable(gl, partRecords),
    };
}
