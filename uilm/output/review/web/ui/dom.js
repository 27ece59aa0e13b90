// Small helpers. Text from the user's file only ever becomes a text node or a property, never markup.

const ANNOUNCED_MS = 4000;

/** @type {(id: string) => HTMLElement} */
export const byId = (id) => /** @type {HTMLElement} */ (document.getElementById(id));

/** @type {(id: string) => HTMLInputElement} */
export const control = (id) => /** @type {HTMLInputElement} */ (byId(id));

/** @type {(id: string) => HTMLDialogElement} */
export const dialog = (id) => /** @type {HTMLDialogElement} */ (byId(id));

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Partial<HTMLElementTagNameMap[Tag]>} properties
 * @param {(Node | string)[]} children
 */
export function make(tag, properties = {}, ...children) {
  const element = document.createElement(tag);
  Object.assign(element, properties).append(...children);
  return element;
}

/** @type {(text: string, className?: string) => HTMLElement} */
export const line = (text, className = "") => make("span", { className: `line ${className}`, dir: "auto" }, text);

/**
 * Show an element with this text, or hide it if there is none.
 * @type {(id: string, text: string | false | undefined) => void}
 */
export function showText(id, text) {
  Object.assign(byId(id), { hidden: !text, textContent: text || "" });
}

/**
 * Lay an element over `box`, inside a parent that shows `view`.
 * @type {<Placed extends HTMLElement>(element: Placed, box: Box, view: Box) => Placed}
 */
export function placed(element, box, view) {
  const [across, down] = [100 / (view[2] - view[0]), 100 / (view[3] - view[1])];
  Object.assign(element.style, {
    left: `${(box[0] - view[0]) * across}%`,
    top: `${(box[1] - view[1]) * down}%`,
    width: `${(box[2] - box[0]) * across}%`,
    height: `${(box[3] - box[1]) * down}%`,
  });
  return element;
}

let announcing = 0;

/** @type {(message: string) => void} */
export function announce(message) {
  byId("announcer").textContent = message;
  clearTimeout(announcing);
  announcing = setTimeout(() => byId("announcer").replaceChildren(), ANNOUNCED_MS);
}
