// The artist's pictures as layers of one texture array, so that one draw can cover every material.

import { createTarget, createTexture, deleteTarget, GL } from "#view/gl.js";

/** @import { Bake, PictureUse } from "#view/types.d.ts" */

/** Layers are as large as the largest picture, unless that would take more texels than this. */
const mostTexels = 2 ** 25;

/**
 * @param {WebGL2RenderingContext} gl
 * @param {Bake} bake
 * @param {(PictureUse | null)[]} uses
 * @param {number} format
 */
export async function createPictures(gl, bake, uses, format) {
    const files = [...new Set(uses.flatMap((use) => use?.file ?? []))];
    const images = await Promise.all(
        files.map((file) =>
            createImageBitmap(new Blob([bake.files[file]]), { premultiplyAlpha: "none", colorSpaceConversion: "none" }),
        ),
    );
    const layers = Math.max(images.length, 1);
    const mostSide = Math.min(Math.floor(Math.sqrt(mostTexels / layers)), gl.getParameter(GL.MAX_TEXTURE_SIZE));
    const width = Math.min(Math.max(1, ...images.map((image) => image.width)), mostSide);
    const height = Math.min(Math.max(1, ...images.map((image) => image.height)), mostSide);
    const texture = createTexture(gl, format, [width, height, layers], GL.LINEAR_MIPMAP_LINEAR);

    const writer = gl.createFramebuffer();
    images.forEach((image, layer) => {
        const source = createTarget(gl, createTexture(gl, format, [image.width, image.height]));
        gl.texSubImage2D(GL.TEXTURE_2D, 0, 0, 0, GL.RGBA, GL.UNSIGNED_BYTE, image);
        gl.bindFramebuffer(GL.DRAW_FRAMEBUFFER, writer);
        gl.framebufferTextureLayer(GL.DRAW_FRAMEBUFFER, GL.COLOR_ATTACHMENT0, texture.handle, 0, layer);
        const filter = uses.some((use) => use?.file === files[layer] && use.nearest) ? GL.NEAREST : GL.LINEAR;
        gl.blitFramebuffer(0, 0, image.width, image.height, 0, 0, width, height, GL.COLOR_BUFFER_BIT, filter);
        deleteTarget(gl, source);
    });
    gl.deleteFramebuffer(writer);
    gl.generateMipmap(texture.target);

    /** @type {(use: PictureUse | null) => number[]} What picture() in picture.glsl takes. */
    const describe = (use) => (use ? [files.indexOf(use.file), ...use.wrap, Number(use.nearest)] : [-1]);
    return { texture, describe };
}
