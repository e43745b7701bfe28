// Plays a bake in three.js's WebGLRenderer. Wingbeat's docs/three.md is its manual.
//
//     const flock = new Flock(await loadBake("out/"), { count: 100 });
//     flock.play(0, "hover", { beatRate: 53 });
//     scene.add(flock);
//     flock.update(seconds, camera, renderer); // Before each frame.

import { BaseFlock } from "./wingbeat_three_flock.js";
import { patchShading } from "./wingbeat_three_patches.js";

export { SceneDepth } from "./wingbeat_three_depth.js";
export { Wind } from "./wingbeat_three_flock.js";
export { disposeBake, loadBake } from "./wingbeat_three_load.js";

export class Flock extends BaseFlock {
    /**
     * @param {import("./wingbeat_three_load.js").Bake} bake
     * @param {import("./wingbeat.d.ts").FlockOptions} [options]
     */
    constructor(bake, options) {
        super(bake, patchShading(), options);
    }
}
