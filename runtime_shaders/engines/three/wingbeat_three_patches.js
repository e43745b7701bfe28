// Makes a batch play under WebGLRenderer, by patching its materials' GLSL.

import { MeshDepthMaterial, MeshDistanceMaterial } from "three";
import { glsl } from "./wingbeat_glsl.js";
import { FrameCopy } from "./wingbeat_three_frame.js";
import * as patches from "./wingbeat_three_glsl.js";
import { resolveIncludes } from "./wingbeat_webgl.js";

/** @import { Material } from "three" */
/** @import { Shading, Uniforms } from "./wingbeat_three_batches.js" */
/** @import { Patch } from "./wingbeat_three_glsl.js" */

/**
 * @template {Material} M
 * @param {M} material
 * @param {Patch} patch
 * @param {string[]} defines
 * @param {Uniforms} uniforms
 */
function patched(material, patch, defines, uniforms) {
    const header = defines.map((define) => `#define ${define}\n`).join("");
    // three and the library both define saturate(), in different words.
    const library = (/** @type {string} */ text) =>
        resolveIncludes(text, glsl).replace("#define saturate", "#undef saturate\n$&");
    /** @type {(source: string, parts: string[]) => string} */
    const insert = (source, [declarations, start]) =>
        source.replace("void main() {", `${header}${library(declarations)}\nvoid main() {\n${start}\n`);
    const [earlier, key] = [material.onBeforeCompile, material.customProgramCacheKey()];
    material.customProgramCacheKey = () => key + header;
    material.onBeforeCompile = (shader, renderer) => {
        earlier.call(material, shader, renderer);
        Object.assign(shader.uniforms, uniforms);
        shader.vertexShader = insert(shader.vertexShader, patch.vertex);
        shader.fragmentShader = insert(shader.fragmentShader, patch.fragment);
        for (const [chunk, text] of Object.entries(patch.chunks ?? {}))
            shader.fragmentShader = shader.fragmentShader.replace(`#include <${chunk}>`, text);
    };
    return material;
}

/** @returns {Shading} */
export function patchShading() {
    const frame = new FrameCopy();
    return {
        copy: (geometry) => geometry.clone(),
        shade(batch, kind, defines, uniforms) {
            const patch = patches[kind];
            patched(batch.material, patch, defines, { ...uniforms, wbFrame: frame.uniform });
            if (kind === "resolve") batch.onBeforeRender = (renderer) => frame.take(renderer);
            if (kind !== "mesh" && kind !== "foliage") return;
            batch.customDepthMaterial = patched(new MeshDepthMaterial(), patch, defines, uniforms);
            batch.customDistanceMaterial = patched(new MeshDistanceMaterial(), patch, defines, uniforms);
        },
        dispose: () => frame.dispose(),
    };
}
