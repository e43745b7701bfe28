// `bake --watch`, with its viewer open.

import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { once } from "node:events";
import { cpSync, existsSync, readFileSync, renameSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { after, test } from "node:test";
import { pathToFileURL } from "node:url";
import { scratch, source } from "./bakes.js";
import { launch, withPage } from "./browser.js";
import { difference } from "./pictures.js";
import { picture, smallCanvas } from "./viewing.js";

const browser = await launch();
after(() => browser.close());

test("A saved texture or model is baked again and shown, and a broken one is waited out", async (context) => {
    const art = join(scratch, "watched");
    rmSync(art, { recursive: true, force: true });
    cpSync(join(source, "examples/cooker/assets"), art, { recursive: true });
    const [model, out] = [join(art, "pennant.gltf"), join(art, "out")];
    const baker = spawn(process.env.WINGBEAT, ["bake", model, "-o", out, "--blur", "off", "--watch"]);
    context.after(() => baker.kill("SIGKILL"));
    let said = "";
    for (const stream of [baker.stdout, baker.stderr]) stream.on("data", (text) => (said += text));
    const says = async (words) => {
        for (let tries = 0; !said.includes(words); ++tries) {
            assert.ok(tries < 1200, `it never said '${words}':\n${said}`);
            await new Promise((resolve) => setTimeout(resolve, 100));
        }
    };

    await says("to follow it");
    await withPage(browser, { width: 240, height: 260 }, async (page) => {
        await page.goto(`${pathToFileURL(join(out, "view.html"))}#playing=0&split=0&background=slate`);
        await page.addStyleTag({ content: smallCanvas });
        const before = await picture(page);
        const afterSaving = async (save) => {
            await Promise.all([page.waitForEvent("load"), save()]);
            await page.addStyleTag({ content: smallCanvas });
            return picture(page);
        };
        const repainted = await afterSaving(() => cpSync(join(art, "banner.png"), join(art, "pennant.png")));
        assert.ok(difference(repainted, before) > 0.1);
        assert.match(page.url(), /playing=0/);

        const gltf = JSON.parse(readFileSync(model, "utf8"));
        writeFileSync(model, "{");
        await says("cannot import");
        gltf.animations[0].name = "renamed";
        await afterSaving(() => {
            writeFileSync(`${model}.new`, JSON.stringify(gltf));
            renameSync(`${model}.new`, model);
        });
        assert.match(await page.textContent("aside"), /renamed/);
    });
    assert.equal(said.match(/Baked pennant/g).length, 3);
    baker.kill("SIGINT");
    assert.deepEqual(await once(baker, "exit"), [130, null]);
    assert.ok(!existsSync(join(out, "view-version.js")));
});
