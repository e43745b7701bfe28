import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { createHash } from "node:crypto";
import { join } from "node:path";
import { after, test } from "node:test";
import { bake, bakeOnly } from "./bakes.js";
import { launch } from "./browser.js";
import { difference, grain, percent, rendered, size } from "./pictures.js";
import { matchRender, picture, withExample } from "./three_example.js";

/** Over squares of 4 pixels, since the edges are sampled differently. */
const tolerance = 0.06;
const square = 4;

const browser = await launch();
after(() => browser.close());
const macaw = bake("macaw");
const view = { eye: [1.3, 0.8, 1.2], target: [0, 0.05, -0.05] };

test("The example agrees with render in every tier, and through a crossfade", (t) =>
    withExample(browser, "bake=/bakes/macaw&count=1&matte", async (page) => {
        await matchRender(page, view);
        const apartFrom = async (actual, shot) =>
            difference(actual, await rendered(page, macaw, { ...view, shutter: 1 / 60, ...shot }), square);
        const assertAgrees = async (name, actual, shot) => {
            const apart = await apartFrom(actual, shot);
            t.diagnostic(`${name}: ${percent(apart)}`);
            assert.ok(apart < tolerance, `${name} is ${percent(apart)} off`);
        };
        const [flap, glide] = macaw.manifest.clips;
        const beating = ["flap", { beatRate: 31, phase: 0.11 / flap.duration }];
        const shot = { time: 0.11, "beat-rate": 31 };
        const pictures = {};
        for (const tier of ["sharp", "smear", "volume", "cards", "auto", "auto-cards"]) {
            pictures[tier] = await picture(page, tier, [beating]);
            await assertAgrees(tier, pictures[tier], { ...shot, tier });
        }
        for (const wrong of [{ tier: "sharp" }, { tier: "cards" }, { tier: "volume", time: 0.14 }]) {
            const apart = await apartFrom(pictures.volume, { ...shot, ...wrong });
            t.diagnostic(`the volume from ${JSON.stringify(wrong)}: ${percent(apart)}`);
            assert.ok(apart > tolerance);
        }

        const fading = [beating, ["glide", { fade: 1 }]];
        await assertAgrees("a fade's start", await picture(page, "auto", fading, 0), shot);
        const end = await picture(page, "auto", fading, 1);
        await assertAgrees("its end", end, { clip: glide.name, time: 1 });
        const middle = await picture(page, "auto", fading, 0.5);
        for (const alone of [beating, ["glide", {}]])
            assert.ok(difference(middle, await picture(page, "auto", [alone], 0.5), square) > tolerance);

        const finished = await picture(page, "auto", [["flap", { beatRate: 31, mode: "once" }]], 5);
        await assertAgrees("after playing once", finished, { tier: "sharp", time: flap.duration });
    }));

test("One frame of the smear agrees with render, and is not grainy", (t) =>
    withExample(browser, "bake=/bakes/macaw&count=1&matte", async (page) => {
        await matchRender(page, view);
        const [{ duration, blur }] = macaw.manifest.clips;
        const measure = async (tier, rate, smooth) => {
            await page.evaluate(`example.flock.smoothSmear = ${smooth}`);
            const actual = await picture(page, tier, [["flap", { beatRate: rate, phase: 0.11 / duration }]], 0, 1);
            const shot = { ...view, size: 2 * size, shutter: 1 / 60, time: 0.11, "beat-rate": rate, tier };
            const expected = await rendered(page, macaw, shot);
            const found = { apart: difference(actual, expected, square), grain: grain(actual, expected) };
            const name = `${tier} at ${rate.toFixed(1)} Hz, ${smooth ? "smooth" : "dithered"}`;
            t.diagnostic(`${name}: ${percent(found.apart)}, grain ${found.grain.toFixed(1)}`);
            return found;
        };
        // Texture and edges, which the two sample differently, count as grain too.
        const sharp = await measure("sharp", 5, true);
        assert.ok((await measure("smear", 5, false)).grain > 1.5 * sharp.grain);
        for (const smooth of [await measure("auto", 0.7, true), await measure("smear", 5, true)])
            assert.ok(smooth.apart < tolerance && smooth.grain < sharp.grain);

        // This smear is so long that one frame shows its copies, which `render` melts together.
        const rate = (0.75 * blur[0].volume.handover * 60) / blur[0].period;
        const [dithered, smooth] = [await measure("auto", rate, false), await measure("auto", rate, true)];
        assert.ok(smooth.apart < dithered.apart && smooth.grain < sharp.grain);
    }));

for (const only of ["volume", "cards"])
    test(`A bake with only its ${only} draws that for either tier`, (t) => {
        const subject = bakeOnly(only);
        return withExample(browser, `bake=/bakes/${subject.name}&count=1&matte`, async (page) => {
            await matchRender(page, view);
            const expected = await rendered(page, subject, { ...view, shutter: 1 / 60, "beat-rate": 31, tier: only });
            for (const tier of ["volume", "cards"]) {
                const apart = difference(await picture(page, tier, [["flap", { beatRate: 31 }]]), expected, square);
                t.diagnostic(`${tier}: ${percent(apart)}`);
                assert.ok(apart < tolerance);
            }
        });
    });

