// A bake on the graphics device.

import { encodings, resolveIncludes } from "#shaders/wingbeat_webgl.js";
import { createAtlas, dots } from "#view/atlas.js";
import { createMesh, createProgram, createTexture, GL } from "#view/gl.js";
import { textOf } from "#view/load.js";
import { createPictures } from "#view/pictures.js";
import { createTables } from "#view/tables.js";

/** @import { Bake } from "#view/types.d.ts" */
/** @typedef {Awaited<ReturnType<typeof setStage>>} Stage */

const boxTriangles = [
    0, 2, 1, 1, 2, 3, 4, 5, 6, 5, 7, 6, 0, 1, 4, 1, 5, 4, 2, 6, 3, 3, 6, 7, 0, 4, 2, 2, 4, 6, 1, 3, 5, 3, 7, 5,
];
const boxEdges = [0, 1, 2, 3, 4, 5, 6, 7, 0, 2, 1, 3, 4, 6, 5, 7, 0, 4, 1, 5, 2, 6, 3, 7];

/**
 * @param {WebGL2RenderingContext} gl
 * @param {Bake} bake
 */
function createPrograms(gl, { manifest, files }) {
    const names = Object.keys(files).filter((name) => /\.(h|glsl|vert|frag)$/.test(name));
    const sources = Object.fromEntries(names.map((name) => [name, textOf(files[name])]));
    const header = [
        "#version 300 es",
        ...["float", "int", "sampler2D", "sampler2DArray"].map((type) => `precision highp ${type};`),
        `#define WB_ENCODING ${encodings.indexOf(manifest.encoding)}`,
        ...(manifest.wind ? ["#define WIND"] : []),
        `#define PAGES ${manifest.pages.length}`,
        `#define MESHES ${manifest.meshes.length}\n`,
    ].join("\n");
    /** @type {(name: string, defines?: string) => string} */
    const source = (name, defines = "") => header + defines + resolveIncludes(sources[name], sources);
    return {
        ribbons:
            manifest.ribbons && createProgram(gl, source("mesh.vert", "#define RIBBONS\n"), source("ribbons.frag")),
        ground: manifest.wind && createProgram(gl, source("screen.vert"), source("ground.frag")),
        mesh: createProgram(gl, source("mesh.vert"), source("mesh.frag"), ["world"]),
        volume: createProgram(gl, source("volume.vert"), source("volume.frag")),
        cards: createProgram(gl, source("cards.vert"), source("cards.frag")),
        bounds: createProgram(gl, source("bounds.vert"), source("bounds.frag")),
        between: createProgram(gl, source("screen.vert"), source("between.frag")),
        resolve: createProgram(gl, source("screen.vert"), source("resolve.frag")),
        copy: createProgram(gl, source("screen.vert"), source("copy.frag")),
        develop: createProgram(gl, source("screen.vert"), source("develop.frag")),
    };
}

/**
 * @param {WebGL2RenderingContext} gl
 * @param {Bake} bake
 */
export async function setStage(gl, bake) {
    const { materials, levels, ribbonPictures } = bake.scene;
    const colours = await createPictures(
        gl,
        bake,
        materials.map((each) => each.baseColour),
        GL.SRGB8_ALPHA8,
    );
    const normals = await createPictures(
        gl,
        bake,
        materials.map((each) => each.normalMap),
        GL.RGBA8,
    );
    const ribbons = await createPictures(gl, bake, ribbonPictures, GL.SRGB8_ALPHA8);
    const atlas = createAtlas(gl, bake);
    const [dotsOrigin, dotsSize] = atlas.regionOf(dots);

    /** @type {(name: string, attributes: number) => ReturnType<typeof createMesh>} */
    const loadMesh = (name, attributes) => {
        const [vertices, indices] = [bake.files[`${name}.vertices`], bake.files[`${name}.indices`]];
        return createMesh(gl, new Float32Array(vertices), attributes, new Uint32Array(indices));
    };
    const corners = Float32Array.from({ length: 32 }, (_, index) => (index >> (2 + (index & 3))) & 1);
    return {
        gl,
        bake,
        parts: bake.manifest.clips.flatMap((clip) => clip.blur),
        programs: createPrograms(gl, bake),
        levels: levels.map((_, level) => loadMesh(`level-${level}`, 7)),
        cards: loadMesh("cards", 3),
        box: createMesh(gl, corners, 1, Uint32Array.from(boxTriangles)),
        edges: createMesh(gl, corners, 1, Uint32Array.from(boxEdges)),
        uniforms: {
            ...createTables(gl, bake, atlas, colours, normals),
            data_atlas: atlas.texture,
            base_colours: colours.texture,
            normal_maps: normals.texture,
            scene_depth: createTexture(gl, GL.R8, [1, 1]),
            nearest_depth: createTexture(gl, GL.R8, [1, 1]),
            sun_depth: createTexture(gl, GL.R8, [1, 1]),
            ribbon_pictures: ribbons.texture,
            "ribbon_uses[0]": ribbonPictures.flatMap(ribbons.describe),
            "ribbon_numbers[0]": bake.manifest.ribbons?.parameters.flat() ?? [],
            "foliage[0]": bake.manifest.wind?.parameters.flat() ?? [],
            "dots.origin": dotsOrigin,
            "dots.size": dotsSize,
        },
    };
}
