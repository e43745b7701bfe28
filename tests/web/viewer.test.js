import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { cpSync, existsSync, mkdirSync, realpathSync, statSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { after, test } from "node:test";
import { bake, bakeOnly, scratch, storedBlur, wingbeat } from "./bakes.js";
import { launch } from "./browser.js";
import { difference, percent, rendered } from "./pictures.js";
import { awkwardNames } from "./toy.js";
import { choose, picture, withViewer } from "./viewing.js";

/** Pixel by pixel. The viewer has mipmaps and sums in halves, and `render` does neither. */
const tolerance = 0.04;

const browser = await launch();
after(() => browser.close());

/** The options with which `render` takes the picture that the viewer does, at its 60 fps and 360 degrees. */
function shotOf({ rate, ...settings }) {
    return { ...settings, ...(rate && { "beat-rate": rate }), shutter: 1 / 60 };
}

async function assertAgrees(t, page, subject, shot) {
    const actual = await picture(page);
    const apart = difference(actual, await rendered(page, subject, shot));
    t.diagnostic(`${shot.tier ?? shot.show}: ${percent(apart)}`);
    assert.ok(apart < tolerance, `${JSON.stringify(shot)} is ${percent(apart)} off`);
    return actual;
}

test("Every tier and every view agrees with render, and with no other", (t) => {
    const macaw = bake("macaw");
    const settings = { eye: "1.3,0.8,1.2", target: "0,0.05,-0.05", time: 0.11, rate: 31 };
    return withViewer(browser, macaw, settings, async (page) => {
        const pictures = {};
        for (const tier of ["sharp", "smear", "volume", "cards", "reference", "auto"]) {
            await choose(page, "tier", tier);
            pictures[tier] = await assertAgrees(t, page, macaw, { ...shotOf(settings), tier });
        }
        const later = await rendered(page, macaw, { ...shotOf(settings), time: 0.14 });
        const wrong = [pictures.sharp, pictures.smear, pictures.cards, pictures.reference, later];
        const apart = wrong.map((other) => difference(pictures.volume, other));
        t.diagnostic(`the volume from sharp, smear, cards, reference and a later time: ${apart.map(percent)}`);
        assert.ok(Math.min(...apart) > tolerance);

        for (const show of ["velocity", "flow", "normal"]) {
            await choose(page, "show", show);
            await assertAgrees(t, page, macaw, { ...shotOf(settings), show });
        }
        await choose(page, "show", "colour");
        await page.selectOption("#lod", "1");
        const simplified = difference(await picture(page), pictures.auto);
        assert.ok(simplified > 0 && simplified < 0.2, `The LOD is ${percent(simplified)} off`);
    });
});

test("Two parts, a crossfade of tiers and a blended material agree with render, from a bake for Unity", (t) => {
    const toy = bake("toy");
    const { handover } = toy.manifest.clips[0].blur[0].volume;
    const rate = (0.75 * handover * 60) / toy.manifest.clips[0].blur[0].period;
    const settings = { eye: "2,1.6,2.4", target: "0,0.1,0", time: 0.1, rate };
    return withViewer(browser, toy, settings, async (page) => {
        assert.equal(toy.manifest.clips[0].blur.length, 2);
        assert.match(await page.textContent("#captions"), /smear \+ volume/);
        for (const tier of ["auto", "auto-cards", "cards"]) {
            await choose(page, "tier", tier);
            await assertAgrees(t, page, toy, { ...shotOf(settings), tier });
        }
        await choose(page, "show", "parts");
        await assertAgrees(t, page, toy, { ...shotOf(settings), show: "parts" });
        const names = toy.manifest.clips[0].blur.map(({ name }, place) => `blur_${place}: ${name}`);
        assert.deepEqual(await page.locator("#legend .part").allTextContents(), ["body: stays sharp", ...names]);
    });
});

for (const only of ["volume", "cards"])
    test(`A bake with only its ${only} draws that for either tier`, (t) => {
        const macaw = bakeOnly(only);
        const settings = { eye: "1.3,0.8,1.2", target: "0,0.05,-0.05", time: 0.11, rate: 31 };
        return withViewer(browser, macaw, settings, async (page) => {
            for (const tier of ["volume", "cards", "auto", "auto-cards"]) {
                await choose(page, "tier", tier);
                await assertAgrees(t, page, macaw, { ...shotOf(settings), tier });
                assert.match(await page.textContent("#captions"), new RegExp(`${only}$`));
            }
        });
    });

test("A stored blur of format version 1 agrees with render", (t) => {
    const stored = storedBlur();
    const settings = { eye: "2,1.6,3.4", target: "0,0,0", time: 0.1, rate: 31 };
    return withViewer(browser, stored, settings, async (page) => {
        for (const tier of ["volume", "cards"]) {
            await choose(page, "tier", tier);
            await assertAgrees(t, page, stored, { ...shotOf(settings), tier });
        }
    });
});

test("A bake of several pages with no blur or flow plays, and offers neither", (t) => {
    const dense = bake("dense");
    const settings = { eye: "0.16,0.1,0.14", target: "0,0,0", time: 0.3 };
    return withViewer(browser, dense, settings, async (page) => {
        await assertAgrees(t, page, dense, { ...settings, tier: "auto" });
        const disabled = await page.$$eval("input:disabled", (inputs) => inputs.map((input) => input.value));
        assert.deepEqual(disabled, ["smear", "volume", "cards", "auto-cards", "velocity", "flow"]);
    });
});

test("A swarm of 1,000 takes one draw a tier", () =>
    withViewer(browser, bake("toy"), { tier: "sharp" }, async (page) => {
        // Each sample ends by copying itself into the picture.
        await page.evaluate(() => {
            const gl = document.querySelector("canvas").getContext("webgl2");
            const { drawElementsInstanced, drawArrays } = gl;
            let counts = [];
            gl.drawElementsInstanced = (...words) => {
                counts.push(words[4]);
                drawElementsInstanced.apply(gl, words);
            };
            gl.drawArrays = (...words) => {
                if (counts.length > 0) [globalThis.instanceCounts, counts] = [counts, []];
                drawArrays.apply(gl, words);
            };
        });
        await page.check("#swarm");
        // Three in four play the clip that has two parts.
        const tiers = { sharp: [1000], smear: [1000, 750 * 2 * 7], volume: [1000, 750 * 2], cards: [1000, 750 * 2] };
        for (const [tier, counts] of Object.entries(tiers)) {
            await choose(page, "tier", tier);
            // The first sample is enough, and the caption follows it.
            const draws = tier === "sharp" ? "1 draw: 1 mesh" : `2 draws: 1 mesh, 1 ${tier}`;
            await page.getByText(`1,000 instances in ${draws}`).waitFor();
            assert.deepEqual(await page.evaluate("instanceCounts"), counts);
        }
        assert.ok(new Set(await picture(page)).size > 100, "The picture is blank");
    }));

test("A swarm's smear covers as much as its sharp meshes", () =>
    withViewer(browser, bake("toy"), { tier: "sharp", rate: 3, swarm: 1 }, async (page) => {
        const sharp = await picture(page);
        await choose(page, "tier", "smear");
        const apart = difference(await picture(page), sharp, 8);
        assert.ok(apart > 0 && apart < 0.1, percent(apart));
    }));

test("Each control changes the picture", () =>
    withViewer(browser, bake("toy"), { rate: 20 }, async (page) => {
        const drag = async () => {
            await page.hover("canvas");
            await page.mouse.down();
            await page.mouse.move(70, 40);
            await page.mouse.up();
        };
        const playAWhile = async () => {
            await page.click("#play");
            await page.waitForFunction(() => document.querySelector("#time").valueAsNumber !== 0.25);
            await page.click("#play");
        };
        const actions = {
            scrub: () => page.fill("#time", "0.25"),
            rate: () => page.fill("#rate", "2"),
            shutter: () => page.fill("#shutter", "180"),
            fps: () => page.fill("#fps", "2"),
            drag,
            key: () => page.keyboard.press("+"),
            reset: () => page.dblclick("canvas"),
            bounds: () => page.check("#bounds"),
            overdraw: () => choose(page, "show", "overdraw"),
            split: () => page.check("#split"),
            clip: () => page.selectOption("#clip", "1"),
        };
        let before = await picture(page);
        for (const [name, act] of Object.entries(actions)) {
            await act();
            const now = await picture(page);
            assert.ok(difference(now, before) > tolerance, name);
            before = now;
        }
        await page.fill("#time", "0.25");
        assert.ok(difference(await picture(page), before) < 0.5, "The camera follows a clip that travels");
        await playAWhile();
        assert.notEqual(await page.inputValue("#clock"), "0.250");
    }));

test("Names stay text", () => {
    const folder = join(scratch, "a &lt; 'b' $(c)");
    cpSync(bake("toy").folder, folder, { recursive: true });
    return withViewer(browser, { folder }, {}, async (page) => {
        assert.deepEqual(await page.locator("#clip option").allTextContents(), awkwardNames);
        for (const [index, name] of awkwardNames.entries()) {
            await page.selectOption("#clip", `${index}`);
            assert.equal(await page.textContent("caption"), `Playback of ${name}`);
        }
        assert.equal(await page.textContent("h1"), "a &lt; 'b' $(c)");
        assert.equal(await page.evaluate("globalThis.injected"), undefined);
    });
});

test("The page goes in the bake's folder, and leaves the bake up to date", () => {
    const { folder } = bake("basis");
    const baked = () => statSync(join(folder, "bake.json")).ino;
    const before = baked();
    assert.match(wingbeat("view", folder), /^Wrote .*view\.html/);
    bake("basis");
    assert.equal(baked(), before);
    assert.ok(existsSync(join(folder, "view.html")));
    assert.throws(() => wingbeat("view", folder, "-o", join(folder, "mesh.glb")), { status: 2 });
    assert.throws(() => wingbeat("view", folder, "--open", "--no-open"), { status: 2 });
    assert.throws(() => wingbeat("view", join(scratch, "nothing")), { status: 3 });
    assert.throws(() => wingbeat("view", folder, "-o", join(scratch, "nowhere", "view.html")), { status: 5 });
});

test("It opens a browser only when told to, and the path reaches it as one word", () => {
    const [programs, page] = [join(scratch, "programs"), "-a $(b) 'c';.html"];
    mkdirSync(programs, { recursive: true });
    const view = (...flags) =>
        execFileSync(process.env.WINGBEAT, ["view", bake("basis").folder, `--output=${page}`, ...flags], {
            cwd: scratch,
            env: { ...process.env, PATH: programs },
            encoding: "utf8",
        });
    writeFileSync(join(programs, "xdg-open"), '#!/bin/sh\necho "opened $# $1"\n', { mode: 0o755 });
    assert.ok(view("--open").includes(`opened 1 ${join(realpathSync(scratch), page)}\n`));
    assert.doesNotMatch(view("--no-open"), /opened/);
    assert.doesNotMatch(view(), /opened/);
});
