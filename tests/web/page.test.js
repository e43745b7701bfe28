// The viewer as a page: its address, its tables and fields, phones, slow devices and those with no WebGL.

import assert from "node:assert/strict";
import { after, test } from "node:test";
import { bake } from "./bakes.js";
import { launch, withPage } from "./browser.js";
import { difference, percent } from "./pictures.js";
import { choose, pageOf, picture, pictureSoFar, settled, withViewer } from "./viewing.js";

const browser = await launch();
after(() => browser.close());
const toy = bake("toy");

async function type(page, field, text) {
    await page.fill(field, text);
    await page.press(field, "Enter");
}

const addressHolds = (page, text) => page.waitForFunction((part) => location.hash.includes(part), text);
const settingsIn = (page) => page.evaluate("Object.fromEntries(new URLSearchParams(location.hash.slice(1)))");

test("The address keeps the view, which opens again from it, and holds nothing that is as usual", async () => {
    let shared, seen;
    await withViewer(browser, toy, { tier: "<b>", rate: "fast", nothing: 1 }, async (page) => {
        const entries = await page.evaluate("history.length");
        await page.waitForFunction(() => !location.hash.includes("nothing"));
        assert.deepEqual(await settingsIn(page), { playing: "0", split: "0", background: "slate" });
        await choose(page, "tier", "cards");
        await type(page, "#rate-typed", "12.345");
        await type(page, "#clock", "0.3");
        await page.press("canvas", "ArrowLeft");
        await addressHolds(page, "eye=");
        [shared, seen] = [await settingsIn(page), await picture(page)];
        assert.deepEqual([shared.tier, shared.rate, shared.time], ["cards", "12.345", "0.3"]);
        assert.equal(await page.evaluate("history.length"), entries);

        await page.evaluate("location.hash = 'playing=0&clip=1'");
        await page.waitForFunction(() => document.querySelector("#clip").selectedIndex === 1);
        assert.ok(await page.isChecked("[name=tier][value=auto]"));
    });
    await withViewer(browser, toy, shared, async (page) => assert.ok(difference(await picture(page), seen) < 0.001));
});

test("A typed value moves its slider and keeps to its range, and no number changes nothing", () =>
    withViewer(browser, toy, {}, async (page) => {
        const both = async () => [await page.inputValue("#shutter-typed"), await page.inputValue("#shutter")];
        for (const [text, value] of [
            ["172.8", "172.8"],
            ["", "172.8"],
            ["900", "360"],
            ["901", "360"],
            ["-1", "0"],
        ]) {
            await type(page, "#shutter-typed", text);
            assert.deepEqual(await both(), [value, value]);
        }
        await page.fill("#shutter", "90");
        assert.deepEqual(await both(), ["90", "90"]);
    }));

test("The error tables follow the tier and the LOD", () => {
    const macaw = bake("macaw");
    return withViewer(browser, macaw, { tier: "sharp" }, async (page) => {
        const marked = async () => (
            await settled(page),
            page.locator("[aria-current=true] td:first-child").allTextContents()
        );
        for (const [tier, rows] of [
            ["cards", ["cards"]],
            ["sharp", []],
            ["auto", ["volume"]],
        ]) {
            await choose(page, "tier", tier);
            assert.deepEqual(await marked(), rows);
        }
        await type(page, "#rate-typed", "3");
        assert.deepEqual(await marked(), ["smear"]);

        const worst = async () => Number(/([\d.]+) mm/.exec(await page.textContent("tr:has-text('Worst error')"))[1]);
        const { clips, lods } = macaw.manifest;
        const millimetres = (metres) => Number((1000 * metres).toPrecision(3));
        assert.equal(await worst(), millimetres(clips[0].error.worst));
        await page.selectOption("#lod", "1");
        assert.equal(await worst(), millimetres(clips[0].error.worst + lods[0].error));
    });
});

test("On a phone a swipe up the picture scrolls to the controls, and a sideways one orbits", () =>
    withPage(
        browser,
        { width: 320, height: 480 },
        async (page) => {
            await page.goto(`${pageOf(toy)}#playing=0&tier=sharp&split=0`);
            await settled(page);
            const device = await page.context().newCDPSession(page);
            const swipe = async (across, down) => {
                for (let step = 0; step <= 5; ++step) {
                    const touchPoints = [{ x: 100 + (across * step) / 5, y: 220 + (down * step) / 5 }];
                    await device.send("Input.dispatchTouchEvent", {
                        type: step ? "touchMove" : "touchStart",
                        touchPoints,
                    });
                }
                await device.send("Input.dispatchTouchEvent", { type: "touchEnd", touchPoints: [] });
            };
            await swipe(120, 0);
            await addressHolds(page, "eye=");
            const { eye } = await settingsIn(page);
            assert.deepEqual(await page.evaluate("[scrollY, document.documentElement.scrollWidth]"), [0, 320]);
            await swipe(0, -200);
            await page.waitForFunction(() => scrollY > 100);
            await page.tap("#bounds");
            await addressHolds(page, "bounds=1");
            assert.equal((await settingsIn(page)).eye, eye);
        },
        { isMobile: true, hasTouch: true },
    ));

test("The swarm's reference queues only a few instances on a device that is stuck, and goes on when that does", () =>
    withViewer(browser, toy, { tier: "reference" }, async (page) => {
        await page.evaluate(() => {
            const gl = document.querySelector("canvas").getContext("webgl2");
            const { drawElementsInstanced, getSyncParameter } = gl;
            Object.assign(globalThis, { instances: 0, stuck: true });
            gl.getSyncParameter = (...words) =>
                globalThis.instances && globalThis.stuck ? gl.UNSIGNALED : getSyncParameter.apply(gl, words);
            gl.drawElementsInstanced = (...words) => {
                globalThis.instances += words[4];
                drawElementsInstanced.apply(gl, words);
            };
        });
        await page.check("#swarm");
        await type(page, "#shutter-typed", "1");
        await addressHolds(page, "shutter=1&");
        const queued = await page.evaluate("instances");
        assert.ok(queued > 0 && queued < 20, `${queued} instances are queued`);

        // With so short a shutter, the slices add up to the sharp swarm.
        await page.evaluate("stuck = false");
        await page.waitForFunction(() => globalThis.instances > 2100);
        const reference = await pictureSoFar(page);
        await choose(page, "tier", "sharp");
        const apart = difference(reference, await picture(page), 8);
        assert.ok(apart < 0.2, percent(apart));
    }));

test("With WebGL turned off, or unknown, the page says so and still has its tables", async (t) => {
    const without = await launch(["--disable-3d-apis"]);
    t.after(() => without.close());
    for (const [host, script] of [
        [without, "undefined"],
        [browser, "delete globalThis.WebGL2RenderingContext"],
    ])
        await withPage(host, undefined, async (page) => {
            await page.addInitScript(script);
            await page.goto(pageOf(toy));
            await settled(page);
            assert.match(await page.innerText("#notice"), /^This browser has no WebGL2\./);
            assert.ok(await page.isVisible("#notice"));
            assert.ok(await page.isVisible("text=Worst error"));
            assert.ok(await page.isHidden("#play"));
        });
});
