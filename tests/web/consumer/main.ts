// A user's code, which package.test.js checks against the installed package.

import { Matrix4, PerspectiveCamera, Scene, WebGLRenderer } from "three";
import { WebGPURenderer } from "three/webgpu";
import { disposeBake, Flock, loadBake, SceneDepth, Wind, type Tier } from "wingbeat";
import * as webgpu from "wingbeat/webgpu";

const bake = await loadBake("out/", { lod: "auto" });
const [depth, camera] = [new SceneDepth(), new PerspectiveCamera()];
const flock = new Flock(bake, { count: 2, depth: depth.texture, wind: new Wind(), material: (copy) => copy });
flock.tier = "cards" satisfies Tier;
flock.play(0, bake.manifest.clips[0].name, { mode: "once", fade: 0.2 });
flock.addEventListener("finished", ({ index, clip }) => flock.play(index, clip));
flock.setBeatRateAt(1, 53);
flock.getSocketAt(0, "Head", new Matrix4()).invert();
flock.update(0, camera, new WebGLRenderer());
depth.render(new WebGPURenderer(), new Scene().add(flock), camera);
new webgpu.Flock(bake).update(0, camera, new WebGPURenderer());
disposeBake(bake);

// @ts-expect-error
flock.tier = "blurry";
// @ts-expect-error
flock.play(0, "hover", { mode: "twice" });
// @ts-expect-error
new webgpu.Flock("out/");
