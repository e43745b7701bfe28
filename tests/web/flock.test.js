import assert from "node:assert/strict";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { after, test } from "node:test";
import { socketPose } from "#shaders/wingbeat_three_sockets.js";
import { bake, scratch } from "./bakes.js";
import { launch, visit, withPage, withWebGpu } from "./browser.js";
import { paintedModel } from "./painted.js";
import { difference, fromDataUrl, percent } from "./pictures.js";
import { matchRender, picture, withExample } from "./three_example.js";

const browser = await launch(withWebGpu);
after(() => browser.close());

const model = join(scratch, "painted.gltf");
writeFileSync(model, JSON.stringify(paintedModel()));
const painted = bake("painted", [() => model, "--mode dense --blur off --flow off --socket Wing"]);

/** Runs `script` in a page, on a flock of two that nothing draws. */
async function onFlock(url, script, options) {
    let result;
    await withPage(browser, undefined, async (page) => {
        await visit(page, "tests/web/playback.html");
        const kit = await page.evaluateHandle(
            async (job) => {
                const [THREE, { Flock, loadBake }] = [
                    await import("three"),
                    await import("wingbeat/wingbeat_three.js"),
                ];
                const flock = new Flock(await loadBake(job.url, job.options), { count: 2 });
                const [camera, renderer] = [new THREE.PerspectiveCamera(), new THREE.WebGLRenderer()];
                return { THREE, flock, camera, renderer, at: (time) => flock.update(time, camera, renderer) };
            },
            { url, options },
        );
        result = await kit.evaluate(script);
    });
    return result;
}

function assertNear(actual, expected, name) {
    const apart = Math.max(...expected.map((value, index) => Math.abs(value - actual[index])));
    assert.ok(apart < 0.01, `${name}: ${actual} is not ${expected}`);
}

test("A socket follows its bone in every mode, through a crossfade, and at a new beat rate", async () => {
    const tips = await onFlock("/bakes/painted", ({ THREE, flock, at }) => {
        flock.setMatrixAt(1, new THREE.Matrix4().makeTranslation(0, 5, 0));
        const tipAt = (time) => {
            at(time);
            return new THREE.Vector3(1, 0, 0).applyMatrix4(flock.getSocketAt(1, "Wing", new THREE.Matrix4())).toArray();
        };
        const played = (clip, options, time) => (at(0), flock.play(1, clip, options), tipAt(time));
        const found = {
            loop: played(0, { speed: 2, phase: 0.1 }, 3.11),
            once: played(1, { mode: "once" }, 9),
            back: played(0, { mode: "ping-pong" }, 1.2),
            fade: (played(0, { speed: 0 }, 0), played(1, { fade: 1 }, 0.5)),
            before: played(0, { speed: 0.5 }, 0.2),
        };
        flock.setBeatRateAt(1, 10);
        Object.assign(found, { same: tipAt(0.2), faster: tipAt(0.22) });
        flock.setBeatRateAt(1, 0);
        return { ...found, restored: tipAt(0.4) };
    });
    // The wing turns about Z at X = 0.05, and in the second clip the body flies along Z.
    const tip = (time, z = 0) => {
        const angle = 0.8 * Math.sin(2 * Math.PI * time);
        return [0.05 + Math.cos(angle), 5 + Math.sin(angle), z];
    };
    assert.equal(painted.manifest.clips[0].period, 1);
    const expected = { loop: tip(0.32), once: tip(0, 20), back: tip(0.8), fade: tip(0, 5), before: tip(0.1) };
    Object.assign(expected, { same: tip(0.1), faster: tip(0.3), restored: tip(0.39) });
    for (const name in expected) assertNear(tips[name], expected[name], name);
    const unknown = onFlock("/bakes/painted", ({ flock }) => flock.getSocketAt(0, "Tail"));
    await assert.rejects(unknown, /no socket Tail\. Bake it with --socket Tail/);
});

