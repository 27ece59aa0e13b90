// Bringing layers into one tagged group without changing the design. The checks are made again on the open
// document, since it may have been edited, and so may the result.

import type { State } from "./messages";
import {
  ancestors,
  childrenOf,
  hasEffects,
  hasLayout,
  isFixed,
  isInComponent,
  isInInstance,
  isMask,
  isPainted,
  maskOf,
  overlap,
  reach,
  shows,
  Skipped,
} from "./nodes";
import type { Parent } from "./nodes";
import type { Component } from "./result";
import { isMerged, isSettled, protectedName, tagged, untagged } from "./tags";

export class Members {
  /** The containers around all the layers, innermost first. */
  readonly around: Parent[];
  private readonly holders: Set<BaseNode>;

  constructor(readonly layers: SceneNode[]) {
    const lines = layers.map(ancestors);
    this.holders = new Set(lines.flat());
    this.around = lines[0].filter((parent) => lines.every((line) => line.includes(parent)));
  }

  /** Tell whether all that shows in a node is members. */
  fill(node: BaseNode): boolean {
    if (this.layers.includes(node as SceneNode)) return true;
    return this.holders.has(node) ? childrenOf(node).every((child) => this.fill(child)) : !shows(node as SceneNode);
  }

  involve(node: SceneNode): boolean {
    return this.layers.includes(node) || this.holders.has(node);
  }

  taggedGroup(): Parent | undefined {
    return this.around.find((parent) => "visible" in parent && isMerged(parent.name) && this.fill(parent));
  }

  refuseProtected(): void {
    for (const node of [...this.layers, ...this.holders]) {
      if ("visible" in node && isSettled(node.name)) throw new Skipped(`"${node.name}" is tagged already.`);
      if (this.holders.has(node) && !childrenOf(node).length)
        throw new Skipped(`Its layers lie inside "${node.name}".`);
    }
  }
}

export function merge(component: Component, members: Members): State {
  if (members.taggedGroup()) return "kept";
  members.refuseProtected();
  const [host] = members.around;
  if (host.type === "DOCUMENT") throw new Skipped("Its layers lie on different pages.");
  const holder = holderOf(component, members);
  if (!holder && component.status === "renamed" && !component.edited) {
    throw new Skipped("Its group now holds other layers too.");
  }
  const name = tagged(untagged(component.name ?? "") || holder?.name || component.kind || "icon");
  if (holder && !holder.exportSettings.length) {
    holder.name = name;
    return "renamed";
  }
  // Exported files are named after their layer, so such a holder gets a group around it, or else inside it.
  const wrapped = holder && holder.parent && !hasLayout(holder.parent) && !isFixed(holder) && !isMask(holder);
  (wrapped ? newGroup(holder.parent!, new Members([holder])) : newGroup(host, members)).name = name;
  return "grouped";
}

/** Take the tag off a rejected group, and protect the layers that are in no other component. */
export function reject(component: Component, members: Members, wanted: Set<string>): State {
  const group = members.taggedGroup();
  const free = members.layers.filter((layer) => !wanted.has(layer.id));
  if (group && free.length) group.name = untagged(group.name) || "Group";
  const holder = free.length === members.layers.length ? holderOf({ ...component, edited: true }, members) : undefined;
  for (const node of holder ? [holder] : free) {
    const line = [node, ...ancestors(node)];
    const isLeft = line.some((one) => isSettled(one.name)) || isInInstance(node) || node.exportSettings.length;
    if (!isLeft) node.name = protectedName(node.name);
  }
  return "rejected";
}

/** Return the group or frame that holds just the members, if the result or the document has one. */
function holderOf(component: Component, members: Members): GroupNode | FrameNode | undefined {
  const [host] = members.around;
  const isPlate = isPainted(host) && !hasLayout(host);
  const mayChoose = component.edited || !component.group || ("exportSettings" in host && host.exportSettings.length);
  const named = members.around.find((parent) => parent.id === component.group);
  const holder = named ?? (mayChoose && !isPlate ? host : undefined);
  if (!holder || holder.id === component.board || holder.name.includes("#group#")) return undefined;
  return (holder.type === "GROUP" || holder.type === "FRAME") && members.fill(holder) ? holder : undefined;
}

function newGroup(host: Parent, members: Members): GroupNode {
  const split: Parent[] = [];
  const open = (parent: Parent): SceneNode[] =>
    childrenOf(parent).flatMap((child) => {
      if (!members.involve(child) || members.fill(child)) return [child];
      split.push(child as Parent);
      return open(child as Parent);
    });
  const entries = open(host);
  const pieces = withOwnMasks(entries, members);
  checkParents(host, split, pieces);
  checkMasks(host, entries, pieces);
  return gather(host, pieces, safeIndex(host, entries, pieces));
}

