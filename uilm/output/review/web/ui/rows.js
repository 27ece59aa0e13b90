// A list of rows of one height. Only those in sight are in the page, so its length costs nothing.

import { clamp } from "../model/boxes.js";
import { make } from "./dom.js";

const SPARE_ROWS = 8;

/** @template {{ key: string }} Value */
export class Rows {
  /** @type {Value[]} */
  values = [];
  /** The row that takes the keyboard's focus. */
  active = 0;
  /** @type {Map<string, HTMLElement>} */
  #elements = new Map();
  #spacer = make("div", { role: "none", className: "spacer" });

  /**
   * @param {HTMLElement} holder
   * @param {number} height of a row, in pixels
   * @param {(row: HTMLElement, value: Value) => void} fill brings a row up to date, be it new or not
   */
  constructor(holder, height, fill) {
    Object.assign(holder, { onscroll: () => this.#draw() }).append(this.#spacer);
    new ResizeObserver(() => this.#draw()).observe(holder);
    this.holder = holder;
    this.height = height;
    this.fill = fill;
  }

  /**
   * Show these values, and scroll to the one at `active` if that has changed.
   * @param {Value[]} values
   * @param {number} active
   */
  show(values, active) {
    const { holder, height } = this;
    const hadFocus = holder.contains(document.activeElement);
    const isMove = active >= 0 && (values[active]?.key !== this.values[this.active]?.key || active !== this.active);
    this.values = values;
    this.active = clamp(active < 0 ? this.active : active, 0, Math.max(values.length - 1, 0));
    this.#spacer.style.height = `${values.length * height}px`;
    if (isMove)
      holder.scrollTop = clamp(holder.scrollTop, (active + 1) * height - holder.clientHeight, active * height);
    this.#draw();
    if (hadFocus) this.focus();
  }

  focus() {
    this.#elements.get(this.values[this.active]?.key)?.focus({ preventScroll: true });
  }

  #draw() {
    const { holder, height, values } = this;
    const first = Math.floor(holder.scrollTop / height) - SPARE_ROWS;
    const last = Math.ceil((holder.scrollTop + holder.clientHeight) / height) + SPARE_ROWS;
    const wanted = [...values.entries()].filter(([at]) => (at >= first && at <= last) || at === this.active);
    const keys = new Set(wanted.map(([, value]) => value.key));
    for (const [key, row] of this.#elements) {
      if (keys.has(key)) continue;
      this.#elements.delete(key);
      row.remove();
    }
    // Rows that stay are not moved, since that would cancel a click on them.
    let previous = /** @type {Element} */ (this.#spacer);
    for (const [at, value] of wanted) {
      const row = this.#elements.get(value.key) ?? make("div", { className: "row" });
      this.#elements.set(value.key, row);
      Object.assign(row, { tabIndex: at === this.active ? 0 : -1, ariaPosInSet: at + 1, ariaSetSize: values.length });
      Object.assign(row.style, { top: `${at * height}px`, height: `${height}px` });
      this.fill(row, value);
      if (previous.nextElementSibling !== row) previous.after(row);
      previous = row;
    }
  }
}

/**
 * Give a row these parts the first time, and their texts every time.
 * @type {(row: HTMLElement, parts: () => Node[], texts: Record<string, string>) => void}
 */
export function fillRow(row, parts, texts) {
  if (!row.firstChild) row.append(...parts());
  for (const [selector, text] of Object.entries(texts)) {
    const part = row.querySelector(selector);
    if (part && part.textContent !== text) part.textContent = text;
  }
}
