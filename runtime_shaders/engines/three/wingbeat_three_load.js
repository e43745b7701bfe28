// Reads a bake's folder into three.js objects.

import {
    DataTexture,
    FileLoader,
    FloatType,
    ImageBitmapLoader,
    LinearFilter,
    NearestFilter,
    RepeatWrapping,
    RGBAFormat,
    SRGBColorSpace,
    Texture,
    TextureLoader,
} from "three";
import { EXRLoader } from "three/addons/loaders/EXRLoader.js";
import { GLTFLoader } from "three/addons/loaders/GLTFLoader.js";

/** @import { BufferGeometry, MagnificationTextureFilter, Mesh, MeshStandardMaterial } from "three" */
/** @import { BlurPart, Manifest, Socket } from "./wingbeat_manifest.d.ts" */
/** @typedef {Awaited<ReturnType<typeof loadBake>>} Bake */
/** @typedef {Awaited<ReturnType<typeof loadPart>>} Part */

/**
 * EXRLoader puts the file's top row last, and the shaders want it first.
 * @param {string} url
 */
async function loadHalves(url) {
    const texture = await new EXRLoader().loadAsync(url);
    const { width, height } = texture.image;
    const halves = /** @type {Uint16Array} */ (texture.image.data);
    const [loaded, row] = [halves.slice(), 4 * width];
    for (let y = 0; y < height; ++y) halves.set(loaded.subarray(y * row, (y + 1) * row), (height - 1 - y) * row);
    return texture;
}

/**
 * The bytes are not colours, and all four count where alpha is 0, so the browser must convert nothing.
 * @param {string} url
 */
async function loadBytes(url) {
    const loader = new ImageBitmapLoader().setOptions({ premultiplyAlpha: "none", colorSpaceConversion: "none" });
    const texture = new Texture(await loader.loadAsync(url));
    return Object.assign(texture, { flipY: false, generateMipmaps: false, needsUpdate: true });
}

/**
 * @param {string} url
 * @param {MagnificationTextureFilter} filter
 */
async function loadTexture(url, filter) {
    const texture = await (url.endsWith(".png") ? loadBytes(url) : loadHalves(url));
    texture.minFilter = texture.magFilter = filter;
    return texture;
}

/**
 * In the manifest's order, which is that of the file's nodes.
 * @param {string} url
 */
async function loadMeshes(url) {
    const { scene } = await new GLTFLoader().loadAsync(url);
    return /** @type {Mesh<BufferGeometry, MeshStandardMaterial>[]} */ (scene.children);
}

/**
 * @param {string} folder
 * @param {BlurPart} numbers
 */
async function loadBlur(folder, numbers) {
    const [volume, cards, cardMeshes] = await Promise.all([
        numbers.volume && loadTexture(folder + numbers.volume.texture.file, LinearFilter),
        numbers.cards && loadTexture(folder + numbers.cards.texture.file, LinearFilter),
        numbers.cards && loadMeshes(folder + numbers.cards.mesh),
    ]);
    const cardGeometry = cardMeshes?.[0].geometry;
    cardGeometry?.setAttribute("wbRows", cardGeometry.getAttribute("uv1"));
    return { volume, cards, cardGeometry };
}

/**
 * @param {string} folder
 * @param {BlurPart} numbers
 * @param {Map<string, ReturnType<typeof loadBlur>>} blurs By file, since clips with the same beat share them.
 */
async function loadPart(folder, numbers, blurs) {
    const files = [numbers.volume?.texture.file, numbers.cards?.texture.file].join();
    const loading = blurs.get(files) ?? loadBlur(folder, numbers);
    blurs.set(files, loading);
    const [anchor, blur] = await Promise.all([loadTexture(folder + numbers.anchor.file, NearestFilter), loading]);
    return { numbers, anchor, ...blur };
}

/**
 * @param {string} folder
 * @param {Manifest} manifest
 * @param {number} page
 */
async function loadPage(folder, { pages, clips }, page) {
    // A row for each clip, so that instances in one draw can play different ones.
    const numbers = Float32Array.from(clips.flatMap((clip) => clip.storage[page].parameters.flat()));
    const table = new DataTexture(numbers, 6, clips.length, RGBAFormat, FloatType);
    table.needsUpdate = true;
    return { table, animation: await loadTexture(folder + pages[page].animation.file, NearestFilter) };
}

/**
 * The wave, the pattern, the fade and the bloom, or none.
 * @param {string} folder
 * @param {Manifest} manifest
 */
function loadRibbonPictures(folder, { ribbons }) {
    if (!ribbons) return [];
    const { wave, pattern, fade, bloom } = ribbons.textures;
    return Promise.all(
        [wave, pattern, fade, bloom].map(async (file, index) => {
            const picture = await new TextureLoader().loadAsync(folder + file);
            if (index < 2) picture.wrapS = RepeatWrapping;
            return Object.assign(picture, { colorSpace: SRGBColorSpace, flipY: false });
        }),
    );
}

