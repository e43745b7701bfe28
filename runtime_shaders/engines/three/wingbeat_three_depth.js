// The volume's rays stop at the scene's depth, which three keeps no copy of.

import { DepthTexture, Mesh, Vector2, WebGLRenderTarget } from "three";

/** @import { Camera, Material, Object3D, WebGLRenderer } from "three" */

export class SceneDepth {
    texture = new DepthTexture(1, 1);
    #target = new WebGLRenderTarget(1, 1, { depthTexture: this.texture });
    #hasShadowMaps = false;

    /**
     * Draws what is opaque, at the canvas's size. Call it after Flock.update(), and before rendering.
     * @param {WebGLRenderer} renderer
     * @param {Object3D} scene
     * @param {Camera} camera
     */
    render(renderer, scene, camera) {
        /** @type {Material[]} */
        const materials = [];
        scene.traverseVisible((object) => object instanceof Mesh && materials.push(...[object.material].flat()));
        const skipped = materials.filter((material) => material.visible && !material.depthWrite);
        const [target, updatesShadows] = [renderer.getRenderTarget(), renderer.shadowMap.autoUpdate];
        const { x, y } = renderer.getDrawingBufferSize(new Vector2());
        this.#target.setSize(x, y);

        for (const material of skipped) material.visible = false;
        // Depth needs no shadows, but lit materials cannot be drawn before their maps exist.
        renderer.shadowMap.autoUpdate &&= !this.#hasShadowMaps;
        renderer.setRenderTarget(this.#target);
        renderer.clear();
        renderer.render(scene, camera);
        renderer.setRenderTarget(target);
        renderer.shadowMap.autoUpdate = updatesShadows;
        for (const material of skipped) material.visible = true;
        this.#hasShadowMaps = renderer.shadowMap.enabled;
    }

    dispose() {
        this.#target.dispose();
    }
}
