import type { Manifest } from "#shaders/wingbeat_manifest.d.ts";
import type { Stage } from "#view/stage.js";
import type { Tier } from "#shaders/wingbeat_webgl.js";

export type { BlurPart, Clip, DataTexture, Manifest } from "#shaders/wingbeat_manifest.d.ts";

export interface PictureUse {
    file: string;
    wrap: number[];
    nearest: boolean;
}

/** What scene_files.cpp adds to the manifest. */
export interface Scene {
    name: string;
    /** Where two runs of a level's indices end. Those of ribbons follow. */
    levels: { blurredIndices: number; bodyIndices: number }[];
    /** The wave, the pattern, the fade and the bloom, or none. */
    ribbonPictures: PictureUse[];
    /** Each part's first index in the cards' mesh, and then the end. */
    cardStarts: number[];
    materials: {
        baseColour: PictureUse | null;
        normalMap: PictureUse | null;
        normalScale: number;
        cutoff: number;
        blends: boolean;
    }[];
    /** For each clip, the speed that is drawn as a full channel; 0 if there is nothing to show. */
    topSpeeds: { velocity: number; flow: number }[];
    /** For each clip, the sRGB of the body and then of each part. */
    partColours: number[][][];
}

export interface Bake {
    manifest: Manifest;
    scene: Scene;
    files: Record<string, ArrayBuffer>;
}

export type Show = "colour" | "flow" | "velocity" | "normal" | "overdraw" | "gusts" | "parts";

/** Everything that the controls and the address can set. */
export interface Settings {
    clip: number;
    /** Seconds of clip time. */
    time: number;
    playing: boolean;
    /** Beats a second, for a clip with blur. */
    rate: number;
    /** Times the authored speed, for a clip without. */
    speed: number;
    /** In degrees: 360 is open for a whole frame. */
    shutter: number;
    fps: number;
    tier: Tier | "reference";
    show: Show;
    lod: number;
    split: boolean;
    swarm: boolean;
    bounds: boolean;
    background: string;
    /** Which of the page's bakes is described, and shown if it is alone. */
    plant: number;
    grove: boolean;
    /** The share of the grove's plants that are drawn, in percent. */
    density: number;
    /** The way the wind blows, in degrees about +Y from +X. */
    direction: number;
    strength: number;
    gustiness: number;
    /** Metres from one gust to the next. */
    gusts: number;
    /** Metres from the eye at which the wind has faded out. */
    disable: number;
    /** The forward speed that ribbons trail behind, in metres a second. */
    flight: number;
}

export type Weather = Pick<Settings, "direction" | "strength" | "gustiness" | "gusts" | "disable">;

/** Several bakes on a meadow. */
export interface Grove {
    radius: number;
    /** Of the tallest plant. */
    height: number;
    beds: { stage: Stage; flyers: Flyer[]; coversGround: boolean }[];
}

export interface Camera {
    eye: number[];
    target: number[];
}

/** One instance of the model. */
export interface Flyer {
    position: number[];
    /** Radians about +Y. */
    heading: number;
    clip: number;
    /** The share of its clip at which the clock started. */
    phase: number;
    /** Seconds of clip time a second. */
    speed: number;
    scale?: number;
}

/** One picture. */
export interface Shot {
    flyers: Flyer[];
    /** Seconds, as is the shutter. */
    clock: number;
    shutter: number;
    /** The wind's clock, which no clip wraps. */
    seconds: number;
    weather: Weather;
    flight: number;
    /** If there is one, `flyers` are those of all its beds. */
    grove?: Grove;
    tier: Settings["tier"];
    show: Show;
    topSpeed: number;
    lod: number;
    bounds: boolean;
    camera: Camera;
    /** Of a sphere about the camera's target that holds everything. */
    radius: number;
}

export interface Texture {
    target: number;
    handle: WebGLTexture;
}

export type Uniforms = Record<string, number | boolean | number[] | Texture>;

/** Draw calls by what they draw. */
export type Tally = Record<string, number>;
