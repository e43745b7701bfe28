// Translates the library to WGSL as a page loads, so that there is no second copy of it. It takes structs, constants
// and functions, in one pass that tracks each expression's type. three's own transpiler tracks too few for the library.
//
// Variables and fields get an underscore at their end, since WGSL reserves many plain words.

import { preprocess } from "./wingbeat_preprocess.js";
import * as values from "./wingbeat_wgsl_values.js";

/** @import { Value } from "./wingbeat_wgsl_values.js" */
/** @typedef {{ name: string, type: string, writes: boolean, filtered?: boolean }} Parameter */

/** From the loosest to the tightest. */
const operators = ["||", "&&", "|", "^", "&", "== !=", "< > <= >=", "<< >>", "+ -", "* / %"].map((row) =>
    row.split(" "),
);

class Translator {
    /** @type {Map<string, Map<string, string>>} The types of their fields. */
    structs = new Map();
    /** @type {Map<string, { type: string, parameters: Parameter[] }>} */
    functions = new Map();
    /** @type {Map<string, Value>} */
    variables = new Map();
    at = 0;

    /** @param {string[]} tokens */
    constructor(tokens) {
        this.tokens = tokens;
    }

    get next() {
        return this.tokens[this.at];
    }

    /** @returns {never} */
    fail() {
        const around = this.tokens.slice(Math.max(this.at - 8, 0), this.at + 4).join(" ");
        throw new Error(`Wingbeat: cannot translate this to WGSL: ${around}`);
    }

    /** @param {string} [expected] */
    take(expected = this.next) {
        return this.next === expected && expected ? this.tokens[this.at++] : this.fail();
    }

    /** @param {string[]} any */
    accept(...any) {
        return any.includes(this.next) ? this.take() : "";
    }

    /**
     * @template Item
     * @param {string} end
     * @param {() => Item} item
     */
    list(end, item) {
        const items = [];
        if (this.accept(end)) return [];
        do items.push(item());
        while (this.accept(","));
        this.take(end);
        return items;
    }

    /**
     * @param {string} name
     * @returns {Value}
     */
    call(name) {
        const given = this.list(")", () => this.expression());
        if (this.structs.has(name) || values.isBuiltInType(name)) return values.constructed(name, given);
        const own = this.functions.get(name);
        if (!own) return values.builtIn(name, given);
        const passed = given.map(({ code, type }, index) => {
            const { writes, filtered } = own.parameters[index] ?? this.fail();
            return { code: writes ? `&${code}` : filtered ? `${code}, ${code}_sampler` : code, type };
        });
        return values.called(name, passed, own.type);
    }

    /** @returns {Value} */
    atom() {
        const word = this.take();
        if (/^\.?\d/.test(word)) return values.literal(word);
        if (word === "true" || word === "false") return { code: word, type: "bool" };
        if (word !== "(") return this.accept("(") ? this.call(word) : (this.variables.get(word) ?? this.fail());
        const inner = this.expression();
        this.take(")");
        return inner;
    }

