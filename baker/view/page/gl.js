// Programs, textures, targets and meshes, over plain WebGL2.

/** @import { Texture, Uniforms } from "#view/types.d.ts" */
/** @typedef {ReturnType<typeof createProgram>} Program */
/** @typedef {ReturnType<typeof createMesh>} Mesh */
/** @typedef {ReturnType<typeof createTarget>} Target */

/** A browser may lack even the name, and the page must still load to say so. */
export const GL = globalThis.WebGL2RenderingContext;

/** Every mesh's attributes end before this location, where the three of an instance start. */
const firstInstanceAttribute = 7;
const floatsPerInstance = 12;

/** @param {HTMLCanvasElement} canvas */
export function createContext(canvas) {
    const gl =
        GL &&
        canvas.getContext("webgl2", {
            alpha: false,
            antialias: false,
            depth: false,
            preserveDrawingBuffer: true,
        });
    if (!gl) throw new Error("This browser has no WebGL2. Turn on its hardware acceleration, or try another.");
    if (!gl.getExtension("EXT_color_buffer_half_float") && !gl.getExtension("EXT_color_buffer_float"))
        throw new Error("This graphics driver cannot draw into half floats. Update it, or try another device.");
    return gl;
}

/**
 * @param {WebGL2RenderingContext} gl
 * @param {string} vertex
 * @param {string} fragment
 * @param {string[]} captured The outputs that transform feedback records.
 */
export function createProgram(gl, vertex, fragment, captured = []) {
    const handle = gl.createProgram();
    const shaders = [vertex, fragment].map((source, stage) => {
        const shader = /** @type {WebGLShader} */ (gl.createShader(stage ? GL.FRAGMENT_SHADER : GL.VERTEX_SHADER));
        gl.shaderSource(shader, source);
        gl.compileShader(shader);
        gl.attachShader(handle, shader);
        return shader;
    });
    gl.transformFeedbackVaryings(handle, captured, GL.INTERLEAVED_ATTRIBS);
    gl.linkProgram(handle);
    if (!gl.getProgramParameter(handle, GL.LINK_STATUS)) {
        const logs = [gl.getProgramInfoLog(handle), ...shaders.map((shader) => gl.getShaderInfoLog(shader))];
        throw new Error(`A shader did not compile on this device: ${logs.join(" ")}`);
    }
    const uniforms = Array.from({ length: gl.getProgramParameter(handle, GL.ACTIVE_UNIFORMS) }, (_, index) => {
        const { name, type } = /** @type {WebGLActiveInfo} */ (gl.getActiveUniform(handle, index));
        return { name, type, location: gl.getUniformLocation(handle, name) };
    });
    return { handle, uniforms };
}

/**
 * @param {WebGL2RenderingContext} gl
 * @param {Program} program
 * @param {Uniforms} values One for each of the program's uniforms; others are ignored.
 */
export function useProgram(gl, program, values) {
    gl.useProgram(program.handle);
    let unit = 0;
    for (const { name, type, location } of program.uniforms) {
        const value = values[name];
        if (value === undefined) throw new Error(`The uniform ${name} has no value.`);
        if (Array.isArray(value)) {
            gl[value.length === 2 ? "uniform2fv" : value.length === 3 ? "uniform3fv" : "uniform4fv"](location, value);
        } else if (typeof value === "object") {
            gl.activeTexture(GL.TEXTURE0 + unit);
            gl.bindTexture(value.target, value.handle);
            gl.uniform1i(location, unit++);
        } else {
            gl[type === GL.FLOAT ? "uniform1f" : "uniform1i"](location, Number(value));
        }
    }
}

/**
 * Leaves the texture bound.
 * @param {WebGL2RenderingContext} gl
 * @param {number} format
 * @param {number[]} size Width and height, and for an array its layers.
 * @param {number} filter
 * @returns {Texture}
 */
