// The words over the picture: what each pane shows, what it took, and what its colours mean.

import { byId, countOf, element, figure } from "#view/dom.js";
import { blurOf } from "#view/draws.js";

/** @import { Exposure } from "#view/exposure.js" */

/** @param {Exposure} exposure */
function tiersIn({ stage, shot, plan, samples }) {
    if (plan.referenceSteps) return `reference, ${samples * plan.referenceSteps} sub-steps`;
    const blurs = new Set(plan.blur.map((instance) => blurOf({ stage, shot }, instance)));
    if (stage.bake.manifest.wind) return "in the wind";
    if (stage.bake.manifest.ribbons) return countOf(stage.bake.manifest.ribbons.strips, "strip");
    return [...(plan.smear.length > 0 ? ["smear"] : []), ...blurs].join(" + ") || "sharp mesh";
}

/**
 * @param {Exposure} exposure
 * @param {string} name
 */
function caption(exposure, name) {
    const { shot, tally } = exposure;
    const draws = countOf(
        Object.values(tally).reduce((sum, count) => sum + count, 0),
        "draw",
    );
    const listed = Object.entries(tally)
        .map(([tier, count]) => `${count} ${tier}`)
        .join(", ");
    // The reference's draws are only slices, as many as the device needs.
    const detail =
        shot.flyers.length > 1 && !exposure.plan.referenceSteps
            ? `${countOf(shot.flyers.length, "instance")} in ${draws}: ${listed}`
            : tiersIn(exposure);
    return element("div", {}, element("p", {}, element("strong", {}, name), element("span", {}, detail)));
}

/** @param {Exposure} exposure */
function partSwatches({ stage: { bake }, shot: { flyers } }) {
    // A swarm plays every clip, and the one with the most parts has all of the colours.
    const counts = bake.manifest.clips.map((clip) => clip.blur.length);
    const clip = flyers.length > 1 ? counts.indexOf(Math.max(...counts)) : flyers[0].clip;
    const parts = bake.manifest.clips[clip].blur.map(({ name }, place) =>
        flyers.length > 1 ? `blur_${place}` : `blur_${place}: ${name}`,
    );
    return ["body: stays sharp", ...parts].map((name, place) => {
        const swatch = element("i");
        swatch.style.background = `color(srgb ${bake.scene.partColours[clip][place].join(" ")})`;
        return element("span", { className: "part" }, swatch, name);
    });
}

/** @param {Exposure} exposure */
function legend(exposure) {
    const { show, topSpeed } = exposure.shot;
    if (show === "parts") return partSwatches(exposure);
    const span = `±${figure(topSpeed)}`;
    return {
        colour: [],
        velocity: [`Red, green and blue are X, Y and Z, over ${span} m/s as authored`],
        flow: [`Red and green are U and V, over ${span} a second; the dots drift with the stroke`],
        gusts: ["Yellow is the full strength, and blue is calm"],
        normal: ["Red, green and blue are X, Y and Z"],
        overdraw: [
            "Fragments a pixel",
            element("span", { className: "heat" }, ...[1, 2, 4, 8, 16].map((n) => element("b", {}, `${n}`))),
        ],
    }[show];
}

/** @param {Exposure[]} exposures One, or the strobing one and then the blurred. */
export function showCaptions(exposures) {
    const names = exposures.length > 1 ? ["Strobing", "Wingbeat"] : ["Wingbeat"];
    byId("captions").replaceChildren(...exposures.map((exposure, pane) => caption(exposure, names[pane])));
    byId("legend").replaceChildren(...legend(exposures[0]));
}
