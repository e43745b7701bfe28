import assert from "node:assert/strict";
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { after, test } from "node:test";
import { resolveIncludes } from "#shaders/wingbeat_webgl.js";
import { toWgsl } from "#shaders/wingbeat_wgsl.js";
import { source } from "./bakes.js";
import { launch, visit, withPage, withWebGpu } from "./browser.js";

const browser = await launch(withWebGpu);
after(() => browser.close());

const folder = join(source, "runtime_shaders");
const names = readdirSync(folder).filter((name) => name.endsWith(".h"));
const library = Object.fromEntries(names.map((name) => [name, readFileSync(join(folder, name), "utf8")]));

/** Gives the four numbers of the source's `vec4 answer(float one)`, from the device. */
async function answerOf(page, glsl) {
    const code = `${toWgsl(resolveIncludes(glsl, library)).code}
        @group(0) @binding(0) var<storage, read_write> result: vec4<f32>;
        @compute @workgroup_size(1) fn main() { result = answer(result.x + 1.0); }`;
    return page.evaluate(async (text) => {
        const { STORAGE, COPY_SRC, COPY_DST, MAP_READ } = GPUBufferUsage;
        const device = (globalThis.device ??= await (await navigator.gpu.requestAdapter()).requestDevice());
        const module = device.createShaderModule({ code: text });
        const { messages } = await module.getCompilationInfo();
        if (messages.length > 0)
            throw new Error(`${messages[0].message}: ${text.split("\n")[messages[0].lineNum - 1]}`);
        const pipeline = device.createComputePipeline({ layout: "auto", compute: { module } });
        const [buffer, copy] = [STORAGE | COPY_SRC, COPY_DST | MAP_READ].map((usage) =>
            device.createBuffer({ size: 16, usage }),
        );
        const [encoder, entries] = [device.createCommandEncoder(), [{ binding: 0, resource: { buffer } }]];
        const pass = encoder.beginComputePass();
        pass.setPipeline(pipeline);
        pass.setBindGroup(0, device.createBindGroup({ layout: pipeline.getBindGroupLayout(0), entries }));
        pass.dispatchWorkgroups(1);
        pass.end();
        encoder.copyBufferToBuffer(buffer, 0, copy, 0, 16);
        device.queue.submit([encoder.finish()]);
        await copy.mapAsync(GPUMapMode.READ);
        return [...new Float32Array(copy.getMappedRange())];
    }, code);
}

const withDevice = (use) =>
    withPage(browser, undefined, async (page) => {
        await visit(page, "tests/web/playback.html");
        await use(page);
    });

test("The whole library becomes WGSL that compiles, for halves and for PNGs", () =>
    withDevice(async (page) => {
        const all = ["wingbeat_common.h", ...names].map((name) => `#include "${name}"`).join("\n");
        const turn = "vec4 answer(float one) { return vec4(wb_rotate(vec4(0.5), vec3(one, 2.0, 3.0)), WB_CUBIC); }";
        for (const define of ["", "#define WB_PNG"])
            assert.deepEqual(await answerOf(page, `${define}\n${all}\n${turn}`), [3, 1, 2, 3]);
    }));

test("What WGSL says differently keeps its meaning", () =>
    withDevice(async (page) => {
        const helpers = `
            struct Pair { float from, loop; };
            const int three = 3;
            void twice(inout Pair pair, float by) { by *= 2.0; pair.loop *= by; }`;
        const cases = [
            ["return vec4(8.0 - 2.0 - one, 8.0 / 2.0 / 2.0, 1 + 2 * three << 1, 7 & 3 | 8);", [5, 2, 14, 11]],
            ["vec4 v = vec4(one, 2, 3, 4); v.xy = v.yx; v.zw *= 2.0; return v;", [2, 1, 6, 8]],
            ["vec4 v; v.x = v.y = one; v.z = v.w = v.x + 1.0; return v;", [1, 1, 2, 2]],
            ["return clamp(vec4(ivec2(-4, 12) >> 1, ivec2(5, 6) & 3), -one, 5.0);", [-1, 5, 1, 2]],
            [
                "Pair a = Pair(one, 2.0); twice(a, 3.0); Pair b = one > 0.0 ? a : Pair(0.0, 0.0); return vec4(b.loop);",
                [12, 12, 12, 12],
            ],
            [
                "int n = 0, m = 0; do { ++n; if (n == 2) continue; m += n; } while (n < 4); return vec4(n, m, 0, 0);",
                [4, 8, 0, 0],
            ],
            [
                "float a[three]; for (int i = 0; i < three; ++i) a[i] = float(i); return vec4(a[0], a[1], a[2], one);",
                [0, 1, 2, 1],
            ],
            [
                "return vec4(mod(-one, 4.0), floatBitsToInt(one) >> 23, uint(one) * 3u, vec2(one) == vec2(1.0));",
                [3, 127, 3, 1],
            ],
            [
                "return vec4(mat2(vec2(one, 2.0), vec2(3.0, 4.0)) * vec2(1.0, 10.0), vec2(vec4(5.0, 6.0, 7.0, 8.0)));",
                [31, 42, 5, 6],
            ],
        ];
        for (const [body, expected] of cases)
            assert.deepEqual(await answerOf(page, `${helpers}\nvec4 answer(float one) { ${body} }`), expected, body);
    }));

test("What cannot be translated is named", () => {
    assert.throws(() => toWgsl("float f(float x) { return fwidth(x); }"), /cannot translate fwidth\(\)/);
    assert.throws(() => toWgsl("int f(int x) { return 1 + x++; }"), /cannot translate this to WGSL: .* x \+\+/);
    assert.throws(() => toWgsl("void f(int x) {} void f(float x) {}"), /cannot translate this/);
    assert.throws(() => toWgsl("float f() { return "), /cannot translate this/);
    assert.throws(() => toWgsl("#if A > 1\n#endif"), /cannot translate #if/);
});
