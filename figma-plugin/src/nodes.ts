// Questions about single nodes.

import type { Box } from "./result";

export type Parent = BaseNode & ChildrenMixin;

/** Thrown, before anything is touched, for a component that is left as it is. */
export class Skipped extends Error {}

export function ancestors(node: BaseNode): Parent[] {
  return node.parent ? [node.parent, ...ancestors(node.parent)] : [];
}

/** A boolean operation and an instance count as one layer each. */
export function childrenOf(node: BaseNode): readonly SceneNode[] {
  const isOpen = "children" in node && node.type !== "BOOLEAN_OPERATION" && node.type !== "INSTANCE";
  return isOpen ? (node.children as readonly SceneNode[]) : [];
}

export const isMask = (node: SceneNode) => "isMask" in node && node.isMask && node.visible;
export const hasLayout = (node: BaseNode) => "layoutMode" in node && node.layoutMode !== "NONE";
export const hasEffects = (node: BaseNode) => "effects" in node && node.effects.some((effect) => effect.visible);

export const isInComponent = (node: BaseNode) => [node, ...ancestors(node)].some((one) => one.type === "COMPONENT");
export const isInInstance = (node: BaseNode) => ancestors(node).some((one) => one.type === "INSTANCE");

/** Tell whether a node stays in place when the prototype scrolls. */
export function isFixed(node: BaseNode): boolean {
  const frame = node.parent;
  if (!frame || !("numberOfFixedChildren" in frame)) return false;
  return frame.children.indexOf(node as SceneNode) >= frame.children.length - frame.numberOfFixedChildren;
}

export function isPainted(node: BaseNode): boolean {
  const shown = (paint: Paint) => paint.visible !== false && paint.opacity !== 0;
  const filled = "fills" in node && (node.fills === figma.mixed || node.fills.some(shown));
  return filled || ("strokes" in node && node.strokeWeight !== 0 && node.strokes.some(shown));
}

export function shows(node: SceneNode): boolean {
  if (!node.visible || isMask(node) || ("opacity" in node && node.opacity === 0)) return false;
  return isPainted(node) || (node.type === "INSTANCE" ? node.children : childrenOf(node)).some(shows);
}

export function maskOf(node: SceneNode): SceneNode | undefined {
  const siblings = node.parent ? childrenOf(node.parent) : [];
  return isMask(node) ? undefined : siblings.slice(0, siblings.indexOf(node)).filter(isMask).pop();
}

/** Return boxes on the canvas that cover what a node paints, or reads from beneath it. */
export function reach(node: SceneNode): Box[] {
  if (!shows(node) && !(node.visible && hasEffects(node))) return [];
  if (childrenOf(node).length && !isPainted(node) && !hasEffects(node)) return childrenOf(node).flatMap(reach);
  const bounds = "absoluteRenderBounds" in node ? node.absoluteRenderBounds : node.absoluteBoundingBox;
  return bounds ? [[bounds.x, bounds.y, bounds.x + bounds.width, bounds.y + bounds.height]] : [];
}

export const overlap = (a: Box, b: Box) => a[0] < b[2] && b[0] < a[2] && a[1] < b[3] && b[1] < a[3];
