import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { after, test } from "node:test";
import { bake, scratch, wingbeat } from "./bakes.js";
import { launch, visit, withPage } from "./browser.js";

/** Of the diagonal. */
const tolerance = 0.0001;

const browser = await launch();
after(() => browser.close());
const [dense, basis, bone] = ["dense", "basis", "macaw"].map((name) => bake(name));

function posed({ folder }, clip, times) {
    const path = join(scratch, "posed.obj");
    wingbeat("pose", folder, "--clip", clip, "--time", times, "-o", path);
    return [...readFileSync(path, "utf8").matchAll(/^v (.*)$/gm)].flatMap((line) => line[1].split(" ").map(Number));
}

function farthestApart(a, b) {
    assert.equal(a.length, b.length);
    let farthest = 0;
    for (let i = 0; i < a.length; i += 3)
        farthest = Math.max(farthest, Math.hypot(a[i] - b[i], a[i + 1] - b[i + 1], a[i + 2] - b[i + 2]));
    return farthest;
}

test("The bakes cover every encoding, a cubic clip and several pages", () => {
    const manifests = [dense, basis, bone].map(({ manifest }) => manifest);
    assert.deepEqual(
        manifests.map(({ encoding }) => encoding),
        ["dense", "basis", "bone"],
    );
    assert.ok(manifests.some(({ clips }) => clips.some(({ blend }) => blend === "cubic")));
    assert.ok(dense.manifest.pages.length > 1);
});

for (const [subject, png] of [
    [dense, false],
    [basis, false],
    [bone, false],
    [bone, true],
]) {
    const { encoding, clips } = subject.manifest;
    test(`GLSL ES gives the vertices of pose: ${encoding}${png ? ", from PNG" : ""}`, (t) =>
        withPage(browser, undefined, async (page) => {
            await visit(page, "tests/web/playback.html");
            const times = clips.map(({ duration }) => [0.003, 0.377, 0.996].map((share) => share * duration));
            const played = JSON.parse(
                await page.evaluate(
                    async (job) => JSON.stringify(await (await import("./play_vertices.js")).playVertices(job)),
                    { url: `/bakes/${subject.name}`, times, png },
                ),
            );
            clips.forEach(({ name, blend, error: { diagonal } }, clip) => {
                const apart = farthestApart(played[clip], posed(subject, clip, times[clip])) / diagonal;
                t.diagnostic(`${name}, ${blend}: ${apart.toExponential(1)} of the diagonal`);
                assert.ok(apart < tolerance);
            });
            const later = posed(
                subject,
                0,
                times[0].map((time) => time + 0.001),
            );
            assert.ok(farthestApart(played[0], later) > tolerance * clips[0].error.diagonal, "A millisecond must show");
        }));
}
