// Telling whether a component's layers are still as uilm saw them.

import { ancestors, maskOf, Skipped } from "./nodes";
import type { Box, Component } from "./result";
import { protectedName } from "./tags";

const TOLERANCE = 0.75; // points; uilm widens a line's box by half a point each way

export function unchangedLayers(component: Component, nodes: Map<string, BaseNode | null>): SceneNode[] {
  const layers = component.layers.map(({ id, name }) => {
    const node = nodes.get(id);
    if (!node || node.removed || !("visible" in node)) throw new Skipped(`"${name ?? id}" is no longer there.`);
    // Ids repeat from file to file, so the name also guards against the result of another design.
    if (name && node.name !== name && node.name !== protectedName(name)) {
      throw new Skipped(`"${name}" is now called "${node.name}".`);
    }
    const line = [node, ...ancestors(node)];
    if (line.some((one) => "visible" in one && !one.visible)) throw new Skipped(`"${node.name}" is now hidden.`);
    if (component.board && !line.some((one) => one.id === component.board)) {
      throw new Skipped(`"${node.name}" has left its frame.`);
    }
    return node;
  });
  const board = ancestors(layers[0]).find((one) => one.id === component.board);
  if (board && component.box && !component.edited && hasMoved(layers, board, component.box)) {
    throw new Skipped("Its layers have been moved or resized.");
  }
  return layers;
}

function hasMoved(layers: SceneNode[], board: BaseNode, stored: Box): boolean {
  const corners = layers.flatMap((layer) => cornersOn(board, layer));
  const [xs, ys] = [corners.map(([x]) => x), corners.map(([, y]) => y)];
  const now = [Math.min(...xs), Math.min(...ys), Math.max(...xs), Math.max(...ys)];
  // The stored box ends where its layers are clipped, and on a page it is measured from the loose layers' corner.
  const beyond =
    board.type === "PAGE"
      ? [0, 1].map((axis) => now[axis + 2] - now[axis] - (stored[axis + 2] - stored[axis])).map((both) => both / 2)
      : [stored[0] - now[0], stored[1] - now[1], now[2] - stored[2], now[3] - stored[3]];
  const clipped = layers.some((layer) => isClipped(layer, board));
  return beyond.some((distance) => (clipped ? -distance : Math.abs(distance)) > TOLERANCE);
}

function isClipped(layer: SceneNode, board: BaseNode): boolean {
  const line = [layer, ...ancestors(layer)];
  const inside = line.slice(0, line.indexOf(board as SceneNode)) as SceneNode[];
  return inside.some((node) => maskOf(node) || (node !== layer && "clipsContent" in node && node.clipsContent));
}

function cornersOn(board: BaseNode, layer: SceneNode): number[][] {
  const [[a, c, e], [b, d, f]] = layer.absoluteTransform;
  const { width, height } = layer;
  const onCanvas = [
    [0, 0],
    [width, 0],
    [0, height],
    [width, height],
  ].map(([x, y]) => [a * x + c * y + e, b * x + d * y + f]);
  if (!("absoluteTransform" in board)) return onCanvas;
  const [[p, r, left], [q, s, top]] = board.absoluteTransform;
  const area = p * s - q * r;
  return onCanvas.map(([x, y]) => [(s * (x - left) - r * (y - top)) / area, (p * (y - top) - q * (x - left)) / area]);
}
