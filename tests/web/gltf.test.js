import assert from "node:assert/strict";
import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import validator from "gltf-validator";
import { bake, bakeNames, scratch, source, wingbeat } from "./bakes.js";
import { dressedModel, glass } from "./dressed.js";

async function errorsIn(bytes) {
    const { issues } = await validator.validateBytes(new Uint8Array(bytes), { maxIssues: 0 });
    return issues.messages.filter((message) => message.severity === 0);
}

test("Every .glb passes Khronos's validator", async (t) => {
    const folders = [join(source, "examples"), ...bakeNames.map((name) => bake(name).folder)];
    const files = folders.flatMap((folder) =>
        readdirSync(folder, { recursive: true })
            .filter((name) => name.endsWith(".glb"))
            .map((name) => join(folder, name)),
    );
    for (const kind of [/macaw\.glb$/, /mesh\.glb$/, /lod-.*\.glb$/, /cards-.*\.glb$/, /_vat.*\.glb$/])
        assert.ok(
            files.some((file) => kind.test(file)),
            `No file is like ${kind}`,
        );
    for (const file of files) assert.deepEqual(await errorsIn(readFileSync(file)), [], file);
    t.diagnostic(`${files.length} files`);
});

test("Material extensions reach a bake and its exports, and pass the validator", async () => {
    const [model, folder] = [join(scratch, "dressed.gltf"), join(scratch, "dressed")];
    writeFileSync(model, JSON.stringify(dressedModel()));
    wingbeat(
        "bake",
        model,
        "-o",
        folder,
        ..."--engine unity --lods 1 --blur off --flow off --export openvat".split(" "),
    );
    const files = readdirSync(folder, { recursive: true }).filter((name) => /(mesh|_vat.*)\.glb$/.test(name));
    assert.ok(files.length > 1);
    const numbers = (key, value) => (key.endsWith("Texture") ? "a texture" : value);
    for (const file of files) {
        const bytes = readFileSync(join(folder, file));
        assert.deepEqual(await errorsIn(bytes), [], file);
        const json = JSON.parse(bytes.subarray(20, 20 + bytes.readUInt32LE(12)));
        const [kept, given] = [json.materials[0].extensions, glass].map((all) =>
            JSON.parse(JSON.stringify(all, numbers)),
        );
        assert.deepEqual(kept, given, file);
        assert.deepEqual(json.extensionsRequired, ["KHR_texture_basisu"]);
        assert.equal(json.extensions.KHR_materials_variants.variants.length, 2);
    }
});

test("The validator reads the vertices", async () => {
    const bytes = readFileSync(join(bake("basis").folder, "mesh.glb"));
    const firstPosition = 28 + bytes.readUInt32LE(12);
    bytes.writeFloatLE(NaN, firstPosition);
    assert.notDeepEqual(await errorsIn(bytes), []);
});
