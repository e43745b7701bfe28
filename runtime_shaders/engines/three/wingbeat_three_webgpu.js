// The same as wingbeat_three.js, for WebGPURenderer. It is apart so that neither renderer's page loads the other.

import { BaseFlock } from "./wingbeat_three_flock.js";
import { nodeShading } from "./wingbeat_three_nodes.js";

export { SceneDepth } from "./wingbeat_three_depth.js";
export { Wind } from "./wingbeat_three_flock.js";
export { disposeBake, loadBake } from "./wingbeat_three_load.js";

export class Flock extends BaseFlock {
    /**
     * @param {import("./wingbeat_three_load.js").Bake} bake
     * @param {import("./wingbeat.d.ts").FlockOptions} [options]
     */
    constructor(bake, options) {
        super(bake, nodeShading(), options);
    }
}
