// The executable, and the bakes that the tests share. One that is up to date is not made again.

import { execFileSync } from "node:child_process";
import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { toyModel } from "./toy.js";

export const source = fileURLToPath(new URL("../..", import.meta.url));
export const scratch = process.env.SCRATCH;
mkdirSync(scratch, { recursive: true });

export function wingbeat(...words) {
    return execFileSync(process.env.WINGBEAT, words.map(String), { encoding: "utf8", stdio: "pipe" });
}

function writeToy() {
    const path = join(scratch, "toy.gltf");
    writeFileSync(path, JSON.stringify(toyModel()));
    return path;
}

const example = (name) => () => join(source, "examples", name);
const recipes = {
    // Bones, two clips, textures with cut-outs, and one blur part.
    macaw: [example("macaw.glb"), "--mode bone --lods 1 --export png"],
    dense: [example("hummingbird.fbx"), "--mode dense --max-texture-size 256 --blur off --flow off"],
    basis: [example("helicopter.glb"), "--mode vertex --blur off --flow off --export openvat,houdini"],
    toy: [writeToy, "--mode dense --engine unity --card-columns 8 --blur Wing,Rotor"],
};

export const bakeNames = Object.keys(recipes);

const manifestIn = (folder) => JSON.parse(readFileSync(join(folder, "bake.json"), "utf8"));

export function bake(name, [model, flags] = recipes[name]) {
    const folder = join(scratch, name);
    wingbeat("bake", model(), "-o", folder, ...flags.split(" "));
    return { name, folder, manifest: manifestIn(folder) };
}

/** The macaw with only its "volume" or its "cards". */
export function bakeOnly(tier) {
    return bake(`only-${tier}`, [
        example("macaw.glb"),
        `--mode bone --flow off --blur-tiers ${tier} --blur-bytes 256KiB`,
    ]);
}

/** A blur of format version 1. */
export function storedBlur() {
    const folder = join(source, "tests/compatibility/version-1/blur");
    return { folder, manifest: manifestIn(folder) };
}

/** Bakes a recipe of the repository, and gives the folder that holds its bakes. */
export function cook(recipe, name) {
    const folder = join(scratch, name);
    wingbeat("bake", join(source, recipe), "-o", folder);
    return folder;
}

/** One of the bakes of wind and ribbons that the engines' tests use too. */
export function effect(name) {
    return { url: `/bakes/effects/${name}`, folder: join(cook("tests/engines/bakes.toml", "effects"), name) };
}
