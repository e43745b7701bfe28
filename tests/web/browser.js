// Headless Chromium, with WebGL2 and WebGPU on its software rasterizer.

import assert from "node:assert/strict";
import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";
import { chromium } from "playwright-core";
import { scratch, source, wingbeat } from "./bakes.js";

export const withWebGpu = [
    "--enable-unsafe-webgpu",
    "--enable-features=Vulkan",
    "--use-vulkan=swiftshader",
    "--use-webgpu-adapter=swiftshader",
];

export function launch(flags = []) {
    const paths = process.env.PATH.split(delimiter).map((folder) => join(folder, "chromium"));
    const executablePath = paths.find((path) => existsSync(path));
    assert.ok(executablePath, "chromium is not on the PATH. Install it.");
    const args = [
        "--use-angle=swiftshader",
        "--enable-unsafe-swiftshader",
        "--disable-background-networking",
        "--disable-component-update",
        "--disable-quic",
        "--disable-sync",
        "--no-first-run",
    ];
    return chromium.launch({ executablePath, args: [...args, ...flags] });
}

/** Runs `use` on a new page, and fails if that logs an error or a warning, which is how WebGL reports misuse. */
export async function withPage(browser, viewport, use, options = {}) {
    const page = await browser.newPage({ viewport, ...options });
    page.setDefaultTimeout(300_000);
    const problems = [];
    page.on("console", (message) => {
        // Reading pixels back draws a remark on performance.
        if (["error", "warning"].includes(message.type()) && !message.text().includes("GPU stall"))
            problems.push(message.text());
    });
    const crashed = new Promise((_, reject) => page.on("pageerror", reject));
    try {
        await Promise.race([use(page), crashed]);
    } finally {
        await page.close();
        assert.deepEqual(problems, []);
    }
}

function writeShaders() {
    wingbeat("shaders", "--engine", "gltf", "-o", join(scratch, "shaders"));
    return join(scratch, "shaders");
}

/** Opens a file of the repository as if it were served, beside the bakes and what `wingbeat shaders` writes. */
export async function visit(page, path, shaders = writeShaders()) {
    const folders = [
        ["/examples/three/wingbeat/", shaders],
        ["/bakes/", scratch],
        ["/", source],
    ];
    await page.route("**", (route) => {
        const { pathname } = new URL(route.request().url());
        const [prefix, folder] = folders.find(([start]) => pathname.startsWith(start));
        return route.fulfill({ path: join(folder, pathname.slice(prefix.length)) });
    });
    await page.goto(`http://localhost/${path}`);
}
