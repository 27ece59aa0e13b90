// The screen's layers, from the front, as a design tool lists them.

import { editsBoxes } from "../model/data.js";
import { groupsAround, layerName, leavesOf } from "../model/design.js";
import { refusalOf } from "../model/obstacles.js";
import { current } from "../model/state.js";
import { sizeText } from "../model/words.js";
import { byId, line, make } from "./dom.js";
import { fillRow, Rows } from "./rows.js";
import { pointAt } from "./stage.js";
import { pick, view } from "./view.js";

const LAYER_HEIGHT = 26;
const INDENT = 14;
const DEEPEST_INDENT = 10;

/** @type {Record<string, string>} */
const KIND_SIGNS = { text: "T", image: "▨", rectangle: "□", oval: "○", line: "╱", path: "∿", instance: "◇" };

/** @type {Set<Layer>} */
const folded = new Set();

/** @type {{ anchor: Layer | undefined, followed: unknown, dragFrom: Layer | undefined }} */
const cursor = { anchor: undefined, followed: null, dragFrom: undefined };

/** @type {(layers: Layer[]) => Layer[]} */
const unfolded = (layers) =>
  layers
    .filter((layer) => !layer.unseen || current.owners.has(layer))
    .reverse()
    .flatMap((layer) => [layer, ...(folded.has(layer) ? [] : unfolded(layer.children))]);

/**
 * Pick the rows from the anchor to this one. An open group's row adds nothing, as its layers have their own.
 * @type {(to: Layer) => void}
 */
function pickRange(to) {
  const [from, until] = [cursor.anchor ?? to, to].map((end) => layerRows.values.indexOf(end)).sort((a, b) => a - b);
  const range = layerRows.values.slice(Math.max(from, 0), until + 1);
  pickFromTree(to, range.filter((layer) => layer.kind !== "group" || folded.has(layer)).flatMap(leavesOf), false);
}

/** @type {(at: Layer, layers: Layer[], toggles: boolean) => void} */
function pickFromTree(at, layers, toggles) {
  layerRows.active = layerRows.values.indexOf(at);
  cursor.followed = at;
  pick(layers, toggles);
}

/** @type {(layer: Layer, toggles: boolean) => void} */
function pickRow(layer, toggles) {
  cursor.anchor = layer;
  pickFromTree(layer, leavesOf(layer), toggles);
}

/** @type {(layer: Layer, folds: boolean) => void} */
function fold(layer, folds) {
  if (layer.kind === "group") folded[folds ? "add" : "delete"](layer);
  cursor.followed = layer;
  drawTree();
}

/** @type {(event: PointerEvent, layer: Layer) => void} */
function pressRow(event, layer) {
  if (event.button) return;
  cursor.dragFrom = layer;
  if (layer.kind === "group" && /** @type {Element} */ (event.target).matches(".sign")) fold(layer, !folded.has(layer));
  else if (event.shiftKey) pickRange(layer);
  else pickRow(layer, event.ctrlKey || event.metaKey);
}

/** @type {(event: KeyboardEvent, layer: Layer) => void} */
function keyOnRow(event, layer) {
  const { values, active } = layerRows;
  const to = { ArrowDown: values[active + 1], ArrowUp: values[active - 1], Home: values[0], End: values.at(-1) };
  if (event.key in to) {
    const next = to[/** @type {keyof typeof to} */ (event.key)] ?? layer;
    cursor.anchor = event.shiftKey ? (cursor.anchor ?? layer) : next;
    if (event.shiftKey) pickRange(next);
    else layerRows.show(values, values.indexOf(next));
  } else if (event.key === " " || event.key === "Enter") pickRow(layer, event.key === " ");
  else if (event.key === "ArrowLeft" || event.key === "ArrowRight") fold(layer, event.key === "ArrowLeft");
  else return;
  event.preventDefault();
  event.stopPropagation();
}

const layerParts = () => [make("span", { className: "sign", ariaHidden: "true" }), line("", "name"), line("", "hint")];

/** @type {(row: HTMLElement, layer: Layer) => void} */
function fillLayer(row, layer) {
  const isGroup = layer.kind === "group";
  const owner = current.owners.get(layer);
  const leaves = leavesOf(layer);
  const depth = groupsAround(layer).length;
  fillRow(row, layerParts, {
    ".sign": isGroup ? (folded.has(layer) ? "▸" : "▾") : (KIND_SIGNS[layer.kind] ?? "?"),
    ".name": layerName(layer),
    ".hint": owner ? `in ${owner.now.name}` : isGroup ? "" : sizeText(layer.box),
  });
  row.role = "treeitem";
  row.ariaLevel = `${depth + 1}`;
  row.ariaExpanded = isGroup ? `${!folded.has(layer)}` : null;
  row.ariaSelected = `${leaves.length > 0 && leaves.every((leaf) => view.picked.has(leaf))}`;
  row.style.paddingLeft = `${Math.min(depth, DEEPEST_INDENT) * INDENT + 6}px`;
  row.classList.toggle("member", Boolean(view.spot?.item.layers.includes(layer)));
  row.classList.toggle("faint", !leaves.length || Boolean(refusalOf(layer)));
  row.onpointerdown = (event) => pressRow(event, layer);
  row.onpointerenter = (event) => {
    pointAt(layer.box);
    if (!event.buttons) cursor.dragFrom = undefined;
    else if (cursor.dragFrom && cursor.dragFrom !== layer) pickRange(layer);
  };
  row.onfocus = () => pointAt(layer.box);
  row.onpointerleave = row.onblur = () => pointAt(null);
  row.onkeydown = (event) => keyOnRow(event, layer);
}

export const layerRows = new Rows(byId("tree"), LAYER_HEIGHT, fillLayer);

/** @type {{ item: Item | undefined, picked: Set<Layer> | null }} */
const drawnFor = { item: undefined, picked: null };

/** Return the row to go to: that of the layer that was last picked elsewhere, or the front of a newly chosen item. */
function rowToFollow() {
  const item = view.spot?.item;
  const isNews = drawnFor.item !== item || drawnFor.picked !== view.picked;
  Object.assign(drawnFor, { item, picked: view.picked });
  const followed = /** @type {Layer | null} */ (cursor.followed);
  cursor.followed = null;
  if (followed || !isNews) return followed ?? undefined;
  const layer = [...view.picked].at(-1) ?? item?.layers.at(-1);
  for (const group of layer ? groupsAround(layer) : []) folded.delete(group);
  return layer;
}

export function drawTree() {
  byId("layers").hidden = editsBoxes;
  const target = rowToFollow();
  const layers = unfolded(view.board?.layers.filter((layer) => !layer.group) ?? []);
  const members = view.picked.size ? [] : (view.spot?.item.layers ?? []);
  // Going to the back of a component first leaves as much of it in sight as fits.
  if (target && members.includes(target)) layerRows.show(layers, layers.indexOf(members[0]));
  layerRows.show(layers, target ? layers.indexOf(target) : -1);
}
