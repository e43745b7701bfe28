import assert from "node:assert/strict";
import { after, test } from "node:test";
import { effect } from "./bakes.js";
import { launch } from "./browser.js";
import { difference, fromDataUrl, percent, rendered } from "./pictures.js";
import { matchRender, withExample } from "./three_example.js";
import { picture, visibleControls, withViewer } from "./viewing.js";

/** Over squares of 4 pixels, since each host filters the pictures in its own way. */
const tolerance = 0.04;
const square = 4;

const browser = await launch();
after(() => browser.close());
const ribbons = effect("ribbons");
const camera = { eye: [1.5, 1, 4.5], target: [0, 0.3, 0] };
const time = 0.7;

async function assertAgrees(t, page, actual) {
    const now = difference(actual, await rendered(page, ribbons, { ...camera, time }), square);
    const later = difference(actual, await rendered(page, ribbons, { ...camera, time: time + 0.6 }), square);
    t.diagnostic(`${percent(now)}, and ${percent(later)} from a later time`);
    assert.ok(now < tolerance && later > tolerance);
}

test("The viewer's ribbons agree with render, trail behind a flight, and have no controls of blur", (t) =>
    withViewer(browser, ribbons, { ...camera, time }, async (page) => {
        const still = await picture(page);
        await assertAgrees(t, page, still);
        await page.fill("#flight", "10");
        assert.ok(difference(await picture(page), still, square) > tolerance);
        assert.deepEqual(await visibleControls(page), [
            "time",
            "swarm",
            "bounds",
            "clip",
            "speed",
            "flight",
            "show",
            "background",
        ]);
    }));

test("Ribbons in three.js agree with render, and trail behind an instance that has moved", (t) =>
    withExample(browser, `bake=${ribbons.url}&count=1&matte`, async (page) => {
        await matchRender(page, camera);
        // The instance comes along +Z, and is at the origin at the picture's time.
        const arriving = async (speed) => {
            const url = await page.evaluate(
                (job) => {
                    const { flock, camera: eye, renderer, draw } = example;
                    flock.update(0, eye, renderer);
                    flock.play(0, 0);
                    flock.position.z = -job.speed * job.time;
                    flock.update(0, eye, renderer);
                    flock.position.z = 0;
                    draw(job.time);
                    return renderer.domElement.toDataURL();
                },
                { speed, time },
            );
            return fromDataUrl(page, url);
        };
        const still = await arriving(0);
        await assertAgrees(t, page, still);
        assert.ok(difference(await arriving(10), still, square) > tolerance);
    }));
