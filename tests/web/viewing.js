// Drives the viewer's page.

import assert from "node:assert/strict";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { scratch, wingbeat } from "./bakes.js";
import { withPage } from "./browser.js";
import { fromDataUrl, size } from "./pictures.js";

export const smallCanvas = `#canvas { width: ${size}px; height: ${size}px } main { min-height: ${size + 140}px }`;
export const settled = (page) => page.waitForSelector("canvas[aria-busy=false]");
export const choose = (page, name, value) => page.check(`input[name=${name}][value=${value}]`);

/** At the canvas's size on the page, since a draft has fewer pixels. */
export function pictureSoFar(page) {
    const read = (canvas, side) => {
        const context = new OffscreenCanvas(side, side).getContext("2d");
        context.drawImage(canvas, 0, 0, side, side);
        return [...context.getImageData(0, 0, side, side).data];
    };
    return page.$eval("canvas", read, size);
}

export async function picture(page) {
    await settled(page);
    return fromDataUrl(page, await page.$eval("canvas", (canvas) => canvas.toDataURL()));
}

/** Writes a bake's page, and gives its address. */
export function pageOf({ folder }) {
    const path = join(scratch, "viewer.html");
    wingbeat("view", folder, "-o", path);
    return pathToFileURL(path).href;
}

/** Opens a bake's page from disk, with a small canvas, and fails if it asks for anything else. */
export function withViewer(browser, subject, settings, use) {
    const url = pageOf(subject);
    return withPage(browser, { width: 240, height: 260 }, async (page) => {
        const requests = [];
        page.on(
            "request",
            (request) => request.url().startsWith("data:") || requests.push(request.url().split("#")[0]),
        );
        const address = new URLSearchParams({ playing: 0, split: 0, background: "slate", ...settings });
        await page.goto(`${url}#${address}`);
        await page.addStyleTag({ content: smallCanvas });
        await settled(page);
        await use(page);
        assert.deepEqual(requests, [url]);
    });
}

/** By id, or for a row of buttons by its name. */
export async function visibleControls(page) {
    const names = await page.$$eval("input:not([type=number]), select", (all) =>
        all.filter((each) => each.checkVisibility()).map((each) => each.id || each.name),
    );
    return [...new Set(names)];
}
