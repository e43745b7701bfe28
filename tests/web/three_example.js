// Drives examples/three.

import assert from "node:assert/strict";
import { visit, withPage } from "./browser.js";
import { average, fromDataUrl, size } from "./pictures.js";

/** Opens the example, stops its clock, and gives its exports to what `page` evaluates as `example`. */
export function withExample(browser, query, use) {
    return withPage(browser, { width: size, height: size }, async (page) => {
        await visit(page, `examples/three/index.html?${query}`);
        await page.evaluate(async () => {
            globalThis.example = await import("./main.js");
            example.renderer.setAnimationLoop(null);
        });
        const onWebGpu = await page.evaluate("Boolean(example.renderer.backend?.isWebGPUBackend)");
        assert.equal(onWebGpu, query.endsWith("&webgpu"), "The wrong backend draws");
        await use(page);
    });
}

/** Leaves only what `render` draws, which has no mipmaps. */
export function matchRender(page, camera) {
    return page.evaluate(({ eye, target }) => {
        example.floor.visible = example.flock.castShadow = false;
        for (const map of new Set(example.flock.children.flatMap(({ material }) => material.map ?? [])))
            Object.assign(map, { minFilter: map.magFilter, generateMipmaps: false, needsUpdate: true }).dispose();
        example.renderer.setPixelRatio(2);
        example.camera.position.set(...eye);
        example.camera.lookAt(...target);
    }, camera);
}

/** Starts each of `plays` at time 0, and draws at `time`. A smear is averaged over its jitter, as in `render`. */
export async function picture(page, tier, plays, time = 0, frames = tier === "smear" || tier === "auto-cards" ? 8 : 1) {
    const jitters = Array.from({ length: frames }, (_, frame) => (frame + 0.5) / frames);
    const urls = await page.evaluate(
        async (job) => {
            const { flock, camera, renderer, draw } = example;
            flock.tier = job.tier;
            flock.update(0, camera, renderer);
            for (const [clip, options] of job.plays) flock.play(0, clip, options);
            const frames = [];
            for (flock.jitter of job.jitters) {
                // WebGPURenderer draws shadows once for each of the browser's frames.
                if (renderer.isWebGPURenderer) await new Promise(requestAnimationFrame);
                draw(job.time);
                frames.push(renderer.domElement.toDataURL());
            }
            return frames;
        },
        { tier, plays, time, jitters },
    );
    return average(await Promise.all(urls.map((url) => fromDataUrl(page, url))));
}
