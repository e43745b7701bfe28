// Where the camera starts.

import { cameraUniforms, framePoints } from "#view/camera.js";
import { bindMesh, GL, useProgram } from "#view/gl.js";
import { meadowUniforms } from "#view/meadow.js";
import { instanceOf, wholeModel } from "#view/plan.js";
import { usualWeather } from "#view/settings.js";
import { distance } from "#view/vector.js";
import { windUniforms } from "#view/wind.js";

/** @import { Stage } from "#view/stage.js" */

const instants = 13;
const mostPointsAnInstant = 2000;

/**
 * Plays the clip's vertices into a buffer. Its bounds would frame it loosely, and hold all of its travel.
 * @param {Stage} stage
 * @param {number} clip
 */
function sweptPoints({ gl, levels, programs, uniforms }, clip) {
    const mesh = levels[levels.length - 1];
    const played = new Float32Array(3 * mesh.vertices * instants);
    // Phases step by the golden ratio, so that no number of beats in the clip can hide the stroke.
    const flyers = Array.from({ length: instants }, (_, index) => (index * 0.618034) % 1).map((phase) =>
        instanceOf({ position: [0, 0, 0], heading: 0, clip, phase, speed: 0 }, wholeModel),
    );
    useProgram(gl, programs.mesh, {
        ...Object.fromEntries(programs.mesh.uniforms.map(({ name }) => [name, 0])),
        ...uniforms,
        ...cameraUniforms({ eye: [0, 0, 1], target: [0, 0, 0] }, 1, [1, 1]),
        ...windUniforms(usualWeather, [0, 0, 0]),
        ...meadowUniforms(1),
        seconds: [0, 0],
        clock: [0, 0],
        shift: [0, 0],
    });
    bindMesh(gl, mesh, flyers);
    const buffer = gl.createBuffer();
    gl.bindBufferBase(GL.TRANSFORM_FEEDBACK_BUFFER, 0, buffer);
    gl.bufferData(GL.TRANSFORM_FEEDBACK_BUFFER, played.byteLength, GL.STREAM_COPY);
    gl.bindFramebuffer(GL.FRAMEBUFFER, null);
    gl.enable(GL.RASTERIZER_DISCARD);
    gl.beginTransformFeedback(GL.POINTS);
    gl.drawArraysInstanced(GL.POINTS, 0, mesh.vertices, instants);
    gl.endTransformFeedback();
    gl.disable(GL.RASTERIZER_DISCARD);
    gl.getBufferSubData(GL.TRANSFORM_FEEDBACK_BUFFER, 0, played);
    gl.deleteBuffer(buffer);

    const stride = 3 * Math.ceil(mesh.vertices / mostPointsAnInstant);
    return Array.from({ length: Math.floor(played.length / stride) }, (_, index) => [
        ...played.subarray(stride * index, stride * index + 3),
    ]);
}

/**
 * A camera for one flyer, and the radius of the space that it needs.
 * @param {Stage} stage
 * @param {number} clip
 */
export function frameClip(stage, clip) {
    const points = sweptPoints(stage, clip);
    const camera = framePoints(points, stage.bake.manifest.ribbons ? [0.35, 0.4, 0.85] : [0.7, 0.4, 0.6]);
    return { camera, radius: Math.max(1e-6, ...points.map((point) => distance(point, camera.target))) };
}
