// The smear's resolve reads the picture so far, which three keeps no copy of.

import { NoColorSpace, RGBAFormat, UnsignedByteType, Vector2, WebGLRenderTarget } from "three";

/** @import { Texture, WebGLRenderer } from "three" */

const canvasFormat = { format: RGBAFormat, type: UnsignedByteType, colorSpace: NoColorSpace, internalFormat: null };

export class FrameCopy {
    /** @type {{ value: Texture | null }} */
    uniform = { value: null };
    /** @type {WebGLRenderTarget | undefined} Made when a smear is first drawn. */
    #copy;
    #layout = "";
    #frame = -1;

    /**
     * Call it in the middle of a render. It copies once in each.
     * @param {WebGLRenderer} renderer
     */
    take(renderer) {
        if (renderer.info.render.frame === this.#frame) return;
        this.#frame = renderer.info.render.frame;

        const gl = /** @type {WebGL2RenderingContext} */ (renderer.getContext());
        const target = renderer.getRenderTarget();
        const [face, level] = [renderer.getActiveCubeFace(), renderer.getActiveMipmapLevel()];
        const { width, height } = target ?? renderer.getDrawingBufferSize(new Vector2());
        const { format, type, colorSpace, internalFormat } = target?.texture ?? canvasFormat;
        const layout = [width, height, format, type, colorSpace, internalFormat].join();
        if (!this.#copy || layout !== this.#layout) {
            this.dispose();
            this.#layout = layout;
            this.#copy = new WebGLRenderTarget(width, height, { depthBuffer: false });
            this.uniform.value = Object.assign(this.#copy.texture, { format, type, colorSpace, internalFormat });
        }

        // Only a blit can read a multisampled target, and three has no call for one.
        const picture = gl.getParameter(gl.DRAW_FRAMEBUFFER_BINDING);
        renderer.setRenderTarget(this.#copy);
        gl.bindFramebuffer(gl.READ_FRAMEBUFFER, picture);
        gl.blitFramebuffer(0, 0, width, height, 0, 0, width, height, gl.COLOR_BUFFER_BIT, gl.NEAREST);
        renderer.setRenderTarget(target, face, level);
    }

    dispose() {
        this.#copy?.dispose();
    }
}
