// Bringing layers into one tagged group without changing the design. The checks are made again on the open
// document, since it may have been edited, and so may the result.

import type { State } from "./messages";
import {
  ancestors,
  childrenOf,
  hasEffects,
  hasLayout,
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
import { isMerged, isSettled, tagged, untagged } from "./tags";

export class Members {
  /** The containers around all the layers, innermost first. */
  readonly around: Parent[];
  private readonly holders: Set<BaseNode>;

  constructor(private readonly layers: SceneNode[]) {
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
  const name = untagged(component.name ?? "");
  const holder = holderToRename(component, members);
  if (holder) {
    holder.name = tagged(name || holder.name);
    return "renamed";
  }
  if (component.status === "renamed") throw new Skipped("Its group now holds other layers too.");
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
  const group = gather(host, pieces, safeIndex(host, entries, pieces));
  group.name = tagged(name || (component.kind ?? "icon"));
  return "grouped";
}

export function release(members: Members): State {
  const group = members.taggedGroup();
  if (!group) throw new Skipped("It was rejected in review.");
  group.name = untagged(group.name) || "Group";
  return "untagged";
}

function holderToRename(component: Component, members: Members): Parent | undefined {
  const [host] = members.around;
  const isPlate = isPainted(host) && !hasLayout(host);
  const holder = members.around.find((parent) => parent.id === component.group) ?? (isPlate ? undefined : host);
  if (!holder || holder.id === component.board || holder.name.includes("#group#")) return undefined;
  return (holder.type === "GROUP" || holder.type === "FRAME") && members.fill(holder) ? holder : undefined;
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
  const fixed =
    "numberOfFixedChildren" in host ? childrenOf(host).slice(host.children.length - host.numberOfFixedChildren) : [];
  if ([...pieces, ...split].some((node) => fixed.includes(node as SceneNode))) {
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

function isInComponent(node: BaseNode): boolean {
  return [node, ...ancestors(node)].some((one) => one.type === "COMPONENT");
}

function checkMasks(host: Parent, entries: SceneNode[], pieces: SceneNode[]): void {
  const below = entries.slice(0, entries.indexOf(pieces[0]));
  const among = entries.slice(below.length, entries.indexOf(pieces[pieces.length - 1]));
  const masksInside = pieces.some(isMask);
  const staying = [...among, ...(masksInside ? below : [])].filter((entry) => !pieces.includes(entry));
  if (staying.some(isMask)) throw new Skipped(`A layer in "${host.name}" would gain or lose a mask.`);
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
  const above = childrenOf(host)
    .slice(index)
    .find((child) => !pieces.includes(child));
  const group = figma.group(pieces, host);
  pieces.forEach((piece, at) => group.children[at] === piece || group.insertChild(at, piece));
  if (above) host.insertChild(childrenOf(host).indexOf(above), group);
  return group;
}
