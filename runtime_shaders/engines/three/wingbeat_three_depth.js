// The volume's rays stop at the scene's depth, which three keeps no copy of.

import { DepthTexture, Mesh, Vector2, WebGLRenderTarget } from "three";

/** @import { Camera, LightShadow, Material, Object3D, WebGLRenderer } from "three" */

export class SceneDepth {
    texture = new DepthTexture(1, 1);
    #target = new WebGLRenderTarget(1, 1, { depthTexture: this.texture });

    /**
     * Draws what is opaque, at the canvas's size. Call it after Flock.update(), and before rendering.
     * @param {WebGLRenderer} renderer
     * @param {Object3D} scene
     * @param {Camera} camera
     */
    render(renderer, scene, camera) {
        /** @type {Material[]} */
        const materials = [];
        /** @type {LightShadow[]} */
        const shadows = [];
        scene.traverseVisible((object) => {
            if (object instanceof Mesh) materials.push(...[object.material].flat());
            if ("shadow" in object && object.shadow) shadows.push(/** @type {LightShadow} */ (object.shadow));
        });
        const skipped = materials.filter((material) => material.visible && !material.depthWrite);
        // Depth needs no shadows, but lit materials cannot be drawn before their maps exist.
        const paused = shadows.filter((shadow) => shadow.autoUpdate && shadow.map);
        const target = renderer.getRenderTarget();
        const { x, y } = renderer.getDrawingBufferSize(new Vector2());
        this.#target.setSize(x, y);

        for (const material of skipped) material.visible = false;
        for (const shadow of paused) shadow.autoUpdate = false;
        renderer.setRenderTarget(this.#target);
        renderer.clear();
        renderer.render(scene, camera);
        renderer.setRenderTarget(target);
        for (const shadow of paused) shadow.autoUpdate = true;
        for (const material of skipped) material.visible = true;
    }

    dispose() {
        this.#target.dispose();
    }
}
