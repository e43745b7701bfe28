// One call for each tier.

import { usesCards } from "#shaders/wingbeat_webgl.js";
import { bindMesh, GL, useProgram } from "#view/gl.js";
import { subjectOf } from "#view/plan.js";

/** @import { Mesh, Program } from "#view/gl.js" */
/** @import { Stage } from "#view/stage.js" */
/** @import { Shot, Tally, Texture, Uniforms } from "#view/types.d.ts" */
/** @typedef {{ stage: Stage, shot: Shot, uniforms: Uniforms, tally: Tally }} View One sample of a shot. */
/** @typedef {"opaque" | "over" | "add"} Blend */

/** How mesh.frag treats a material that blends. */
const [solidPass, ditheredPass, nearestDepthPass, fartherPass, nearestPass] = [0, 1, 2, 3, 4];

/**
 * @param {WebGL2RenderingContext} gl
 * @param {Blend} blend
 * @param {number} culled GL.FRONT, GL.BACK or GL.NONE.
 */
function setState(gl, blend, culled) {
    gl[blend === "opaque" ? "disable" : "enable"](GL.BLEND);
    gl.blendFunc(GL.ONE, blend === "add" ? GL.ONE : GL.ONE_MINUS_SRC_ALPHA);
    gl.enable(GL.DEPTH_TEST);
    gl.depthMask(blend === "opaque");
    gl[culled ? "enable" : "disable"](GL.CULL_FACE);
    if (culled) gl.cullFace(culled);
}

/**
 * @param {View} view
 * @param {string} name
 * @param {{ program: Program, mesh: Mesh, blend: Blend, instances: number[][], culled?: number, first?: number,
 *     end?: number, mode?: number, uniforms?: Uniforms }} call
 */
function draw({ stage: { gl }, shot, uniforms, tally }, name, call) {
    const { mesh, instances, first = 0, end = mesh.indices, mode = GL.TRIANGLES } = call;
    if (instances.length === 0 || first === end) return;
    setState(gl, shot.show === "overdraw" ? "add" : call.blend, call.culled ?? GL.NONE);
    useProgram(gl, call.program, { ...uniforms, ...call.uniforms });
    bindMesh(gl, mesh, instances);
    gl.drawElementsInstanced(mode, end - first, GL.UNSIGNED_INT, 4 * first, instances.length);
    tally[name] = (tally[name] ?? 0) + 1;
}

/**
 * @param {View} view
 * @param {"mesh" | "smear"} name
 * @param {number[][]} instances
 */
function meshCall({ stage, shot }, name, instances) {
    const end = stage.bake.scene.levels[shot.lod][name === "smear" ? "blurredIndices" : "bodyIndices"];
    return { program: stage.programs.mesh, mesh: stage.levels[shot.lod], instances, end };
}

/**
 * In a swarm or a grove, whatever is partly there is dithered, which needs neither sorting nor a second draw.
 * @param {Shot} shot
 */
const dithers = (shot) => shot.flyers.length > 1 || Boolean(shot.grove);

/**
 * Whether drawMeshes() leaves anything for drawSeeThrough().
 * @param {View} view
 */
export function hasSeeThrough({ stage, shot }) {
    return !dithers(shot) && stage.bake.scene.materials.some((material) => material.blends);
}

/**
 * @param {View} view
 * @param {"mesh" | "smear"} name
 * @param {number[][]} instances
 */
export function drawMeshes(view, name, instances) {
    const pass = dithers(view.shot) ? ditheredPass : solidPass;
    draw(view, name, { ...meshCall(view, name, instances), blend: "opaque", uniforms: { pass } });
}

/**
 * The depth of the nearest see-through surface.
 * @param {View} view
 * @param {"mesh" | "smear"} name
 * @param {number[][]} instances
 */
export function drawNearestDepth(view, name, instances) {
    draw(view, name, { ...meshCall(view, name, instances), blend: "opaque", uniforms: { pass: nearestDepthPass } });
}

/**
 * Blends every see-through surface, with that nearest one last, which spares sorting them.
 * @param {View} view
 * @param {"mesh" | "smear"} name
 * @param {number[][]} instances
 * @param {Texture} nearest_depth
 */
export function drawSeeThrough(view, name, instances, nearest_depth) {
    for (const pass of [fartherPass, nearestPass])
        draw(view, name, { ...meshCall(view, name, instances), blend: "over", uniforms: { pass, nearest_depth } });
}

/**
 * Light adds, so they need no order, but they must follow all that is opaque.
 * @param {View} view
 * @param {number[][]} instances
 */
export function drawRibbons(view, instances) {
    const { stage, shot } = view;
    const [program, mesh] = [stage.programs.ribbons, stage.levels[shot.lod]];
    const first = stage.bake.scene.levels[shot.lod].bodyIndices;
    if (program)
        draw(view, "ribbons", { program, mesh, instances, first, blend: shot.show === "colour" ? "add" : "opaque" });
}

/**
 * Which of its part's blurs an instance draws.
 * @param {{ stage: Stage, shot: Shot }} view
 * @param {number[]} instance
 */
export function blurOf({ stage, shot }, instance) {
    return usesCards(shot.tier, stage.parts[subjectOf(instance)]) ? "cards" : "volume";
}

/**
 * @param {View} view
 * @param {number[][]} all
 * @param {Blend} blend
 */
export function drawBlur(view, all, blend) {
    const { programs, box, cards, bake } = view.stage;
    const tiers = Map.groupBy(all, (instance) => blurOf(view, instance));
    const [volumes, instances] = [tiers.get("volume") ?? [], tiers.get("cards") ?? []];
    draw(view, "volume", { program: programs.volume, mesh: box, blend, instances: volumes, culled: GL.FRONT });
    // All parts' cards are one mesh, of which each instance keeps its own.
    const parts = instances.map(subjectOf);
    const [first, end] = [Math.min(...parts), Math.max(...parts) + 1].map((part) => bake.scene.cardStarts[part]);
    draw(view, "cards", { program: programs.cards, mesh: cards, blend, instances, culled: GL.BACK, first, end });
}

/**
 * @param {View} view
 * @param {number[][]} instances
 */
export function drawBounds(view, instances) {
    const { programs, edges } = view.stage;
    draw(view, "bounds", { program: programs.bounds, mesh: edges, blend: "over", instances, mode: GL.LINES });
}

/**
 * Covers the viewport with a picture.
 * @param {Stage} stage
 * @param {"between" | "copy" | "develop" | "ground" | "resolve"} name
 * @param {Blend} blend
 * @param {Uniforms} uniforms
 */
export function drawPicture({ gl, programs }, name, blend, uniforms) {
    const program = programs[name];
    if (!program) return;
    setState(gl, blend, GL.NONE);
    gl.disable(GL.DEPTH_TEST);
    useProgram(gl, program, uniforms);
    gl.bindVertexArray(null);
    gl.drawArrays(GL.TRIANGLES, 0, 3);
}
