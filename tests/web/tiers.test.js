import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { chooseTiers, movingShutter, pixelsPerMetreAt } from "#shaders/wingbeat_webgl.js";

test("the viewer and three.js pick the tiers of the table", () => {
    const lines = readFileSync(new URL("../shaders/tier_cases.txt", import.meta.url), "utf8").split("\n");
    const cases = lines.filter((line) => /^\d/.test(line));
    assert.ok(cases.length > 10);
    for (const line of cases) {
        const [shutter, overrun, zoom, range, speed, sweep, handover, , copies, blur] = line.split(/ +/).map(Number);
        const part = { speed, sweep, volume: { handover } };
        const tiers = chooseTiers("auto", part, movingShutter(shutter, overrun), pixelsPerMetreAt(zoom, range));
        assert.equal(tiers.copies, copies, line);
        assert.ok(Math.abs(tiers.blur - blur) < 1e-5, line);
    }
});
