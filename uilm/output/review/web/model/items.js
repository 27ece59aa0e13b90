// The components and boxes that are under review: those of the result, and those that decisions add.

import { iou, SAME_BOX, shifted, union } from "./boxes.js";
import { data, editsBoxes, result } from "./data.js";
import { backToFront, boards, layerKey, layersByKey } from "./design.js";

export const GRAPHIC = "graphic";

/** @type {Decision} */
export const GONE = { state: "gone", name: "" };

/** @type {(layers: { key: string }[]) => string} */
export const keyOfLayers = (layers) => JSON.stringify(layers.map((layer) => layer.key).sort());

/** @type {(element: string, box: Box) => string} */
export const keyOfBox = (element, box) => JSON.stringify([element, ...box]);

/** @type {(entry: Entry) => string} */
export function keyOfEntry({ element, box, layers }) {
  return editsBoxes
    ? keyOfBox(element ?? GRAPHIC, box)
    : keyOfLayers(layers.map((layer) => ({ key: layerKey(layer) })));
}

/** @type {(entry: Entry) => Decision} */
export function decisionOf({ status, accepted, name, named, edited, score }) {
  const rejection = edited ? "replaced" : "rejected";
  const state = status === "rejected" ? rejection : status === "declined" ? status : accepted ? "accepted" : "open";
  return { state, name, named, edited: state === "replaced" ? undefined : edited, score };
}

/** @type {(a: Decision, b: Decision) => boolean} */
export const isSameDecision = (a, b) =>
  a.state === b.state && (a.state === "gone" || (a.name === b.name && !a.named === !b.named));

/** @type {(decision: Decision) => boolean} */
export const isListed = ({ state }) => state === "open" || state === "accepted";

/** @type {(decision: Decision) => boolean} */
export const isShown = ({ state }) => state !== "replaced" && state !== "gone";

/**
 * Describe where a layer lies from a box's corner, and what it looks like. Its twins in other copies say the same.
 * @type {(layer: Layer, from: Box) => string}
 */
export const placeInCopy = (layer, [x, y]) =>
  `${layer.kind} ${layer.sprite} ${shifted(layer.box, -x, -y).map((edge) => Math.round(2 * edge + 0.01))}`;

/** @type {Map<string, Item>} */
export const itemsByKey = new Map();

/** @type {(key: string, board: Board, box: Box, layers: Layer[], element: string) => Item} */
function addItem(key, board, box, layers, element) {
  const look = layers.map((layer) => placeInCopy(layer, box)).join() || key;
  /** @type {Item} */
  const item = { key, board, box, layers, element, look, entry: null, stored: GONE, now: GONE, spots: [], assets: [] };
  item.spots.push({ item, board, box });
  itemsByKey.set(key, item);
  return item;
}

/**
 * Return the item of a key, or nothing if its layers are not all on one board of this revision.
 * @type {(key: string) => Item | undefined}
 */
export function itemOf(key) {
  if (itemsByKey.has(key)) return itemsByKey.get(key);
  if (editsBoxes) {
    const [element, ...box] = JSON.parse(key);
    return addItem(key, boards[0], /** @type {Box} */ (box), [], element);
  }
  /** @type {Layer[]} */
  const layers = JSON.parse(key).map(layersByKey.get, layersByKey);
  if (!layers.length || !layers.every((layer) => layer && layer.board === layers[0].board)) return undefined;
  return addItem(key, layers[0].board, union(layers.map((layer) => layer.box)), backToFront(layers), GRAPHIC);
}

/** @type {(stored: Result) => Entry[]} */
export const entriesOf = (stored) => [...stored.components, ...(stored.declined ?? []), ...(stored.boxes ?? [])];

/** @type {Map<string | undefined, Item>} */
const itemsById = new Map();
for (const entry of entriesOf(result)) {
  const item = itemOf(keyOfEntry(entry));
  if (!item || item.entry) continue;
  Object.assign(item, { entry, stored: decisionOf(entry), look: entry.look || item.key });
  itemsById.set(entry.id, item);
}
for (const { kind, box, text } of data.elements) {
  const item = itemOf(keyOfBox(kind, box));
  if (item && !item.entry) item.stored = { state: "open", name: text ?? kind };
}
for (const asset of result.assets) {
  for (const { component, box, board_index } of asset.placements) {
    const item = component ? itemsById.get(component) : itemsByKey.get(keyOfBox("picture", box));
    if (!item) continue;
    if (!item.assets.includes(asset)) item.assets.push(asset);
    if (board_index !== item.board.index) item.spots.push({ item, board: boards[board_index], box });
  }
}

/**
 * Tell whether two items cannot both stand: they share a layer, or are boxes around one thing.
 * @type {(a: Item, b: Item) => boolean}
 */
export function clash(a, b) {
  if (editsBoxes) return a.element === b.element && iou(a.box, b.box) >= SAME_BOX;
  return a.board === b.board && a.layers.some((layer) => b.layers.includes(layer));
}
