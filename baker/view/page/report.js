// What the bake measured, as tables.

import { byId, countOf, element, figure, lengthOf, sizeOf } from "#view/dom.js";
import { blurOf } from "#view/draws.js";
import { clipOf, subjectOf } from "#view/plan.js";

/** @import { Exposure } from "#view/exposure.js" */
/** @import { Bake, BlurPart, Clip, Manifest, Settings } from "#view/types.d.ts" */

/** @type {(share: number) => string} */
const percent = (share) => `${(100 * share).toLocaleString("en", { maximumSignificantDigits: 2 })}%`;

/**
 * @param {string} caption
 * @param {string[]} headings
 * @param {string[][]} rows
 */
function table(caption, headings, rows) {
    /** @type {(tag: "th" | "td", cells: string[]) => HTMLElement} */
    const row = (tag, cells) => element("tr", {}, ...cells.map((cell) => element(tag, {}, cell)));
    const head = headings.length > 0 ? [row("th", headings)] : [];
    return element("table", {}, element("caption", {}, caption), ...head, ...rows.map((cells) => row("td", cells)));
}

/**
 * @param {Clip} clip
 * @param {Manifest["lods"][number]} [lod] Its error is from the full mesh, so the two add.
 */
function errorTable({ name, error, frames, blend, fetches }, lod) {
    /** @type {(metres: number) => string} */
    const off = (metres) => `${lengthOf(metres)} (${percent(metres / error.diagonal || 0)})`;
    const worst = lod
        ? [
              ["Worst error", `≈ ${off(error.worst + lod.error)}`],
              ["Of the LOD", off(lod.error)],
              ["Of the animation", off(error.worst)],
          ]
        : [["Worst error", off(error.worst)]];
    return table(
        `Playback of ${name}`,
        [],
        [
            ...worst,
            ["At", `${figure(error.time)} s`],
            ["Limit", error.limit > 0 ? lengthOf(error.limit) : "none"],
            ["Normals", `${figure(error.normal)}°`],
            ["Stored", `${countOf(frames, "frame")}, ${blend}`],
            ["Fetches a vertex", `${fetches}`],
        ],
    );
}

/** @param {BlurPart} part */
function tierTable({ name, measured }) {
    const rows = measured.map((tier) => [
        tier.tier,
        percent(tier.alpha_error),
        percent(tier.colour_error),
        tier.overdraw.toFixed(1),
        `${tier.fetches}`,
        tier.bytes > 0 ? sizeOf(tier.bytes) : "–",
    ]);
    const made = table(`Blur error of ${name}`, ["Tier", "Alpha", "Colour", "Overdraw", "Fetches", "Size"], rows);
    made.className = "tiers";
    return made;
}

/**
 * Marks the rows of the tiers that are in the picture. The automatic ones change with the camera and the shutter.
 * @param {Exposure} exposure
 * @param {number} clip
 */
export function markTiers({ stage, shot, plan }, clip) {
    byId("report")
        .querySelectorAll(".tiers")
        .forEach((tiers, place) => {
            const part = stage.parts.indexOf(stage.bake.manifest.clips[clip].blur[place]);
            const blur = plan.blur.find((instance) => subjectOf(instance) === part);
            const smears = plan.smear.some(
                (instance) => clipOf(instance) === clip && subjectOf(instance) === 2 << place,
            );
            const drawn = [smears && "smear", blur && blurOf({ stage, shot }, blur)];
            for (const row of tiers.querySelectorAll("tr:has(td)"))
                row.ariaCurrent = `${drawn.includes(row.firstChild?.textContent ?? "")}`;
        });
}

/** @param {Manifest} manifest */
function encodingTable({ candidates, encoding: chosen }) {
    const rows = candidates.map(({ encoding, bytes, fetches, verdict }) => [
        encoding,
        ...(bytes > 0 ? [sizeOf(bytes), `${fetches}`] : ["–", "–"]),
        encoding === chosen ? "chosen" : verdict,
    ]);
    return table("Encodings", ["Encoding", "Size", "Fetches", "Verdict"], rows);
}

/**
 * @param {string} name
 * @param {NonNullable<Manifest["wind"]>} wind
 * @param {Clip} clip
 */
function windTable(name, { elements, strongest, bounds_scale }, { fetches }) {
    const levels = ["Trunks", "Branches", "Twigs", "Leaves or blades"].map((level, i) => [
        level,
        elements[i].toLocaleString("en"),
    ]);
    return table(
        `Wind of ${name}`,
        [],
        [
            ...levels.filter((_, level) => elements[level] > 0),
            ["Strongest wind", figure(strongest)],
            ["Bounds scale", figure(bounds_scale)],
            ["Fetches a vertex", `${fetches}`],
        ],
    );
}

/** @param {NonNullable<Manifest["ribbons"]>} ribbons */
function ribbonsTable({ strips, overdraw }) {
    return table(
        "Ribbons",
        [],
        [
            ["Strips", `${strips}`],
            ["Mean overdraw", figure(overdraw.mean)],
            ["In the worst view", figure(overdraw.peak)],
        ],
    );
}

/**
 * @param {string} title The page's.
 * @param {Bake} bake
 * @param {Settings} settings
 */
export function showReport(title, { manifest, scene }, settings) {
    const { wind, ribbons } = manifest;
    const clip = manifest.clips[settings.clip];
    const lod = settings.grove ? undefined : manifest.lods[settings.lod - 1];
    document.title = `${title} · Wingbeat`;
    byId("title").textContent = title;
    byId("summary").textContent = [
        wind ? scene.name : countOf(manifest.clips.length, "clip"),
        `${manifest.encoding} encoding`,
        `${sizeOf(manifest.texture_bytes)} of textures`,
    ].join(" · ");
    byId("report").replaceChildren(
        ...(wind ? [windTable(scene.name, wind, clip)] : []),
        ...(ribbons ? [ribbonsTable(ribbons)] : []),
        ...(wind && clip.duration === 0 && !lod
            ? []
            : [errorTable(clip, lod), ...clip.blur.map(tierTable), encodingTable(manifest)]),
    );
}
