import assert from "node:assert/strict";
import { after, test } from "node:test";
import { bake, effect } from "./bakes.js";
import { launch, withWebGpu } from "./browser.js";
import { difference, percent, rendered } from "./pictures.js";
import { matchRender, picture, withExample } from "./three_example.js";

/** Over squares of 4 pixels, as under WebGLRenderer. */
const tolerance = 0.06;
const square = 4;

const browser = await launch(withWebGpu);
after(() => browser.close());
const macaw = bake("macaw");
const view = { eye: [1.3, 0.8, 1.2], target: [0, 0.05, -0.05] };
const beating = ["flap", { beatRate: 31, phase: 0.11 / macaw.manifest.clips[0].duration }];
const shot = { ...view, shutter: 1 / 60, time: 0.11, "beat-rate": 31 };

/** `wrong` is a picture that must not pass for `right`. */
function assertAgrees(t, name, actual, right, wrong) {
    const [near, far] = [right, wrong].map((expected) => difference(actual, expected, square));
    t.diagnostic(`${name}: ${percent(near)}, and ${percent(far)} from the wrong picture`);
    assert.ok(near < tolerance && far > 2 * near, name);
}

test("Every tier agrees with render", (t) =>
    withExample(browser, "bake=/bakes/macaw&count=1&matte&webgpu", async (page) => {
        await matchRender(page, view);
        const tiers = ["sharp", "smear", "volume", "cards"];
        const expected = [];
        for (const tier of tiers) expected.push(await rendered(page, macaw, { ...shot, tier }));
        for (const [index, tier] of tiers.entries())
            assertAgrees(t, tier, await picture(page, tier, [beating]), expected[index], expected.at(index - 1));
    }));

test("A swarm in a crossfade, with its shadows, is the same under every backend", async (t) => {
    const draw = async (page) => {
        await page.evaluate(() => {
            const { camera, flock, renderer, sun } = example;
            sun.shadow.mapSize.setScalar(512);
            renderer.setPixelRatio(2);
            camera.position.multiplyScalar(0.8);
            flock.update(0, camera, renderer);
            for (let index = 0; index < 6; ++index) {
                flock.play(index, "flap", { beatRate: [0.2, 5, 53][index % 3], phase: index / 7 });
                if (index > 3) flock.play(index, "glide", { fade: 0.6 });
            }
        });
        return picture(page, "auto", [], 0.3);
    };
    const query = "bake=/bakes/macaw&count=6&matte";
    let all, floor, unshadowed;
    await withExample(browser, query, async (page) => {
        all = await draw(page);
        await page.evaluate("example.flock.castShadow = false");
        unshadowed = await picture(page, "auto", [], 0.3);
        await page.evaluate("example.flock.visible = false");
        floor = await picture(page, "auto", [], 0.3);
    });
    // The floor would hide any error, so this is a share of what the flock adds to it.
    const apart = (other) => difference(other, all, square) / difference(floor, all, square);
    for (const backend of ["webgpu", "webgpu=fallback"])
        await withExample(browser, `${query}&${backend}`, async (page) => {
            const found = apart(await draw(page));
            t.diagnostic(`${backend}: ${percent(found)}; WebGL with no shadows: ${percent(apart(unshadowed))}`);
            assert.ok(found < apart(unshadowed) / 2);
        });
});

test("A dense bake of several pages, with a normal map, agrees with render", (t) => {
    const dense = bake("dense");
    return withExample(browser, "bake=/bakes/dense&count=1&matte&webgpu", async (page) => {
        const close = { eye: [0.16, 0.1, 0.14], target: [0, 0, 0] };
        await matchRender(page, close);
        const at = (time) => rendered(page, dense, { ...close, time });
        assertAgrees(t, "dense", await picture(page, "auto", [[0, {}]], 0.3), await at(0.3), await at(0.35));
    });
});

const tree = { eye: [0, 3.2, 9], target: [0, 3.2, 0] };
const cameras = { pivots: tree, colours: tree, sway: { eye: [0.3, 0.5, 1.5], target: [0, 0, 0] } };
for (const [form, camera] of Object.entries(cameras))
    test(`The wind agrees with render, and so does a plant too far for it: ${form}`, (t) => {
        const subject = effect(form);
        return withExample(browser, `bake=${subject.url}&count=1&matte&webgpu`, async (page) => {
            await matchRender(page, camera);
            const time = 7.3;
            const windy = await rendered(page, subject, { ...camera, time, wind: 1, "wind-direction": [-1, 0, 0] });
            const calm = await rendered(page, subject, { ...camera, time, wind: 0 });
            await page.evaluate("example.flock.wind.strength = 1; example.flock.wind.direction.set(-3, 0, 0)");
            assertAgrees(t, "windy", await picture(page, "auto", [], time), windy, calm);
            await page.evaluate("example.flock.disableDistance = 1");
            assertAgrees(t, "calm", await picture(page, "auto", [], time), calm, windy);
        });
    });

test("Ribbons agree with render", (t) => {
    const ribbons = effect("ribbons");
    return withExample(browser, `bake=${ribbons.url}&count=1&matte&webgpu`, async (page) => {
        const camera = { eye: [1.5, 1, 4.5], target: [0, 0.3, 0] };
        await matchRender(page, camera);
        const at = (time) => rendered(page, ribbons, { ...camera, time });
        assertAgrees(t, "ribbons", await picture(page, "auto", [[0, {}]], 0.7), await at(0.7), await at(1.3));
    });
});
