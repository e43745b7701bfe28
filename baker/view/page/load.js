// Unpacks the files that the page holds.

/** @import { Bake } from "#view/types.d.ts" */

/** @param {string} base64 */
async function unpack(base64) {
    const zipped = await (await fetch(`data:application/zlib;base64,${base64}`)).blob();
    return new Response(zipped.stream().pipeThrough(new DecompressionStream("deflate"))).arrayBuffer();
}

/** @param {ArrayBuffer} file */
export function textOf(file) {
    return new TextDecoder().decode(file);
}

/**
 * A bake's files are in a folder named by its number. The shaders are outside them, and every bake gets them.
 * @returns {Promise<{ title: string, bakes: Bake[] }>}
 */
export async function loadBakes() {
    const unpacked = [...document.querySelectorAll("script[data-file]")].map(async (element) => [
        element.getAttribute("data-file"),
        await unpack(element.textContent),
    ]);
    /** @type {Record<string, ArrayBuffer>} */
    const all = Object.fromEntries(await Promise.all(unpacked));
    const bakes = [];
    while (`${bakes.length}/bake.json` in all) {
        const folder = new RegExp(`^${bakes.length}/`);
        const seen = Object.entries(all).map(([name, file]) => [name.replace(folder, ""), file]);
        /** @type {Bake["files"]} */
        const files = Object.fromEntries(seen.filter(([name]) => !`${name}`.includes("/")));
        const [manifest, scene] = ["bake.json", "scene.json"].map((name) => JSON.parse(textOf(files[name])));
        bakes.push({ manifest, scene, files });
    }
    return { title: textOf(all.title), bakes };
}
