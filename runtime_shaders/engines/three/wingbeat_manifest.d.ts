// The parts of bake.json that a player reads. Wingbeat's docs/format.md defines them.

export interface Box {
    min: number[];
    max: number[];
}

export interface DataTexture {
    file: string;
    width: number;
    height: number;
}

export interface TierReport {
    tier: string;
    shutter: number;
    alpha_error: number;
    colour_error: number;
    overdraw: number;
    vertices: number;
    fetches: number;
    bytes: number;
}

export interface Volume {
    box: Box;
    voxels: number[];
    steps: number;
    divide: number[];
    handover: number;
    texture: DataTexture;
}

export interface Cards {
    mesh: string;
    direction_scale: number[];
    columns?: number;
    handover: number;
    texture: DataTexture;
}

export interface BlurPart {
    name: string;
    spins: boolean;
    period: number;
    repeats: number;
    speed: number;
    sweep: number;
    meshes: number[];
    anchor: DataTexture;
    /** One of these two may be missing. */
    volume: Volume | null;
    cards: Cards | null;
    measured: TierReport[];
}

export interface Socket {
    name: string;
    frames: number;
    blend: string;
    step: number;
    texture: DataTexture;
}

export interface Clip {
    name: string;
    duration: number;
    loop: boolean;
    period: number;
    frames: number;
    blend: string;
    fetches: number;
    bounds: Box;
    error: { worst: number; time: number; normal: number; diagonal: number; limit: number };
    storage: { parameters: number[][] }[];
    sockets: Socket[];
    flowmaps: { material: number; texture: DataTexture }[];
    blur: BlurPart[];
}

export interface Foliage {
    strongest: number;
    elements: number[];
    bounds_scale: number;
    parameters: number[][];
}

export interface Ribbons {
    meshes: number[];
    textures: Record<"wave" | "pattern" | "fade" | "bloom", string>;
    parameters: number[][];
    strips: number;
    overdraw: { mean: number; peak: number };
}

export interface Manifest {
    format: string;
    version: number;
    texture_bytes: number;
    engine: string;
    encoding: string;
    candidates: { encoding: string; bytes: number; fetches: number; verdict: string }[];
    lookup_uv_set: number;
    meshes: { name: string; material: number; page: number }[];
    pages: { slots: number; animation: DataTexture; motion: DataTexture | null }[];
    clips: Clip[];
    wind: Foliage | null;
    ribbons: Ribbons | null;
    lods: { file: string; triangles: number; error: number }[];
}