test("A socket's rows blend in each of the format's ways", () => {
    // X is the cube of the row's number, as a code.
    const row = (_, number) => [number && number ** 3 + 1023, ...Array(10).fill(0), 1024];
    const halves = Uint16Array.from(Array.from({ length: 9 }, row).flat());
    const expected = {
        linear: [4.5, 45.5, 64],
        cubic: [3.375, 42.875, 64],
        step: [1, 27, 64],
        jump: [17.5, 279.5, 512],
    };
    for (const blend in expected) {
        const socket = { numbers: { frames: 4, blend, step: 1 }, halves };
        assertNear(
            [1.5, 3.5, 4].map((time) => socketPose(socket, 4, time).position.x),
            expected[blend],
            blend,
        );
    }
});

test("Each end of a clip is announced once, and a beat rate counts the blur's beats", async () => {
    const [flap, glide] = bake("macaw").manifest.clips;
    assertNear([flap.duration / flap.blur[0].period, glide.duration, glide.period], [2, 3, 3], "The clips");
    const events = await onFlock("/bakes/macaw", ({ flock, at }) => {
        const heard = [];
        let now = 0;
        for (const type of ["finished", "loop"])
            flock.addEventListener(type, ({ index, clip }) => heard.push(`${now} ${type} ${index} ${clip}`));
        flock.addEventListener(
            "finished",
            ({ index, clip }) => clip === "glide" && flock.play(index, "flap", { mode: "once", phase: 1, speed: -1 }),
        );
        flock.play(0, "glide", { mode: "once" });
        flock.setBeatRateAt(0, 0.45);
        flock.play(1, "flap");
        flock.setBeatRateAt(1, 1.1);
        for (; now <= 4; now += 0.25) at(now);
        return heard;
    });
    assert.deepEqual(events, ["2 loop 1 flap", "2.25 finished 0 glide", "3 finished 0 flap", "3.75 loop 1 flap"]);
});

test("Each instance takes the coarsest LOD whose error is under a pixel", async () => {
    const [{ triangles }] = bake("macaw").manifest.lods;
    const counts = await onFlock(
        "/bakes/macaw",
        ({ THREE, flock, camera, renderer, at }) => {
            flock.tier = "sharp";
            const drawn = (...ranges) => {
                ranges.forEach((range, index) =>
                    flock.setMatrixAt(index, new THREE.Matrix4().makeTranslation(0, 0, -range)),
                );
                at(0);
                renderer.render(flock, camera);
                return renderer.info.render.triangles;
            };
            renderer.setSize(8, 1000);
            const found = [drawn(1.5, 1.5), drawn(1.5, 50), drawn(50, 50)];
            flock.lodPixels = 0;
            return [...found, drawn(50, 50)];
        },
        { lod: "auto" },
    );
    const full = counts[0] / 2;
    assert.ok(full > 1.5 * triangles);
    assert.deepEqual(counts, [2 * full, full + triangles, 2 * triangles, 2 * full]);
});

for (const renderer of ["", "&webgpu"])
    test(`A flock has the whole material, as three plays the artist's file${renderer && ", on WebGPU"}`, (t) =>
        withExample(browser, `bake=/bakes/painted&count=1${renderer}`, async (page) => {
            await page.evaluate(async () => {
                const [{ AnimationMixer }, { GLTFLoader }] = [
                    await import("three"),
                    await import("three/addons/loaders/GLTFLoader.js"),
                ];
                const { scene, animations } = await new GLTFLoader().loadAsync("/bakes/painted.gltf");
                const mixer = new AnimationMixer(scene);
                mixer.clipAction(animations[0]).play();
                mixer.setTime(0.125);
                example.scene.add(Object.assign(scene, { visible: false }));
                globalThis.original = scene;
            });
            const original = async () => {
                await page.evaluate("original.visible = true; example.flock.visible = false");
                const url = await page.evaluate("example.draw(0), example.renderer.domElement.toDataURL()");
                await page.evaluate("original.visible = false; example.flock.visible = true");
                return fromDataUrl(page, url);
            };
            const assertSame = async (eye) => {
                await matchRender(page, { eye, target: [0, 0.1, 0] });
                const apart = difference(await picture(page, "sharp", [[0, {}]], 0.125), await original());
                t.diagnostic(`from ${eye}: ${percent(apart)}`);
                assert.ok(apart < 0.01);
            };
            // Only one of the two sees the body, which has one side.
            await assertSame([-1.8, 1.5, 1.4]);
            await assertSame([1.8, 1.5, 1.4]);
        }));
