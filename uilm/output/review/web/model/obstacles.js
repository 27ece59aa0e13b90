// Why the writer would decline a group, told before anything is saved.
//
// This follows `uilm/drafts/regroup`, on the facts that `layers.py` exports, and a test holds the two together.
// The writer has the last word: `uilm apply` names an edit that it declines after all, and keeps what was there.

import { grown, overlaps, union } from "./boxes.js";
import { result } from "./data.js";
import { groupsAround, layerName, leavesOf } from "./design.js";

const ANTIALIASING = 0.5; // two layers this far from a pixel's centre can both tint it
const SAME_EDGE = 0.01;

/**
 * `host` is the innermost group around all the members, or null for the board. `pieces` are the largest subtrees
 * that hold nothing else, and `split` the groups that have to give up pieces.
 * @typedef {{ board: Board, host: Layer | null, pieces: Layer[], split: Layer[] }} Regrouping
 */

/** @type {(layer: Layer) => string} */
const quoted = (layer) => `"${layerName(layer)}"`;

/** @type {(board: Board, parent: Layer | null) => Layer[]} */
const childrenOf = (board, parent) => parent?.children ?? board.layers.filter((layer) => !layer.group);

/**
 * Say why a layer can be in no component.
 * @type {(layer: Layer) => Refusal | undefined}
 */
