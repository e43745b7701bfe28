// GLSL's types, operators and built-in functions in WGSL, which converts and widens far less by itself.

/** @typedef {{ code: string, type: string }} Value WGSL, and its type as GLSL names it. */

/** @type {Record<string, { wgsl: string, prefix: string }>} */
const scalars = {
    float: { wgsl: "f32", prefix: "" },
    int: { wgsl: "i32", prefix: "i" },
    uint: { wgsl: "u32", prefix: "u" },
    bool: { wgsl: "bool", prefix: "b" },
};

/** @type {(type: string) => number} */
const widthOf = (type) => Number(/^[iub]?vec(\d)$/.exec(type)?.[1] ?? 1);

/** @type {(scalar: string, width: number) => string} */
export const vectorOf = (scalar, width) => (width > 1 ? `${scalars[scalar].prefix}vec${width}` : scalar);

/** @type {(type: string) => string} */
export const scalarOf = (type) => Object.keys(scalars).find((each) => vectorOf(each, widthOf(type)) === type) ?? type;

/** @type {(type: string) => boolean} */
export const isBuiltInType = (type) => /^(float|u?int|bool|void|[iub]?vec[234]|mat[234]|sampler2D)$/.test(type);

/**
 * @param {string} type
 * @returns {string}
 */
export function wgslType(type) {
    const [, element, length] = /^(\w+)\[(.+)\]$/.exec(type) ?? [];
    if (element) return `array<${wgslType(element)}, ${length}>`;
    if (!isBuiltInType(type)) return type;
    if (type === "sampler2D") return "texture_2d<f32>";
    if (type.startsWith("mat")) return `${type}x${type[3]}<f32>`;
    return widthOf(type) > 1 ? `vec${widthOf(type)}<${wgslType(scalarOf(type))}>` : scalars[type].wgsl;
}

/** @type {(name: string, values: Value[], type: string) => Value} */
export const called = (name, values, type) => ({ code: `${name}(${values.map(({ code }) => code).join(", ")})`, type });

/** @type {(value: Value, type: string) => Value} */
const converted = (value, type) => (value.type === type ? value : called(wgslType(type), [value], type));

/** @type {(value: Value, scalar: string) => Value} */
const withScalar = (value, scalar) => converted(value, vectorOf(scalar, widthOf(value.type)));

/** @param {Value[]} values */
function widened(values) {
    const width = Math.max(...values.map(({ type }) => widthOf(type)));
    return values.map((value) => converted(value, vectorOf(scalarOf(value.type), width)));
}

/**
 * @param {string} text
 * @returns {Value}
 */
export function literal(text) {
    if (/u$/i.test(text)) return { code: text.toLowerCase(), type: "uint" };
    if (/^(0x.*|\d+)$/i.test(text)) return { code: `${text}i`, type: "int" };
    return { code: text.replace(/f?$/i, "f"), type: "float" };
}

/**
 * @param {Value} left
 * @param {string} operator
 * @param {Value} right
 * @returns {Value}
 */
export function binary(left, operator, right) {
    if ([left, right].some(({ type }) => type.startsWith("mat"))) {
        const vector = [left, right].find(({ type }) => widthOf(type) > 1);
        const { type } = vector ?? (left.type === "float" ? right : left);
        return { code: `(${left.code} ${operator} ${right.code})`, type };
    }
    const [a, b] = widened([left, /<<|>>/.test(operator) ? withScalar(right, "uint") : right]);
    const code = `(${a.code} ${operator} ${b.code})`;
    if (/^([=!<>]=|[<>]|&&|\|\|)$/.test(operator))
        return { code: widthOf(a.type) > 1 ? `${operator === "==" ? "all" : "any"}${code}` : code, type: "bool" };
    return { code, type: a.type };
}

/**
 * Both sides are evaluated, which is the same so long as neither assigns.
 * @type {(condition: Value, then: Value, otherwise: Value) => Value}
 */
export function choice(condition, then, otherwise) {
    if (scalarOf(then.type) in scalars) return called("select", [otherwise, then, condition], then.type);
    return { code: `array(${otherwise.code}, ${then.code})[i32(${condition.code})]`, type: then.type };
}

/** @type {(type: string, values: Value[]) => Value} */
export function constructed(type, values) {
    if (!(scalarOf(type) in scalars)) return called(wgslType(type), values, type);
    const parts = values.map((value) => withScalar(value, scalarOf(type)));
    if (widthOf(parts[0].type) <= widthOf(type)) return called(wgslType(type), parts, type);
    return { code: `${parts[0].code}.${"xyz".slice(0, widthOf(type))}`, type };
}

/** These have the type of their widest argument. */
const componentwise = `abs acos asin atan ceil clamp cos cross exp exp2 floor fract log log2 max min mix normalize pow
    reflect round sign sin smoothstep sqrt step tan tanh trunc`.split(/\s+/);

/**
 * A filtered texture's sampler has its name and `_sampler`, as in three.js.
 * @param {string} name
 * @param {Value[]} values
 * @returns {Value}
 */
export function builtIn(name, values) {
    const [first, ...rest] = values;
    if (componentwise.includes(name)) {
        const all = widened(values);
        return called(name === "atan" && all.length > 1 ? "atan2" : name, all, all[0].type);
    }
    if (["dot", "length", "distance"].includes(name)) return called(name, values, "float");
    if (name === "inversesqrt") return called("inverseSqrt", values, first.type);
    if (name === "mod")
        return binary(first, "-", binary(rest[0], "*", builtIn("floor", [binary(first, "/", rest[0])])));
    if (name === "texelFetch") return called("textureLoad", values, "vec4");
    if (name === "textureLod")
        return called("textureSampleLevel", [first, { code: `${first.code}_sampler`, type: "" }, ...rest], "vec4");
    if (name === "textureSize") return converted(called("textureDimensions", values, "uvec2"), "ivec2");
    const bits = /^\w+BitsTo(Int|Uint|Float)$/.exec(name);
    if (!bits) throw new Error(`Wingbeat: cannot translate ${name}() to WGSL.`);
    const type = vectorOf(bits[1].toLowerCase(), widthOf(first.type));
    return called(`bitcast<${wgslType(type)}>`, values, type);
}
