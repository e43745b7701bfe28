// Pictures from a page and from `wingbeat render`, and how far apart they are.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { scratch, wingbeat } from "./bakes.js";

export const size = 96;
const background = [0x1b, 0x24, 0x2e];

/** Gives RGBA bytes. They travel as one string, which is far quicker than as an array. */
async function decode(page, base64) {
    const pixels = await page.evaluate(async (text) => {
        const image = await createImageBitmap(new Blob([Uint8Array.from(atob(text), (c) => c.charCodeAt(0))]));
        const context = new OffscreenCanvas(image.width, image.height).getContext("2d", { willReadFrequently: true });
        context.drawImage(image, 0, 0);
        return context.getImageData(0, 0, image.width, image.height).data.join();
    }, base64);
    return pixels.split(",").map(Number);
}

export function fromDataUrl(page, url) {
    return decode(page, url.split(",")[1]);
}

/** `shot` holds options of `wingbeat render`. */
export function rendered(page, bake, shot) {
    const path = join(scratch, "rendered.png");
    const options = Object.entries({ size, ...shot }).map(([key, value]) => `--${key}=${value}`);
    wingbeat("render", bake.folder, "-o", path, ...options);
    return decode(page, readFileSync(path, "base64"));
}

/** Means are taken in linear light, which is where a dither averages out. */
const gamma = 2.2;

export function average(pictures) {
    const sums = pictures[0].map((_, index) => pictures.reduce((sum, pixels) => sum + pixels[index] ** gamma, 0));
    return sums.map((sum) => (sum / pictures.length) ** (1 / gamma));
}

/** A square picture as RGB, `across` pixels a side. */
function shrunk(pixels, across) {
    const width = Math.sqrt(pixels.length / 4);
    const side = width / across;
    assert.ok(Number.isInteger(side), `A picture is ${width} pixels a side`);
    const sums = new Array(3 * across * across).fill(0);
    pixels.forEach((value, index) => {
        const [x, y] = [(index >> 2) % width, Math.floor(index / 4 / width)].map((at) => Math.floor(at / side));
        if (index % 4 < 3) sums[3 * (y * across + x) + (index % 4)] += value ** gamma;
    });
    return sums.map((sum) => (sum / side ** 2) ** (1 / gamma));
}

/** The summed difference in colour over squares of `side` pixels, as a share of `expected`'s from its background. */
export function difference(actual, expected, side = 1) {
    const [a, b] = [shrunk(actual, size / side), shrunk(expected, size / side)];
    const sum = (term) => b.reduce((total, value, index) => total + Math.abs(value - term(index)), 0);
    return sum((index) => a[index]) / sum((index) => background[index % 3]);
}

export const percent = (share) => `${(100 * share).toFixed(1)}%`;

/** How much the error of a square picture differs from that of its four neighbours, in levels, where there is any. */
export function grain(actual, expected) {
    const row = 4 * Math.sqrt(expected.length / 4);
    const error = (index) => actual[index] - expected[index];
    let [sum, count] = [0, 0];
    for (let index = row; index < expected.length - row; ++index) {
        if (index % 4 === 3 || Math.abs(expected[index] - background[index % 4]) < 4) continue;
        const around = [-row, -4, 4, row].reduce((total, step) => total + error(index + step), 0);
        sum += Math.abs(error(index) - around / 4);
        ++count;
    }
    return sum / count;
}