/**
 * Renames the attributes that three must not take for its own.
 * @param {BufferGeometry} geometry
 * @param {Record<string, string>} names From old to new, in order.
 */
function rename(geometry, names) {
    for (const [from, to] of Object.entries(names))
        if (geometry.hasAttribute(from)) geometry.setAttribute(to, geometry.getAttribute(from)).deleteAttribute(from);
}

/**
 * @param {string} folder
 * @param {Manifest} manifest
 * @param {Mesh<BufferGeometry, MeshStandardMaterial>[]} meshes The full ones, which have the materials.
 * @param {number} lod
 */
async function loadLevel(folder, { lods, lookup_uv_set: set, encoding, ribbons }, meshes, lod) {
    const shapes = lod === 0 ? meshes : await loadMeshes(folder + lods[lod - 1].file);
    const lookup = set < 4 ? `uv${set || ""}` : `texcoord_${set}`; // As GLTFLoader names it.
    return shapes.map(({ geometry }, index) => {
        const { material } = meshes[index];
        geometry.setAttribute("wbLookup", geometry.getAttribute(lookup));
        if (ribbons?.meshes.includes(index)) rename(geometry, { color: "wbColour", uv1: "wbAlong", uv2: "wbFreedom" });
        if (encoding === "colours") {
            rename(geometry, { color: "wbColour", color_1: "color" });
            // Meshes may share a material though only some are painted.
            const own = Object.assign(material.clone(), { vertexColors: geometry.hasAttribute("color") });
            return { geometry, material: own };
        }
        return { geometry, material };
    });
}

/**
 * @param {string} folder
 * @param {Manifest} manifest
 * @param {number | "auto"} lod
 */
async function loadModel(folder, manifest, lod) {
    if (lod !== "auto" && lod !== 0 && !manifest.lods[lod - 1])
        throw new Error(`Wingbeat: ${folder} has no LOD ${lod}. Bake it with --lods ${lod}.`);
    const full = await loadMeshes(`${folder}mesh.glb`);
    const coarser = (lod === "auto" ? manifest.lods : []).map(async ({ error }, index) => ({
        error,
        meshes: await loadLevel(folder, manifest, full, index + 1),
    }));
    return {
        lods: await Promise.all(coarser),
        meshes: await loadLevel(folder, manifest, full, lod === "auto" ? 0 : lod),
    };
}

/**
 * @param {string} folder
 * @param {Socket} numbers
 */
async function loadSocket(folder, numbers) {
    const { image } = await loadHalves(folder + numbers.texture.file);
    return { numbers, halves: /** @type {Uint16Array} */ (image.data) };
}

/**
 * @param {string} url
 * @param {{ lod?: number | "auto" }} options
 */
export async function loadBake(url, { lod = 0 } = {}) {
    const folder = url.replace(/\/?$/, "/");
    /** @type {Manifest} */
    const manifest = JSON.parse(`${await new FileLoader().loadAsync(`${folder}bake.json`)}`);
    if (manifest.format !== "wingbeat" || ![1, 2].includes(manifest.version))
        throw new Error(
            `Wingbeat: ${folder} is not a bake of version 1 or 2. Bake and write the shaders with one Wingbeat.`,
        );
    if (manifest.engine !== "gltf")
        throw new Error(`Wingbeat: ${folder} was baked for ${manifest.engine}. Bake it with --engine gltf.`);
    const blurs = new Map();
    const [model, pages, parts, ribbonPictures, sockets] = await Promise.all([
        loadModel(folder, manifest, lod),
        Promise.all(manifest.pages.map((_, page) => loadPage(folder, manifest, page))),
        Promise.all(manifest.clips.map((clip) => Promise.all(clip.blur.map((part) => loadPart(folder, part, blurs))))),
        loadRibbonPictures(folder, manifest),
        Promise.all(manifest.clips.map((clip) => Promise.all(clip.sockets.map((each) => loadSocket(folder, each))))),
    ]);
    return { manifest, ...model, pages, parts, ribbonPictures, sockets };
}

/**
 * Frees a bake's meshes and textures on the device.
 * @param {Bake} bake
 */
export function disposeBake({ meshes, lods, pages, parts, ribbonPictures }) {
    const pictures = meshes.flatMap(({ material }) => Object.values(material).filter((value) => value?.isTexture));
    for (const owned of [
        ...[...meshes, ...lods.flatMap((lod) => lod.meshes), ...pages, ...parts.flat()].flatMap(Object.values),
        ...pictures,
        ...ribbonPictures,
    ])
        owned?.dispose?.();
}
