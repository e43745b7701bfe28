import assert from "node:assert/strict";
import { after, test } from "node:test";
import { cook, effect } from "./bakes.js";
import { launch } from "./browser.js";
import { difference, fromDataUrl, percent, rendered } from "./pictures.js";
import { matchRender, withExample } from "./three_example.js";
import { choose, picture, visibleControls, withViewer } from "./viewing.js";

/** Over squares of 4 pixels, since a leaf is about one pixel wide. */
const tolerance = 0.06;
const square = 4;

const browser = await launch();
after(() => browser.close());

const tree = { eye: [0, 3.2, 9], target: [0, 3.2, 0] };
const cameras = { pivots: tree, colours: tree, sway: { eye: [0.3, 0.5, 1.5], target: [0, 0, 0] } };
const time = 7.3;

function drawn(page, seconds = time) {
    return page
        .evaluate((at) => (example.draw(at), example.renderer.domElement.toDataURL()), seconds)
        .then((url) => fromDataUrl(page, url));
}

for (const [form, camera] of Object.entries(cameras))
    test(`The viewer and three.js agree with render, in the wind and too far for it: ${form}`, async (t) => {
        const subject = effect(form);
        const expected = {};
        const assertAgrees = (name, actual, right, wrong) => {
            const [near, far] = [right, wrong].map((key) => difference(actual, expected[key], square));
            t.diagnostic(`${name}, ${right}: ${percent(near)}, and ${percent(far)} from ${wrong}`);
            assert.ok(near < tolerance && far > 2 * near);
        };
        await withViewer(browser, subject, { ...camera, time, strength: 1, direction: 180 }, async (page) => {
            expected.windy = await rendered(page, subject, { ...camera, time, wind: 1, "wind-direction": [-1, 0, 0] });
            expected.calm = await rendered(page, subject, { ...camera, time, wind: 0 });
            assertAgrees("viewer", await picture(page), "windy", "calm");
            if (form === "sway") return;
            await page.fill("#disable", "2");
            assertAgrees("viewer", await picture(page), "calm", "windy");
        });
        await withExample(browser, `bake=${subject.url}&count=1&matte`, async (page) => {
            await matchRender(page, camera);
            await page.evaluate("example.flock.wind.strength = 1; example.flock.wind.direction.set(-3, 0, 0)");
            assertAgrees("three.js", await drawn(page), "windy", "calm");
            await page.evaluate("example.flock.disableDistance = 1");
            assertAgrees("three.js", await drawn(page), "calm", "windy");
        });
    });

test("In three.js a plant's shadow sways until the camera is too far, and a flock out of sight is culled", () =>
    withExample(browser, `bake=${effect("colours").url}&count=1`, async (page) => {
        await page.evaluate(() => {
            const { camera, floor, flock } = example;
            flock.wind.strength = 1;
            floor.position.y = -8;
            camera.fov = 60;
            camera.updateProjectionMatrix();
            camera.position.set(-5, -2, -7);
            camera.lookAt(-5, -8, -7.01);
        });
        const moves = async () => difference(await drawn(page, 1), await drawn(page, 2.5), square);
        assert.ok((await moves()) > 0.01, "The shadow does not move");
        await page.evaluate("example.flock.disableDistance = 8");
        assert.equal(await moves(), 0);

        const callsLookingAt = (target) =>
            page.evaluate((point) => {
                const { camera, flock, renderer } = example;
                camera.position.set(0, 3, 30);
                camera.lookAt(...point);
                flock.update(0, camera, renderer);
                renderer.info.autoReset = false;
                renderer.info.reset();
                renderer.render(flock, camera);
                return renderer.info.render.calls;
            }, target);
        assert.ok((await callsLookingAt([0, 3, 0])) > (await callsLookingAt([0, 3, 60])));
    }));

test("The example's folder is a grove with a draw for each plant, and only the wind's controls", () =>
    withViewer(browser, { folder: cook("examples/grove.toml", "grove") }, { density: 2, time }, async (page) => {
        assert.match(await page.textContent("#captions"), /81 instances in 3 draws/);
        assert.deepEqual(await page.locator("#plant option").allTextContents(), ["aspen", "grass", "maple"]);
        const wind = ["direction", "strength", "gustiness", "gusts", "disable"];
        assert.deepEqual(await visibleControls(page), ["time", "grove", "bounds", ...wind, "plant", "density", "show"]);
        await choose(page, "show", "gusts");
        let before = await picture(page);
        const actions = {
            scrub: () => page.fill("#time", "8.5"),
            direction: () => page.fill("#direction", "90"),
            gusts: () => page.fill("#gusts", "1"),
            gustiness: () => page.fill("#gustiness", "0"),
            plant: () => page.selectOption("#plant", "grass"),
        };
        for (const [name, act] of Object.entries(actions)) {
            await act();
            const now = await picture(page);
            assert.ok(difference(now, before) > 0.02, name);
            before = now;
        }
        assert.equal(await page.textContent("caption"), "Wind of grass");
        assert.equal(await page.isChecked("#grove"), false);
    }));