export function createTexture(gl, format, [width, height, layers], filter = GL.NEAREST) {
    const most = gl.getParameter(GL.MAX_TEXTURE_SIZE);
    if (Math.max(width, height) > most)
        throw new Error(`This device's textures end at ${most} texels a side. Bake with --max-texture-size ${most}.`);
    const target = layers ? GL.TEXTURE_2D_ARRAY : GL.TEXTURE_2D;
    const levels = filter === GL.LINEAR_MIPMAP_LINEAR ? 1 + Math.floor(Math.log2(Math.max(width, height))) : 1;
    const handle = gl.createTexture();
    gl.bindTexture(target, handle);
    if (layers) gl.texStorage3D(target, levels, format, width, height, layers);
    else gl.texStorage2D(target, levels, format, width, height);
    gl.texParameteri(target, GL.TEXTURE_MIN_FILTER, filter);
    gl.texParameteri(target, GL.TEXTURE_MAG_FILTER, filter === GL.NEAREST ? GL.NEAREST : GL.LINEAR);
    return { target, handle };
}

/**
 * @param {WebGL2RenderingContext} gl
 * @param {Texture} colour
 * @param {Texture} [depth]
 */
export function createTarget(gl, colour, depth) {
    const handle = gl.createFramebuffer();
    gl.bindFramebuffer(GL.FRAMEBUFFER, handle);
    gl.framebufferTexture2D(GL.FRAMEBUFFER, GL.COLOR_ATTACHMENT0, GL.TEXTURE_2D, colour.handle, 0);
    if (depth) gl.framebufferTexture2D(GL.FRAMEBUFFER, GL.DEPTH_ATTACHMENT, GL.TEXTURE_2D, depth.handle, 0);
    return { handle, colour, depth };
}

/**
 * @param {WebGL2RenderingContext} gl
 * @param {Target} target
 */
export function deleteTarget(gl, target) {
    gl.deleteFramebuffer(target.handle);
    gl.deleteTexture(target.colour.handle);
    gl.deleteTexture(target.depth?.handle ?? null);
}

/**
 * @param {WebGL2RenderingContext} gl
 * @param {Float32Array} vertices
 * @param {number} attributes Of a vertex, each a vec4.
 * @param {Uint32Array} indices
 */
export function createMesh(gl, vertices, attributes, indices) {
    const handle = gl.createVertexArray();
    gl.bindVertexArray(handle);
    gl.bindBuffer(GL.ELEMENT_ARRAY_BUFFER, gl.createBuffer());
    gl.bufferData(GL.ELEMENT_ARRAY_BUFFER, indices, GL.STATIC_DRAW);

    /** @type {(first: number, count: number, divisor: number) => WebGLBuffer} */
    const addBuffer = (first, count, divisor) => {
        const buffer = gl.createBuffer();
        gl.bindBuffer(GL.ARRAY_BUFFER, buffer);
        for (let index = 0; index < count; ++index) {
            gl.enableVertexAttribArray(first + index);
            gl.vertexAttribPointer(first + index, 4, GL.FLOAT, false, 16 * count, 16 * index);
            gl.vertexAttribDivisor(first + index, divisor);
        }
        return buffer;
    };
    addBuffer(0, attributes, 0);
    gl.bufferData(GL.ARRAY_BUFFER, vertices, GL.STATIC_DRAW);
    const instances = addBuffer(firstInstanceAttribute, floatsPerInstance / 4, 1);
    return { handle, instances, indices: indices.length, vertices: vertices.length / (4 * attributes) };
}

/**
 * @param {WebGL2RenderingContext} gl
 * @param {Mesh} mesh
 * @param {number[][]} instances
 */
export function bindMesh(gl, mesh, instances) {
    const floats = new Float32Array(instances.length * floatsPerInstance);
    instances.forEach((instance, index) => floats.set(instance, index * floatsPerInstance));
    gl.bindVertexArray(mesh.handle);
    gl.bindBuffer(GL.ARRAY_BUFFER, mesh.instances);
    gl.bufferData(GL.ARRAY_BUFFER, floats, GL.STREAM_DRAW);
}
