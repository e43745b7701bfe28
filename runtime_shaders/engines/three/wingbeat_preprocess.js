// As much of GLSL's preprocessor as the library uses, since WGSL has none.

/** @typedef {Map<string, { parameters?: string[], body: string[] }>} Macros */

const token =
    /[A-Za-z_]\w*|0x[\da-f]+u?|(?:\d+\.?\d*|\.\d+)(?:e[-+]?\d+)?[fu]?|\+\+|--|&&|\|\||(?:<<|>>|[-+*/%&|^<>=!])=?|\S/gi;

/** @type {(text: string) => string[]} */
const tokensOf = (text) => text.match(token) ?? [];

/**
 * @param {string[]} tokens
 * @param {number} open Where the opening bracket is.
 */
function argumentsAt(tokens, open) {
    const all = /** @type {string[][]} */ ([[]]);
    for (let at = open + 1, depth = 0; at < tokens.length; ++at) {
        if (tokens[at] === ")" && depth === 0) return { all, close: at };
        depth += Number(tokens[at] === "(") - Number(tokens[at] === ")");
        if (tokens[at] === "," && depth === 0) all.push([]);
        else all[all.length - 1].push(tokens[at]);
    }
    throw new Error(`Wingbeat: the call of ${tokens[open - 1]} does not end on its line.`);
}

/**
 * @param {string[]} tokens
 * @param {Macros} macros
 * @returns {string[]}
 */
function expand(tokens, macros) {
    for (const [at, name] of tokens.entries()) {
        const { parameters, body } = macros.get(name) ?? {};
        if (!body || (parameters && tokens[at + 1] !== "(")) continue;
        const { all, close } = parameters ? argumentsAt(tokens, at + 1) : { all: [], close: at };
        const filled = body.flatMap((word) => all[parameters?.indexOf(word) ?? -1] ?? word);
        return [...tokens.slice(0, at), ...expand([...filled, ...tokens.slice(close + 1)], macros)];
    }
    return tokens;
}

/**
 * @param {string} source With its includes resolved.
 * @returns {string[]} Its tokens.
 */
export function preprocess(source) {
    /** @type {Macros} */
    const macros = new Map();
    /** @type {boolean[]} */
    const branches = [];
    const tokens = [];
    for (const line of source.replace(/\/\/.*|\/\*[^]*?\*\//g, "").split("\n")) {
        const [, directive, name, parameters, body] = /^\s*#\s*(\w+)\s*(\w*)(?:\((.*?)\))?(.*)/.exec(line) ?? [];
        if (directive === "ifdef" || directive === "ifndef")
            branches.push(macros.has(name) === (directive === "ifdef"));
        else if (directive === "else") branches.push(!branches.pop());
        else if (directive === "endif") branches.pop();
        else if (directive && directive !== "define") throw new Error(`Wingbeat: cannot translate #${directive}.`);
        else if (branches.includes(false)) continue;
        else if (directive) macros.set(name, { parameters: parameters?.split(/\s*,\s*/), body: tokensOf(body) });
        else tokens.push(...expand(tokensOf(line), macros));
    }
    return tokens;
}
