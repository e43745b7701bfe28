// The types of wingbeat_three.js and wingbeat_three_webgpu.js. Wingbeat's docs/three.md is their manual.

import { Group } from "three";
import type {
    Camera,
    DepthTexture,
    Material,
    Matrix4,
    MeshStandardMaterial,
    Object3D,
    Object3DEventMap,
    Texture,
    Vector3,
    WebGLRenderer,
} from "three";
import type { WebGPURenderer } from "three/webgpu";
import type { Manifest } from "./wingbeat_manifest.d.ts";

export type Renderer = WebGLRenderer | WebGPURenderer;

export type Tier = "auto" | "auto-cards" | "sharp" | "smear" | "volume" | "cards";

/** What loadBake() gives. Several flocks can share one. */
export interface Bake {
    readonly manifest: Manifest;
}

/**
 * @param url Of the folder that `wingbeat bake` wrote.
 * @param options LOD 0, the default, is the full mesh. With "auto", each instance takes its own.
 */
export function loadBake(url: string, options?: { lod?: number | "auto" }): Promise<Bake>;

/** Frees a bake's meshes and textures on the device. */
export function disposeBake(bake: Bake): void;

/** The weather, in the world's space. Give the same one to each Flock of a scene's plants. */
export class Wind {
    /** The way it blows. */
    direction: Vector3;
    /** 0 is calm and 1 a storm. */
    strength: number;
    /** The share of the strength that is lost between gusts. */
    gustiness: number;
    /** From one gust to the next. */
    gustSize: number;
    /** How far they travel in a second. */
    gustSpeed: number;
}

/** The depth at which the volume's rays stop. */
export class SceneDepth {
    texture: DepthTexture;
    /** Draws what is opaque, at the canvas's size. Call it after Flock.update(), and before rendering. */
    render(renderer: Renderer, scene: Object3D, camera: Camera): void;
    dispose(): void;
}

export interface FlockOptions {
    /** Of instances. Each starts at the origin, playing the first clip. */
    count?: number;
    /** The scene's depth, such as a SceneDepth's texture. */
    depth?: Texture;
    /** The scene's, for a bake of wind. */
    wind?: Wind;
    /** Changes or replaces a fresh copy of one of the artist's materials. It must not return the same object twice. */
    material?: (material: MeshStandardMaterial) => Material;
}

export interface PlayOptions {
    /** Times the authored speed. */
    speed?: number;
    /** Beats or turns a second. It replaces `speed` if the clip has a blur. */
    beatRate?: number;
    /** The share of the clip at which to start. */
    phase?: number;
    mode?: "loop" | "once" | "ping-pong";
    /** Seconds over which to crossfade from what was playing. */
    fade?: number;
}

/** update() sends them, at most one for each instance. */
export interface FlockEvents extends Object3DEventMap {
    /** A clip that plays once has reached its end. */
    finished: { index: number; clip: string };
    /** A clip has started again, or turned round. */
    loop: { index: number; clip: string };
}

/** Any number of instances of one bake. Each mesh takes one draw for a tier and LOD, however many there are. */
export class Flock extends Group<FlockEvents> {
    constructor(bake: Bake, options?: FlockOptions);
    /** The volume, and so "auto", needs a `depth`. */
    tier: Tier;
    /** Seconds for which the camera's shutter is open. */
    shutter: number;
    /** Vary it from 0 to 1 between frames that anti-aliasing averages, to melt the smear's copies together. */
    jitter: number;
    /** Turn it off under temporal anti-aliasing, to save a copy of the frame and a second draw of the smear. */
    smoothSmear: boolean;
    /** For a bake of wind. */
    wind: Wind;
    /** The distance from the camera by which the wind has faded out, or 0 for none. */
    disableDistance: number;
    /** With LOD "auto", an instance takes the coarsest whose error is less than this many pixels. */
    lodPixels: number;
    /** The matrix must have the same scale along each axis. */
    setMatrixAt(index: number, matrix: Matrix4): void;
    /** Starts a clip, by name or index, at the time of the last update. */
    play(index: number, clip: string | number, options?: PlayOptions): void;
    /** Goes on from the same pose at this many beats a second, until the next play(). 0 goes back to its `speed`. */
    setBeatRateAt(index: number, rate: number): void;
    /** Where a bone that was baked with `--socket` is as of the last update, in the flock's space. */
    getSocketAt(index: number, name: string, target: Matrix4): Matrix4;
    /** Moves to a time in seconds, from 0 up, and chooses each instance's tiers and LOD for this camera. */
    update(time: number, camera: Camera, renderer: Renderer): void;
    /** Frees what the flock holds on the device. The bake stays usable. */
    dispose(): void;
}
