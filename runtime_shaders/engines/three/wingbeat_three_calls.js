// Calls the library's functions from a node material: as WGSL on WebGPU, and as they are where three falls back to
// WebGL. TSL's own wgslFn() takes one function and one language, and knows none of the library's structs.

import { code } from "three/tsl";
import { Node } from "three/webgpu";
import { glsl } from "./wingbeat_glsl.js";
import { resolveIncludes } from "./wingbeat_webgl.js";
import { toWgsl } from "./wingbeat_wgsl.js";

/** @import { NodeBuilder } from "three/webgpu" */
/** @typedef {any} Tsl A node. Its type is known only from the GLSL, so no checker can follow it. */
/** @typedef {ReturnType<typeof toWgsl> & { wgsl: Node, glsl: Node }} Library */

/** @type {(builder: NodeBuilder) => boolean} */
const takesWgsl = (builder) => "isWebGPUBackend" in builder.renderer.backend;

/** A call of a function or of a struct's constructor. It is made once, however many of its fields are read. */
class Call extends Node {
    /**
     * @param {Library} library
     * @param {string} name
     * @param {Tsl[]} given
     */
    constructor(library, name, given) {
        super();
        this.given = given;
        // A function hides the library from three, which takes a node's fields for its inputs.
        this.callee = () => ({ library, name });
        this.result = library.functions.get(name)?.type ?? name;
    }

    /** @param {NodeBuilder & Record<string, Tsl>} builder */
    generate(builder) {
        const { library, name } = this.callee();
        const wgsl = takesWgsl(builder);
        library[wgsl ? "wgsl" : "glsl"].build(builder, "void");
        /** @type {{ type: string, filtered?: boolean }[]} */
        const parameters =
            library.functions.get(name)?.parameters ??
            [...(library.structs.get(name)?.values() ?? [])].map((type) => ({ type }));
        const passed = parameters.map(({ type, filtered }, index) => {
            const isObject = type === "sampler2D" || library.structs.has(type);
            const text = this.given[index].build(builder, isObject ? "property" : type);
            return wgsl && filtered ? `${text}, ${text}_sampler` : text;
        });
        const variable = `wbResult${(builder.wbResults = (builder.wbResults ?? 0) + 1)}`;
        builder.addLineFlowCode(`${wgsl ? "let" : this.result} ${variable} = ${name}(${passed.join(", ")})`, this);
        return variable;
    }
}

/** A call's result, or a field of it. */
class Result extends Node {
    /**
     * @param {Call} call
     * @param {string[]} path
     * @param {string} type
     */
    constructor(call, path, type) {
        super(type);
        this.origin = call;
        this.path = path;
    }

    /** @param {NodeBuilder} builder */
    generate(builder) {
        const fields = this.path.map((field) => (takesWgsl(builder) ? `.${field}_` : `.${field}`));
        return this.origin.build(builder, "property") + fields.join("");
    }
}

/**
 * @param {Library} library
 * @param {Call} call
 * @param {string[]} path
 * @param {string} type
 * @returns {Tsl} For a struct, an object of its fields' nodes, which can be passed on whole.
 */
function resultOf(library, call, path, type) {
    const node = new Result(call, path, type);
    const fields = [...(library.structs.get(type) ?? [])];
    if (fields.length === 0) return node;
    const parts = fields.map(([field, inner]) => [field, resultOf(library, call, [...path, field], inner)]);
    return { ...Object.fromEntries(parts), $whole: node };
}

/** @type {Map<string, Record<string, (...given: Tsl[]) => Tsl>>} */
const translated = new Map();

/**
 * Each function and struct of some GLSL, as a function of nodes. A material must keep to one source.
 * @param {string} source It may include the library's files.
 */
export function functionsOf(source) {
    const known = translated.get(source);
    if (known) return known;
    const text = resolveIncludes(source, glsl);
    const translation = toWgsl(text);
    const library = { ...translation, wgsl: code(translation.code), glsl: code(text) };
    const functions = Object.fromEntries(
        [...library.functions.keys(), ...library.structs.keys()].map((name) => [
            name,
            (/** @type {Tsl[]} */ ...given) => {
                const call = new Call(
                    library,
                    name,
                    given.map((each) => each.$whole ?? each),
                );
                return resultOf(library, call, [], call.result);
            },
        ]),
    );
    translated.set(source, functions);
    return functions;
}
