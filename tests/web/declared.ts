// Holds the package's types to its code: `npm run lint` fails if a member is in only one, or if its type differs.

import type * as declared from "wingbeat";
import type * as webgl from "#shaders/wingbeat_three.js";
import type * as webgpu from "#shaders/wingbeat_three_webgpu.js";

type SameKeys<A, B> = [Exclude<keyof A, keyof B> | Exclude<keyof B, keyof A>] extends [never] ? true : false;
type Fits<Code, Declared> = Code extends Declared ? SameKeys<Code, Declared> : false;
type AllTrue<Checks extends true[]> = Checks;

export type Checks = AllTrue<
    [
        SameKeys<typeof webgl, typeof declared>,
        SameKeys<typeof webgpu, typeof declared>,
        Fits<webgl.Flock, declared.Flock>,
        Fits<webgpu.Flock, declared.Flock>,
        Fits<webgl.Wind, declared.Wind>,
        Fits<webgl.SceneDepth, declared.SceneDepth>,
        Fits<typeof webgl.loadBake, typeof declared.loadBake>,
    ]
>;
