// Where the plants of a grove stand.

/** @import { Stage } from "#view/stage.js" */
/** @import { Camera, Flyer, Grove } from "#view/types.d.ts" */

const goldenAngle = Math.PI * (3 - Math.sqrt(5));
const [mostTrees, mostClumps] = [18, 4000];

/** For all the trees, and again for all that covers the ground. */
const mostVertices = 2e6;

/** In metres. What is lower covers the ground. */
const lowestTree = 1.5;

/** @type {(stage: Stage) => number} */
const heightOf = ({ bake }) => bake.manifest.clips[0].bounds.max[1];

/** @type {(index: number, prime: number) => number} From 0 to 1, with no pattern along the spiral. */
const chance = (index, prime) => (index * index * Math.sqrt(prime)) % 1;

/**
 * Scatters kinds of plant over a disc, on a sunflower's spiral that is shaken out of its rows.
 * @param {Stage[]} stages
 * @param {number} most Of all kinds together.
 * @param {number} radius
 * @param {boolean} covers Whether they cover the ground, and so dwindle toward the rim.
 * @param {number} share Of the most that would be planted.
 */
function scatter(stages, most, radius, covers, share) {
    const vertices = stages.reduce((sum, { levels }) => sum + levels[0].vertices, 0) / stages.length;
    const count = Math.max(Math.round(share * Math.min(most, mostVertices / vertices)), stages.length);
    const beds = stages.map((stage) => ({ stage, flyers: /** @type {Flyer[]} */ ([]), coversGround: covers }));
    for (let index = 0; index < count; ++index) {
        const out = Math.sqrt((index + 0.5) / count);
        const [x, z] = [Math.sin, Math.cos].map(
            (wave, axis) => out * wave(goldenAngle * index) + (chance(index, 2 + axis) - 0.5) / Math.sqrt(count),
        );
        beds[index % beds.length].flyers.push({
            position: [radius * x, 0, radius * z],
            heading: 2 * Math.PI * chance(index, 5),
            scale: (0.75 + 0.45 * chance(index, 7)) * (covers ? Math.min(1, 0.2 + 5 * (1 - out)) : 1),
            clip: 0,
            phase: 0,
            speed: 1,
        });
    }
    return beds;
}

/**
 * @param {Stage[]} stages
 * @param {number} density In percent.
 * @returns {Grove}
 */
export function plantGrove(stages, density) {
    const trees = stages.filter((stage) => heightOf(stage) >= lowestTree);
    const cover = stages.filter((stage) => !trees.includes(stage));
    const height = Math.max(1e-3, ...stages.map(heightOf));
    const radius = height * (trees.length > 0 ? 3 : 24);
    const beds = [
        ...(trees.length > 0 ? scatter(trees, mostTrees, 0.62 * radius, false, density / 100) : []),
        ...(cover.length > 0 ? scatter(cover, mostClumps, radius, true, density / 100) : []),
    ];
    return { radius, height, beds };
}

/**
 * From the meadow's edge, and high enough to see the gusts cross it.
 * @param {Grove} grove
 * @returns {Camera}
 */
export function groveCamera({ radius, height }) {
    return { eye: [0, 0.25 * radius, 1.42 * radius], target: [0, 0.22 * height, 0] };
}
