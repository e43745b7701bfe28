// The kinds of control. Each is made once, and shows the settings again whenever they change.

import { element } from "#view/dom.js";
import { choices, ranges } from "#view/settings.js";
import { clamp } from "#view/vector.js";

/** @import { Settings } from "#view/types.d.ts" */
/** @typedef {(change: Partial<Settings>) => void} Change */
/** @typedef {{ node: HTMLElement, show: (settings: Settings) => void }} Control */
/** @typedef {(settings: Settings) => boolean} Test */

/** @type {(word: string) => string} */
const capitalised = (word) => word[0].toUpperCase() + word.slice(1).replace("-", " ");

/**
 * Lets a number be typed. It counts on Enter or on leaving the field, and what is no number is put back.
 * @param {HTMLInputElement} field
 * @param {(value: number) => void} take
 * @returns {(text: string) => void} Shows a value, unless one is being typed.
 */
export function typedNumber(field, take) {
    let [shown, typing] = ["", false];
    const finish = () => {
        const value = typing ? field.valueAsNumber : NaN;
        typing = false;
        if (Number.isFinite(value)) take(value);
        field.value = shown;
    };
    field.addEventListener("input", () => (typing = true));
    field.addEventListener("change", finish);
    field.addEventListener("blur", finish);
    return (text) => {
        shown = text;
        // A number that runs on could not be selected and typed over.
        if (field !== document.activeElement) field.value = text;
    };
}

/**
 * A range that does not start at 0 is logarithmic.
 * @param {Change} change
 * @param {{ [Key in keyof Settings]: Settings[Key] extends number ? Key : never }[keyof Settings]} key
 * @param {string} label
 * @param {(settings: Settings) => string} unit What follows the number.
 * @param {number[]} range
 * @returns {Control}
 */
export function slider(change, key, label, unit, range = ranges[key]) {
    const [toTrack, fromTrack] = range[0] > 0 ? [Math.log, Math.exp] : [Number, Number];
    const [min, max] = range.map((end) => `${toTrack(end)}`);
    const input = element("input", { type: "range", id: key, min, max, step: "any" });
    input.addEventListener("input", () => {
        const value = fromTrack(input.valueAsNumber);
        change({ [key]: value < 10 ? Number(value.toPrecision(2)) : Math.round(value) });
    });
    const field = element("input", { type: "number", id: `${key}-typed`, step: "any", ariaLabel: label });
    const showTyped = typedNumber(field, (value) => change({ [key]: clamp(value, range[0], range[1]) }));
    const [name, after] = [element("label", { htmlFor: key }, label), element("span")];
    const node = element("div", { className: "slider" }, name, field, after, input);
    const show = (/** @type {Settings} */ settings) => {
        // Rounding would undo a key's small step.
        if (input !== document.activeElement) input.valueAsNumber = toTrack(settings[key]);
        const text = `${Number(settings[key].toPrecision(6))}`;
        showTyped(text);
        after.textContent = unit(settings);
        input.ariaValueText = `${text} ${unit(settings)}`;
    };
    return { node, show };
}

/**
 * @param {Change} change
 * @param {"tier" | "show" | "background"} key
 * @param {string} label
 * @param {(choice: string, settings: Settings) => boolean} available
 * @param {string[]} offered
 * @returns {Control}
 */
export function buttons(change, key, label, available = () => true, offered = choices[key]) {
    const inputs = offered.map((value) =>
        element("input", { type: "radio", name: key, value, onchange: () => change({ [key]: value }) }),
    );
    const chips = inputs.map((input) => element("label", { className: "chip" }, input, capitalised(input.value)));
    const show = (/** @type {Settings} */ settings) => {
        for (const input of inputs) {
            input.checked = input.value === settings[key];
            input.disabled = !available(input.value, settings);
        }
    };
    return { node: element("fieldset", {}, element("legend", {}, label), ...chips), show };
}

/**
 * @param {Change} change
 * @param {"split" | "swarm" | "grove" | "bounds"} key
 * @param {string} label
 * @returns {Control}
 */
export function toggle(change, key, label) {
    const input = element("input", { type: "checkbox", id: key, onchange: () => change({ [key]: input.checked }) });
    const node = element("label", { className: "chip" }, input, label);
    return { node, show: (settings) => (input.checked = settings[key]) };
}

/**
 * @param {Change} change
 * @param {"clip" | "lod" | "plant"} key
 * @param {string} label
 * @param {string[]} names
 * @returns {Control}
 */
export function menu(change, key, label, names) {
    const options = names.map((name, index) => element("option", { value: `${index}` }, name));
    const select = element("select", { id: key, onchange: () => change({ [key]: select.selectedIndex }) }, ...options);
    const node = element("label", { className: "menu" }, element("span", {}, label), select);
    return { node, show: (settings) => (select.selectedIndex = settings[key]) };
}

/**
 * @param {Test} applies
 * @param {Control} control
 * @returns {Control}
 */
export function onlyWhile(applies, { node, show }) {
    return {
        node,
        show: (settings) => {
            node.hidden = !applies(settings);
            show(settings);
        },
    };
}