    /** @returns {Value} */
    operand() {
        const sign = this.accept("-", "+", "!", "~");
        let { code, type } = sign ? this.operand() : this.atom();
        if (sign) return { code: sign === "+" ? code : `(${sign}${code})`, type };
        for (let mark; (mark = this.accept(".", "["));) {
            const [fields, scalar] = [this.structs.get(type), values.scalarOf(type)];
            if (mark === "[") {
                code += `[${this.expression().code}${this.take("]")}`;
                type = /^(\w+)\[/.exec(type)?.[1] ?? scalar.replace(/^mat/, "vec");
            } else {
                const field = this.take();
                code += fields ? `.${field}_` : `.${field}`;
                type = fields ? (fields.get(field) ?? this.fail()) : values.vectorOf(scalar, field.length);
            }
        }
        return { code, type };
    }

    /** @returns {Value} */
    operation(level = 0) {
        if (level === operators.length) return this.operand();
        let left = this.operation(level + 1);
        for (let operator; (operator = this.accept(...operators[level]));)
            left = values.binary(left, operator, this.operation(level + 1));
        return left;
    }

    /** @returns {Value} */
    expression() {
        const condition = this.operation();
        if (!this.accept("?")) return condition;
        const then = this.expression();
        this.take(":");
        return values.choice(condition, then, this.expression());
    }

    /**
     * In WGSL an assignment is a statement, so a chain of them is several.
     * @returns {{ statements: string[], value: Value }}
     */
    assignment() {
        const before = this.accept("++", "--");
        const target = this.expression();
        const count = before || this.accept("++", "--");
        if (count) return { statements: [target.code + count], value: target };
        if (!this.next?.endsWith("=")) return { statements: [], value: target };
        const operator = this.take().slice(0, -1);
        const { statements, value } = this.assignment();
        const { code } = operator ? values.binary(target, operator, value) : value;
        const [, vector, swizzle] = /^(.*)\.([a-z]{2,4})$/.exec(target.code) ?? [];
        const parts = [...(swizzle ?? "")].map((part, index) => `${vector}.${part} = parts[${index}];`);
        statements.push(swizzle ? `{ let parts = ${code}; ${parts.join(" ")} }` : `${target.code} = ${code}`);
        return { statements, value: target };
    }

    /**
     * A name, and its type, which is an array's if brackets follow.
     * @param {string} element
     */
    declarator(element) {
        const name = this.take();
        return { name, type: this.accept("[") ? `${element}[${this.expression().code}${this.take("]")}` : element };
    }

    /** @param {"var" | "const"} keyword */
    declaration(keyword) {
        this.accept("const");
        const element = this.take();
        const each = this.list(";", () => {
            const { name, type } = this.declarator(element);
            const start = this.accept("=") && ` = ${this.expression().code}`;
            this.variables.set(name, { code: `${name}_`, type });
            return `${keyword} ${name}_: ${values.wgslType(type)}${start};`;
        });
        return each.join(" ");
    }

    /** A declaration, an assignment or a call, up to its semicolon. */
    simple() {
        if (this.next === "const" || this.structs.has(this.next) || values.isBuiltInType(this.next))
            return this.declaration("var");
        const { statements, value } = this.assignment();
        return (statements.join("; ") || value.code) + this.take(";");
    }

    /** @param {() => string} read */
    scoped(read) {
        const outer = this.variables;
        this.variables = new Map(outer);
        const code = read();
        this.variables = outer;
        return code;
    }

    /** One statement, or several in braces. */
    block() {
        return this.scoped(() => {
            if (!this.accept("{")) return `{ ${this.statement()} }`;
            let code = "{\n";
            while (!this.accept("}")) code += `${this.statement()}\n`;
            return `${code}}`;
        });
    }

    /** @returns {string} */
    statement() {
        if (this.next === "{") return this.block();
        const word = this.accept("if", "while", "do", "for", "return", "break", "continue");
        if (word === "while") return `while ${this.atom().code} ${this.block()}`;
        if (word === "if")
            return `if ${this.atom().code} ${this.block()}${this.accept("else") && ` else ${this.block()}`}`;
        if (word === "do") {
            const [body, , { code }] = [this.block(), this.take("while"), this.atom(), this.take(";")];
            return `loop { ${body} continuing { break if !${code}; } }`;
        }
        if (word === "for")
            return this.scoped(() => {
                const start = `${this.take("(")}${this.simple()} ${this.expression().code}${this.take(";")}`;
                return `for ${start} ${this.assignment().statements}${this.take(")")} ${this.block()}`;
            });
        if (!word) return this.simple();
        return `${word} ${this.next === ";" ? "" : this.expression().code}${this.take(";")}`;
    }

    struct() {
        const [name, fields] = [this.take(), new Map()];
        for (this.take("{"); !this.accept("}");) {
            const element = this.take();
            for (const field of this.list(";", () => this.declarator(element))) fields.set(field.name, field.type);
        }
        this.take(";");
        this.structs.set(name, fields);
        return `struct ${name} { ${[...fields].map(([field, type]) => `${field}_: ${values.wgslType(type)}`)} }`;
    }

    /** WGSL's parameters are constant, so each is copied. A texture takes a sampler too, if anything filters it. */
    function() {
        const [type, name] = [this.take(), this.take(), this.take("(")];
        // WGSL has no overloading.
        if (this.functions.has(name)) this.fail();
        /** @type {Parameter[]} */
        const parameters = this.list(")", () => ({
            writes: this.accept("in", "out", "inout", "const").endsWith("out"),
            ...this.declarator(this.take()),
        }));
        for (const { name, type, writes } of parameters)
            this.variables.set(name, { code: writes ? `(*${name}_)` : `${name}_`, type });
        const body = this.block();
        let copies = "";
        const declared = parameters.map((parameter) => {
            const [own, wgsl] = [`${parameter.name}_`, values.wgslType(parameter.type)];
            parameter.filtered = new RegExp(`\\b${own}_sampler\\b`).test(body);
            if (parameter.filtered) return `${own}: ${wgsl}, ${own}_sampler: sampler`;
            if (parameter.writes) return `${own}: ptr<function, ${wgsl}>`;
            if (parameter.type === "sampler2D") return `${own}: ${wgsl}`;
            copies += `var ${own} = ${own}in; `;
            return `${own}in: ${wgsl}`;
        });
        this.functions.set(name, { type, parameters });
        const result = type === "void" ? "" : ` -> ${values.wgslType(type)}`;
        return `fn ${name}(${declared.join(", ")})${result} { ${copies}${body} }`;
    }

    program() {
        let code = "";
        while (this.next) {
            if (this.accept("struct")) code += this.struct();
            else code += this.next === "const" ? this.declaration("const") : this.scoped(() => this.function());
            code += "\n";
        }
        return code;
    }
}

/**
 * @param {string} source GLSL with its includes resolved, and with no uniforms, inputs or outputs.
 * @returns The WGSL, and what a caller needs to know of its functions and structs.
 */
export function toWgsl(source) {
    const translator = new Translator(preprocess(source));
    return { code: translator.program(), functions: translator.functions, structs: translator.structs };
}