export function refusalOf(layer) {
  if (layer.kind === "text") return { message: `${quoted(layer)} shows live text.`, culprit: layer };
  if (layer.kind === "unknown") return { message: `${quoted(layer)} cannot be read.`, culprit: layer };
  const tagged = [layer, ...groupsAround(layer)].find(({ name }) => /#nomerge#/i.test(name));
  if (tagged) return { message: `${quoted(tagged)} is tagged #nomerge#. Remove that in the design.`, culprit: tagged };
  const { name, kind, rules } = layer.board;
  if (rules.sealed) return { message: `"${name}" is an instance. Merge its layers in its main component.` };
  return kind !== "loose" && /#(no)?merge#/i.test(name) ? { message: `"${name}" is tagged already.` } : undefined;
}

/** @type {(members: Layer[], fills: (layer: Layer) => boolean) => Regrouping} */
function regroupingOf(members, fills) {
  const [{ board }] = members;
  const involved = new Set(members.flatMap((layer) => [layer, ...groupsAround(layer)]));
  const inside = (/** @type {Layer | null} */ parent) =>
    childrenOf(board, parent).filter((child) => involved.has(child));
  /** @type {Regrouping} */
  const regrouping = { board, host: null, pieces: [], split: [] };
  for (let [only, more] = inside(null); only.kind === "group" && !more; [only, more] = inside(only))
    regrouping.host = only;
  const divide = (/** @type {Layer | null} */ parent) => {
    for (const child of inside(parent)) {
      regrouping[fills(child) ? "pieces" : "split"].push(child);
      if (!fills(child)) divide(child);
    }
  };
  divide(regrouping.host);
  return regrouping;
}

/** @type {(regrouping: Regrouping) => Refusal | undefined} */
function parentsObstacle({ board, host, pieces, split }) {
  for (const group of split) {
    const isMasked = group.children.some((child) => child.mask);
    const message = group.leaving ?? (isMasked && `Some of its layers would leave the masked group ${quoted(group)}.`);
    if (message) return { message, culprit: group };
  }
  const arranged = [host ?? board.rules, ...split].find((parent) => parent.layout);
  if (arranged?.layout) return { message: arranged.layout };
  const culprit = pieces.find((piece) => piece.moving);
  return culprit?.moving ? { message: culprit.moving, culprit } : undefined;
}

/** @type {(regrouping: Regrouping) => Refusal | undefined} */
function constraintsObstacle({ board, host, pieces, split }) {
  /** @type {(layers: Layer[], at: number) => Set<string>} */
  const values = (layers, at) => new Set(layers.map((layer) => layer.constraints?.[at] ?? ""));
  if (values(pieces, 2).size > 1)
    return { message: "Only some of its layers stay in place when the prototype scrolls." };
  const [whole, parent] = [union(pieces.map((piece) => piece.box)), host?.box ?? board.box];
  const affected = [...pieces, ...split, ...split.flatMap((group) => group.children)];
  for (const axis of [0, 1]) {
    const fillsParent = [axis, axis + 2].every((edge) => Math.abs(whole[edge] - parent[edge]) < SAME_EDGE);
    const rules = values(affected, axis);
    if (split.length ? rules.size > 1 || !rules.has("") : rules.size > 1 && !fillsParent) {
      const name = host ? layerName(host) : board.name;
      return { message: `Its layers resize in different ways with "${name}", which one group cannot do.` };
    }
  }
  return undefined;
}

/** @type {(layer: Layer) => Box[]} */
const reachOf = (layer) => (layer.kind === "group" ? layer.children.flatMap(reachOf) : (layer.reach ?? [layer.box]));

/** @type {(regrouping: Regrouping) => Refusal | undefined} */
function stackingObstacle({ board, host, pieces, split }) {
  /** @type {(layer: Layer) => Layer[]} */
  const opened = (layer) => (split.includes(layer) ? layer.children.flatMap(opened) : [layer]);
  const moved = new Set(pieces);
  const all = childrenOf(board, host).flatMap((top, slot) => opened(top).map((layer) => ({ layer, slot })));
  const slots = all.filter(({ layer }) => moved.has(layer)).map(({ slot }) => slot);
  let [lowest, highest] = [slots[0], slots[slots.length - 1] + 1];
  const others = all.filter(({ layer, slot }) => slot >= lowest && slot < highest && !moved.has(layer));
  const moving = others.length ? pieces.flatMap((piece) => reachOf(piece).map((box) => ({ piece, box }))) : [];
  for (const { layer, slot } of others) {
    const covered = reachOf(layer).map((box) => grown(box, 2 * ANTIALIASING));
    // Overrides and resizing move, grow and reveal the layers of a master, so any two of them may overlap.
    const touched =
      board.kind === "master"
        ? pieces
        : moving.filter(({ box }) => covered.some((other) => overlaps(box, other))).map(({ piece }) => piece);
    if (touched.some((piece) => piece.row > layer.row)) lowest = Math.max(lowest, slot + 1);
    if (touched.some((piece) => piece.row < layer.row)) highest = Math.min(highest, slot);
    if (lowest > highest)
      return { message: `${quoted(layer)} lies between its layers and may overlap them.`, culprit: layer };
  }
  return undefined;
}

/** @type {(regrouping: Regrouping) => Refusal | undefined} */
function maskingObstacle({ board, host, pieces }) {
  const siblings = childrenOf(board, host);
  const tops = new Set(
    pieces.map((piece) => [piece, ...groupsAround(piece)].find((top) => top.group === host) ?? piece),
  );
  const stays = (/** @type {Layer} */ layer) => !pieces.includes(layer) && leavesOf(layer).length > 0;
  const clippedBy = (/** @type {Layer} */ mask) => siblings.filter((layer) => layer.clip === mask.row);
  const outerMasks = new Set();
  for (const top of tops) {
    const left = top.mask && clippedBy(top).find(stays);
    if (left) return { message: `${quoted(left)} would lose its mask ${quoted(top)}.`, culprit: left };
    const mask = top.clip === undefined ? undefined : board.layers[top.clip];
    outerMasks.add(mask && (stays(mask) || clippedBy(mask).some(stays)) ? mask : undefined);
  }
  const culprit = [...outerMasks].find(Boolean);
  return outerMasks.size > 1
    ? { message: `Only some of its layers are masked by ${quoted(culprit)}.`, culprit }
    : undefined;
}

/**
 * Say why these layers of one board, back to front, cannot be one group.
 * @type {(members: Layer[]) => Refusal | undefined}
 */
export function obstacleTo(members) {
  const refusal = members.map(refusalOf).find(Boolean);
  if (refusal || members.length < 2 || result.source.kind === "layers") return refusal;
  const all = new Set(members);
  const fills = (/** @type {Layer} */ layer) => leavesOf(layer).every((leaf) => all.has(leaf));
  const regrouping = regroupingOf(members, fills);
  const { host } = regrouping;
  if (host && fills(host) && !host.name.includes("#group#")) return undefined; // it only needs the tag
  return (
    parentsObstacle(regrouping) ??
    constraintsObstacle(regrouping) ??
    stackingObstacle(regrouping) ??
    maskingObstacle(regrouping)
  );
}
