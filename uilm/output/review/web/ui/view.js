// What is being looked at. Each panel redraws itself from this after every change.

import { screens } from "../model/design.js";
import { isShown } from "../model/items.js";
import { LISTS, listOfItem, NO_FILTER } from "../model/lists.js";

export const view = {
  /** @type {Board | undefined} */
  board: screens[0],
  /** @type {Spot | null} */
  spot: null,
  /** @type {Set<Layer>} */
  picked: new Set(),
  /** @type {Asset | null} */
  asset: null,
  /** @type {import("../model/lists.js").List | null} null stands for the notes */
  list: LISTS.components,
  filter: NO_FILTER,
  /** @type {Subject[]} */
  subjects: [],
  /** @type {Refusal | null} */
  refusal: null,
};

/** @type {(() => void)[]} */
export const panels = [];

/** @type {(changes?: Partial<typeof view>) => void} */
export function update(changes = {}) {
  const { board } = view;
  Object.assign(view, { refusal: null }, changes);
  if (view.spot && !isShown(view.spot.item.now)) view.spot = null;
  if (view.board !== board && !changes.picked) view.picked = new Set();
  view.subjects = view.list?.subjects(view.filter) ?? [];
  for (const redraw of panels) redraw();
}

/** @type {(spot: Spot) => void} */
export function choose(spot) {
  const listsItems = view.list === LISTS.components || view.list === LISTS.others;
  update({
    spot,
    board: spot.board,
    picked: new Set(),
    asset: null,
    list: listsItems ? listOfItem(spot.item) : view.list,
  });
}

/** @type {(board: Board | undefined) => void} */
export const chooseBoard = (board) => update({ board, spot: null, picked: new Set(), asset: null });

/**
 * Pick layers. With `toggles` they join those that are picked, or leave them if they are all among them.
 * @type {(layers: Layer[], toggles?: boolean) => void}
 */
export function pick(layers, toggles = false) {
  const board = layers[0]?.board ?? view.board;
  const picked = new Set(toggles && board === view.board ? view.picked : []);
  const leave = layers.every((layer) => picked.has(layer));
  for (const layer of layers) picked[leave ? "delete" : "add"](layer);
  update({ picked, board, asset: null, spot: view.spot?.board === board ? view.spot : ownSpotOn(board) });
}

/** @type {(board: Board | undefined) => Spot | null} */
const ownSpotOn = (board) => (view.spot && view.spot.item.board === board ? view.spot.item.spots[0] : null);

/** Return the copies of the chosen item. Where it meets the filter, so do they. */
export function copiesOfChosen() {
  const item = view.spot?.item;
  if (!item) return [];
  const holdsIt = (/** @type {Subject} */ subject) => subject.spots.some((spot) => spot.item === item);
  return (view.subjects.find(holdsIt) ?? listOfItem(item).subjects(NO_FILTER).find(holdsIt))?.spots ?? [];
}
