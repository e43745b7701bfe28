// Drives examples/three.

import { visit, withPage } from "./browser.js";
import { size } from "./pictures.js";

/** Opens the example, stops its clock, and gives its exports to what `page` evaluates as `example`. */
export function withExample(browser, query, use) {
    return withPage(browser, { width: size, height: size }, async (page) => {
        await visit(page, `examples/three/index.html?${query}`);
        await page.evaluate(async () => {
            globalThis.example = await import("./main.js");
            example.renderer.setAnimationLoop(null);
        });
        await use(page);
    });
}

/** Leaves only what `render` draws, which has no mipmaps. */
export function matchRender(page, camera) {
    return page.evaluate(({ eye, target }) => {
        example.floor.visible = example.flock.castShadow = false;
        for (const map of new Set(example.flock.children.flatMap(({ material }) => material.map ?? [])))
            Object.assign(map, { minFilter: map.magFilter, needsUpdate: true });
        example.renderer.setPixelRatio(2);
        example.camera.position.set(...eye);
        example.camera.lookAt(...target);
    }, camera);
}
