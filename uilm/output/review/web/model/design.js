// The boards and their layers, as the source has them before any merge.

import { grouped } from "./collections.js";
import { data, pictures, result } from "./data.js";

/** @type {(stored: StoredBoard, index: number) => Board} */
function boardOf(stored, index) {
  const { layers, rules } = data.boards[index] ?? { layers: [], rules: {} };
  /** @type {Board} */
  const board = { ...stored, index, box: [0, 0, ...stored.size], picture: pictures.screens[index], layers: [], rules };
  for (const [row, own] of layers.entries()) {
    const group = board.layers[own.parent] ?? null;
    const layer = Object.assign(own, { key: own.id, board, row, group, children: [] });
    group?.children.push(layer);
    board.layers.push(layer);
  }
  return board;
}

export const boards = result.boards.map(boardOf);
export const screens = boards.filter((board) => board.index in data.boards);

const namesakes = grouped(
  boards.flatMap((board) => board.layers),
  (layer) => layer.id,
);

/**
 * Return what a layer is known by from one revision to the next: its id, with its path where ids repeat.
 * @type {(reference: LayerRef) => string}
 */
export const layerKey = ({ id, path }) => ((namesakes.get(id)?.length ?? 0) > 1 ? `${id}@${path}` : id);

/** @type {Map<string, Layer>} */
export const layersByKey = new Map();
for (const layer of [...namesakes.values()].flat()) {
  layer.key = layerKey(layer);
  layersByKey.set(layer.key, layer);
}

/**
 * Return the layers that paint something: this one, or those in this group.
 * @type {(layer: Layer) => Layer[]}
 */
export const leavesOf = (layer) =>
  layer.kind === "group" ? layer.children.flatMap(leavesOf) : layer.blank ? [] : [layer];

/** @type {(layer: Layer) => Layer[]} */
export const groupsAround = ({ group }) => (group ? [group, ...groupsAround(group)] : []);

/** @type {(layers: Iterable<Layer>) => Layer[]} */
export const backToFront = (layers) => [...new Set(layers)].sort((a, b) => a.row - b.row);

/**
 * Tell a board that often has no background of its own, where white art would vanish on white.
 * @type {(board: Board) => boolean}
 */
export const isBare = ({ kind }) => kind === "master" || kind === "loose";

/** @type {(layer: Layer) => string} */
export const layerName = (layer) => layer.name || `${layer.unseen ? "unseen" : "unnamed"} ${layer.kind}`;
