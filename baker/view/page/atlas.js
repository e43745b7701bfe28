// All data textures in one texture array, so that one draw can reach every page, clip and part.

import { createTexture, GL } from "#view/gl.js";

/** @import { Bake, DataTexture } from "#view/types.d.ts" */

/** What drifts along the flow. */
export const dots = { file: "dots", width: 16, height: 16 };

function dotHalves() {
    const one = 0x3c00;
    return Uint16Array.from({ length: 4 * dots.width * dots.height }, (_, index) =>
        Math.hypot(((index >> 2) % dots.width) - 7.5, Math.floor(index / 4 / dots.width) - 7.5) < 3.5 ? one : 0,
    );
}

/** @param {Bake} bake */
function dataTextures({ manifest }) {
    return [
        dots,
        ...manifest.pages.flatMap((page) => [page.animation, page.motion ?? []].flat()),
        ...manifest.clips.flatMap((clip) => clip.flowmaps.map((map) => map.texture)),
        ...manifest.clips.flatMap((clip) =>
            clip.blur.flatMap((part) => [part.anchor, part.volume?.texture ?? [], part.cards?.texture ?? []].flat()),
        ),
    ];
}

/**
 * Puts the textures on shelves, tallest first.
 * @param {DataTexture[]} textures
 */
function pack(textures) {
    const width = Math.max(...textures.map((texture) => texture.width));
    const mostHeight = Math.max(2048, ...textures.map((texture) => texture.height));
    /** @type {Map<string, number[]>} */
    const origins = new Map();
    let [x, y, layer, shelfEnd, height] = [0, 0, 0, 0, 0];
    for (const texture of textures.toSorted((a, b) => b.height - a.height)) {
        if (x + texture.width > width) [x, y] = [0, shelfEnd];
        if (y + texture.height > mostHeight) [y, shelfEnd, layer] = [0, 0, layer + 1];
        origins.set(texture.file, [x, y, layer]);
        x += texture.width;
        shelfEnd = Math.max(shelfEnd, y + texture.height);
        height = Math.max(height, shelfEnd);
    }
    return { origins, size: [width, height, layer + 1] };
}

/**
 * @param {WebGL2RenderingContext} gl
 * @param {Bake} bake
 */
export function createAtlas(gl, bake) {
    // Clips with the same beat name the same files.
    const textures = [...new Map(dataTextures(bake).map((data) => [data.file, data])).values()];
    const { origins, size } = pack(textures);
    const texture = createTexture(gl, GL.RGBA16F, size, GL.LINEAR);
    for (const data of textures) {
        const [x, y, layer] = origins.get(data.file) ?? [];
        const halves = data === dots ? dotHalves() : new Uint16Array(bake.files[data.file]);
        gl.texSubImage3D(texture.target, 0, x, y, layer, data.width, data.height, 1, GL.RGBA, GL.HALF_FLOAT, halves);
    }
    /** @type {(data?: DataTexture | null) => number[][]} The two vec4s of region_at() in tables.glsl. */
    const regionOf = (data) => (data ? [origins.get(data.file) ?? [], [data.width, data.height]] : [[], []]);
    return { texture, regionOf };
}
