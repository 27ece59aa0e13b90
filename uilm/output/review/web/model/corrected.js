// The corrected result, as it is saved.

import { area, contains, iou, SAME_BOX } from "./boxes.js";
import { grouped } from "./collections.js";
import { data, editsBoxes, result } from "./data.js";
import { boards } from "./design.js";
import { GONE, GRAPHIC, isListed, isSameDecision, itemsByKey } from "./items.js";

/** @type {(decision: Decision) => Partial<Entry>} */
function decidedFields({ state, name, named, edited }) {
  return {
    name,
    accepted: state === "accepted" || undefined,
    named: named || undefined,
    edited: state === "replaced" || (state !== "rejected" && edited) || undefined,
  };
}

/** @type {(item: Item) => Entry} */
function correctedEntry(item) {
  const { entry, stored, now, board, box, element } = item;
  if (entry && isSameDecision(now, stored)) return entry;
  const layers = item.layers.map(({ id, path, name }) => ({ id, path, name }));
  const place = { board: board.id, board_index: board.index, name: "", box, layers, reason: "set in review" };
  const status = !isListed(now) ? "rejected" : entry && isListed(stored) ? entry.status : "found";
  const fields = decidedFields({ ...now, edited: now.edited || stored === GONE });
  return {
    ...(entry ?? place),
    ...fields,
    status,
    obstacle: undefined,
    new: undefined,
    ...(element !== GRAPHIC && { element }),
  };
}

/** Count each board's layers, with a listed component as one. */
export function layersAfter() {
  const counts = boards.map((board) => board.layers_after);
  for (const { board, entry, layers, stored, now } of itemsByKey.values()) {
    const spared = Math.max((entry?.layers ?? layers).length - 1, 0);
    counts[board.index] += spared * (Number(isListed(stored)) - Number(isListed(now)));
  }
  return counts;
}

/** @type {(dropped: Item[], element: string, box: Box) => boolean} */
const isDropped = (dropped, element, box) =>
  dropped.some((item) => item.element === element && iou(item.box, box) >= SAME_BOX);

/**
 * Copy a node without the dropped ones, whose children move up.
 * @type {(node: StructureNode, dropped: Item[]) => StructureNode[]}
 */
function pruned(node, dropped) {
  const children = node.children?.flatMap((child) => pruned(child, dropped));
  return isDropped(dropped, node.kind, node.box) ? (children ?? []) : [{ ...node, children }];
}

/**
 * Put a box under the smallest node that holds it, around the nodes that it holds. `uilm apply` nests it properly.
 * @type {(parent: StructureNode, item: Item) => void}
 */
function insert(parent, item) {
  const siblings = parent.children ?? [];
  const holder = siblings.find((node) => ![GRAPHIC, "text"].includes(node.kind) && contains(node.box, item.box));
  if (holder && area(holder.box) > area(item.box)) {
    insert(holder, item);
    return;
  }
  const children = item.element === GRAPHIC ? [] : siblings.filter((node) => contains(item.box, node.box));
  const rest = siblings.filter((node) => !children.includes(node));
  rest.splice(rest.filter((node) => node.box[1] <= item.box[1]).length, 0, {
    kind: item.element,
    box: item.box,
    children,
  });
  parent.children = rest;
}

/**
 * Bring a screenshot's structure and assets into line with the decisions.
 * @type {(corrected: Result, all: Item[]) => void}
 */
function correctScreenshot(corrected, all) {
  const dropped = all.filter((item) => isListed(item.stored) && !isListed(item.now));
  const ids = new Set(dropped.map((item) => item.entry?.id));
  const stays = (/** @type {Placement} */ { component, box }) =>
    component ? !ids.has(component) : !isDropped(dropped, "picture", box);
  corrected.assets = result.assets
    .map((asset) => ({ ...asset, placements: asset.placements.filter(stays) }))
    .filter((asset) => asset.placements.length);
  const [board] = corrected.boards;
  if (!board.structure) return;
  [board.structure] = pruned(board.structure, dropped);
  for (const item of all) if (isListed(item.now) && !isListed(item.stored)) insert(board.structure, item);
}

/** @type {(item: Item) => "components" | "declined" | "boxes" | "none"} */
function listOf({ now, stored, entry, element }) {
  if (now.state === "gone") return "none";
  if (element === GRAPHIC) return isListed(now) ? "components" : "declined";
  return entry || !isSameDecision(now, stored) ? "boxes" : "none";
}

function correctedResult() {
  const all = [...itemsByKey.values()];
  const lists = grouped(all, listOf);
  const counts = layersAfter();
  const corrected = {
    ...result,
    boards: result.boards.map((board, index) => ({ ...board, layers_after: counts[index] })),
    components: lists.get("components")?.map(correctedEntry) ?? [],
    declined: lists.get("declined")?.map(correctedEntry) ?? [],
    ...(lists.has("boxes") || result.boxes ? { boxes: lists.get("boxes")?.map(correctedEntry) ?? [] } : {}),
  };
  if (editsBoxes || result.source.kind === "layers") correctScreenshot(corrected, all);
  return corrected;
}

/** Return the result as JSON with a line for each entry. Unchanged lines keep their spelling, for a short diff. */
export function correctedText() {
  const stored = data.result.split("\n").map((line) => line.replace(/^ +("\w+": )?|,$/g, ""));
  const objects = stored.filter((text) => text.startsWith("{") && text.endsWith("}"));
  const spellings = new Map(objects.map((text) => [JSON.stringify(JSON.parse(text)), text]));
  const spelled = (/** @type {unknown} */ value) => spellings.get(JSON.stringify(value)) ?? JSON.stringify(value);
  const fields = Object.entries(correctedResult()).map(([key, value]) => {
    const lines = Array.isArray(value) ? value.map((entry) => `  ${spelled(entry)}`) : [];
    return ` "${key}": ${lines.length ? `[\n${lines.join(",\n")}\n ]` : spelled(value)}`;
  });
  return `{\n${fields.join(",\n")}\n}\n`;
}