/** Return the nodes to move: the members' own, and each mask that clips nothing else, with all that it clips. */
function withOwnMasks(entries: SceneNode[], members: Members): SceneNode[] {
  const pieces = new Set(entries.filter((entry) => members.involve(entry)));
  for (const mask of entries.filter(isMask)) {
    const chain = entries.filter((entry) => maskOf(entry) === mask);
    if (chain.some((entry) => pieces.has(entry)) && chain.every((entry) => members.fill(entry))) {
      [mask, ...chain].forEach((entry) => pieces.add(entry));
    }
  }
  return entries.filter((entry) => pieces.has(entry));
}

function checkParents(host: Parent, split: Parent[], pieces: SceneNode[]): void {
  if (hasLayout(host)) throw new Skipped(`The auto layout of "${host.name}" would space its layers differently.`);
  if ([...pieces, ...split].some(isFixed)) {
    throw new Skipped("Some of its layers stay in place when the prototype scrolls.");
  }
  for (const group of split) {
    const isPlain =
      group.type === "GROUP" &&
      group.opacity === 1 &&
      group.blendMode === "PASS_THROUGH" &&
      !(hasEffects(group) || isMask(group) || group.children.some(isMask)) &&
      !(group.exportSettings.length || group.reactions.length || isInComponent(group));
    if (!isPlain) throw new Skipped(`Some of its layers would leave "${group.name}", which does more than hold them.`);
  }
}

function checkMasks(host: Parent, entries: SceneNode[], pieces: SceneNode[]): void {
  const below = entries.slice(0, entries.indexOf(pieces[0]));
  const among = entries.slice(below.length, entries.indexOf(pieces[pieces.length - 1]));
  const staying = [...among, ...(pieces.some(isMask) ? below : [])].filter((entry) => !pieces.includes(entry));
  const losesMask = (entry: SceneNode) => !pieces.includes(entry) && pieces.includes(maskOf(entry)!) && shows(entry);
  if (staying.some(isMask) || (pieces.some(isMask) && entries.some(losesMask))) {
    throw new Skipped(`A layer in "${host.name}" would gain or lose a mask.`);
  }
}

/** Return the highest index among the host's children before which all the pieces can gather. */
function safeIndex(host: Parent, entries: SceneNode[], pieces: SceneNode[]): number {
  const indexOf = (node: SceneNode) =>
    childrenOf(host).findIndex((top) => top === node || ancestors(node).includes(top as Parent));
  const span = entries.slice(entries.indexOf(pieces[0]), entries.indexOf(pieces[pieces.length - 1]) + 1);
  let [lowest, highest] = [indexOf(span[0]), indexOf(span[span.length - 1]) + 1];
  const boxes = new Map(span.map((entry) => [entry, reach(entry)]));
  const touch = (one: SceneNode, other: SceneNode) =>
    boxes.get(one)!.some((a) => boxes.get(other)!.some((b) => overlap(a, b)));
  const anyMayOverlap = isInComponent(host); // an instance can move, grow and reveal its layers
  span.forEach((other, at) => {
    if (pieces.includes(other)) return;
    const blocks = (piece: SceneNode) => pieces.includes(piece) && (anyMayOverlap || touch(piece, other));
    if (span.slice(at).some(blocks)) lowest = Math.max(lowest, indexOf(other) + 1);
    if (span.slice(0, at).some(blocks)) highest = Math.min(highest, indexOf(other));
    if (lowest > highest) throw new Skipped(`"${other.name}" lies between its layers and may overlap them.`);
  });
  return highest;
}

/** Figma does not say whether an index counts the nodes that are leaving, so no call here depends on that. */
function gather(host: Parent, pieces: SceneNode[], index: number): GroupNode {
  const children = childrenOf(host);
  const start = children.indexOf(pieces[0]);
  const isRun = start >= 0 && start < index && children.slice(start, index).every((child) => pieces.includes(child));
  const above = isRun ? undefined : children.slice(index).find((child) => !pieces.includes(child));
  const group = isRun ? figma.group(pieces, host, start) : figma.group(pieces, host);
  pieces.forEach((piece, at) => group.children[at] === piece || group.insertChild(at, piece));
  if (above) host.insertChild(childrenOf(host).indexOf(above), group);
  return group;
}