test("The blur's bytes reach the device unchanged", () =>
    withExample(browser, "bake=/bakes/macaw&count=1", async (page) => {
        for (const tier of ["volume", "cards"]) {
            const uploaded = await page.evaluate(async (name) => {
                const texture = (await (await import("wingbeat")).loadBake("/bakes/macaw")).parts[0][0][name];
                const gl = example.renderer.getContext();
                example.renderer.initTexture(texture);
                const handle = example.renderer.properties.get(texture).__webglTexture;
                gl.bindFramebuffer(gl.READ_FRAMEBUFFER, gl.createFramebuffer());
                gl.framebufferTexture2D(gl.READ_FRAMEBUFFER, gl.COLOR_ATTACHMENT0, gl.TEXTURE_2D, handle, 0);
                const bytes = new Uint8Array(4 * texture.width * texture.height);
                gl.readPixels(0, 0, texture.width, texture.height, gl.RGBA, gl.UNSIGNED_BYTE, bytes);
                return [...new Uint8Array(await crypto.subtle.digest("SHA-256", bytes))];
            }, tier);
            // A canvas would premultiply them.
            const decode = "import sys, PIL.Image; sys.stdout.buffer.write(PIL.Image.open(sys.argv[1]).tobytes())";
            const file = join(macaw.folder, macaw.manifest.clips[0].blur[0][tier].texture.file);
            const stored = execFileSync("/usr/bin/python3", ["-c", decode, file], { maxBuffer: Infinity });
            assert.deepEqual(uploaded, [...createHash("sha256").update(stored).digest()]);
        }
    }));

test("A dense bake of several pages, with a normal map, agrees too", (t) => {
    const dense = bake("dense");
    return withExample(browser, "bake=/bakes/dense&count=1&matte", async (page) => {
        const close = { eye: [0.16, 0.1, 0.14], target: [0, 0, 0] };
        await matchRender(page, close);
        const actual = await picture(page, "auto", [[0, {}]], 0.3);
        const apart = difference(actual, await rendered(page, dense, { ...close, time: 0.3 }), square);
        t.diagnostic(percent(apart));
        assert.ok(apart < tolerance);
    });
});

test("Shadows follow the animation, and a blur casts one", () =>
    withExample(browser, "bake=/bakes/macaw&count=1", async (page) => {
        // From under the flyer, only the floor is in sight.
        await page.evaluate(() => {
            const { camera, floor } = example;
            const height = floor.position.y;
            camera.fov = 120;
            camera.updateProjectionMatrix();
            camera.position.set(0.4 * height, 0.55 * height, 0.6 * height);
            camera.lookAt(0.4 * height, height, 0.61 * height);
        });
        const shadow = (tier, phase) => picture(page, tier, [["flap", { beatRate: 60, phase }]]);
        const [sharp, later, blurred] = [
            await shadow("sharp", 0),
            await shadow("sharp", 0.12),
            await shadow("cards", 0),
        ];
        await page.evaluate("example.flock.shutter = 0");
        const unblurred = await shadow("cards", 0);
        assert.ok(difference(later, sharp, square) > 0.02, "The shadow does not move");
        assert.ok(difference(blurred, sharp, square) > 0.02, "The shadow does not blur");
        assert.ok(difference(unblurred, sharp, square) < 0.005, "The hidden wings cast no shadow");
    }));

test("More instances take no more draws, the controls work, and mistakes are named", async () => {
    const draws = (page) =>
        page.evaluate(() => {
            const { info } = example.renderer;
            info.autoReset = false;
            info.reset();
            example.draw(10);
            return { ...info.render };
        });
    await withExample(browser, "bake=/bakes/macaw&count=5", async (page) => {
        const flapping = await draws(page);
        const [one, twenty] = await page.evaluate(async () => {
            const { Flock, loadBake, disposeBake } = await import("wingbeat");
            const { renderer, camera } = example;
            const loaded = await loadBake("/bakes/macaw", { lod: 1 });
            const counts = [1, 20].map((count) => {
                const flock = new Flock(loaded, { count });
                for (let index = 0; index < count; ++index)
                    flock.play(index, "flap", { beatRate: 90, phase: index / 20 });
                flock.shutter = 1;
                flock.update(0, camera, renderer);
                renderer.info.reset();
                renderer.render(flock, camera);
                flock.dispose();
                return { ...renderer.info.render };
            });
            disposeBake(loaded);
            return counts;
        });
        assert.equal(twenty.calls, one.calls);
        assert.equal(Math.round(twenty.triangles / one.triangles), 20);

        await page.selectOption("[name=tier]", "smear");
        assert.ok((await draws(page)).triangles > flapping.triangles);
        await page.selectOption("[name=clip]", "glide");
        await page.evaluate("example.flock.update(0, example.camera, example.renderer)");
        await page.dispatchEvent("[name=clip]", "change");
        assert.ok((await draws(page)).triangles < flapping.triangles);

        await assert.rejects(page.evaluate("example.flock.play(0, 'soar')"), /no clip soar\. Use one of flap, glide/);
        bake("toy");
        const loading = page.evaluate(async () => (await import("wingbeat")).loadBake("/bakes/toy"));
        await assert.rejects(loading, /baked for unity\. Bake it with --engine gltf/);
    });
});
