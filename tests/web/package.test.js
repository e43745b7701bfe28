import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { cpSync, mkdirSync, mkdtempSync, readdirSync, readFileSync, rmSync, symlinkSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { after, test } from "node:test";
import { bake, source, wingbeat } from "./bakes.js";
import { launch, visit, withPage } from "./browser.js";
import { difference, rendered, size } from "./pictures.js";
import { matchRender, picture } from "./three_example.js";

// Outside the repository, whose own packages would be found from a folder within it.
const root = mkdtempSync(join(tmpdir(), "wingbeat-"));
after(() => rmSync(root, { recursive: true }));
const [written, project] = [join(root, "written"), join(root, "project")];
const installed = join(project, "node_modules/wingbeat");

function run(program, ...words) {
    const { status, stdout, stderr } = spawnSync(program, words, { cwd: project, encoding: "utf8" });
    assert.equal(status, 0, stdout + stderr);
    return stdout.trim();
}

const npm = (...words) => run("npm", ...words, "--offline", "--no-audit", "--cache", join(root, "cache"));

mkdirSync(project);
writeFileSync(join(project, "package.json"), '{ "type": "module" }');
wingbeat("shaders", "--engine", "gltf", "-o", written);
npm("install", "--legacy-peer-deps", `./${npm("pack", written)}`);
// The peers are the versions that the repository has locked.
mkdirSync(join(project, "node_modules/@types"), { recursive: true });
for (const peer of ["three", "@types/three"])
    symlinkSync(join(source, "node_modules", peer), join(project, "node_modules", peer), "junction");

test("The package holds every file, and has the executable's version", () => {
    assert.deepEqual(readdirSync(installed), readdirSync(written));
    const { version } = JSON.parse(readFileSync(join(installed, "package.json"), "utf8"));
    assert.equal(wingbeat("--version").trim(), `wingbeat ${version}`);
});

test("Both entries import by name", () => {
    for (const entry of ["wingbeat", "wingbeat/webgpu"])
        assert.equal(
            run(process.execPath, "-e", `import("${entry}").then((all) => console.log(Object.keys(all).join()))`),
            "Flock,SceneDepth,Wind,disposeBake,loadBake",
        );
});

test("TypeScript accepts a user's code, and refuses its mistakes", () => {
    cpSync(join(source, "tests/web/consumer/main.ts"), join(project, "main.ts"));
    for (const module of ["nodenext", "preserve"])
        run(
            join(source, "node_modules/.bin/tsc"),
            "--strict",
            "--noEmit",
            "--target",
            "es2022",
            "--module",
            module,
            "main.ts",
        );
});

test("The installed files play a bake", async (t) => {
    const [macaw, browser] = [bake("macaw"), await launch()];
    t.after(() => browser.close());
    await withPage(browser, { width: size, height: size }, async (page) => {
        await visit(page, "examples/three/index.html?bake=/bakes/macaw&count=1&matte", installed);
        await page.evaluate(async () =>
            (globalThis.example = await import("./main.js")).renderer.setAnimationLoop(null),
        );
        const view = { eye: [1.3, 0.8, 1.2], target: [0, 0.05, -0.05] };
        await matchRender(page, view);
        const expected = await rendered(page, macaw, { ...view, clip: "glide", time: 1 });
        assert.ok(difference(await picture(page, "sharp", [["glide", {}]], 1), expected, 4) < 0.06);
    });
});

test("A project's own package.json is kept, and ours is replaced", () => {
    const path = join(root, "own/package.json");
    mkdirSync(join(root, "own"));
    for (const text of ['{ "name": "game" }', "{}", "not JSON", '{ "name": "wingbeat" }']) {
        writeFileSync(path, text);
        const kept = /Kept the package\.json/.test(wingbeat("shaders", "--engine", "gltf", "-o", join(root, "own")));
        assert.equal(kept, !text.includes("wingbeat"));
        assert.equal(readFileSync(path, "utf8") === text, kept);
    }
});
