// The document's side of the plugin.

import { unchangedLayers } from "./changes";
import { Members, merge, reject } from "./grouping";
import type { Line, Reply, Request, State } from "./messages";
import { ancestors, Skipped } from "./nodes";
import { parseResult } from "./result";
import type { Component, Result } from "./result";

let result: Result = { components: [], boardNames: new Map() };

const isRejected = (component: Component) => component.status === "rejected";

function lineOf(component: Component, state: State, note = ""): Line {
  const name = component.name || component.kind || "icon";
  return { name, board: result.boardNames.get(component.board) ?? "", state, note };
}

function pageOf(node: BaseNode): PageNode | undefined {
  return ancestors(node).find((parent): parent is PageNode => parent.type === "PAGE");
}

async function findNodes(components: Component[]): Promise<Map<string, BaseNode | null>> {
  const ids = components.flatMap((component) => component.layers.map((layer) => layer.id));
  const nodes = await Promise.all(ids.map((id) => figma.getNodeByIdAsync(id)));
  for (const page of new Set(nodes.map((node) => node && pageOf(node)))) await page?.loadAsync();
  return new Map(ids.map((id, at) => [id, nodes[at]]));
}

async function apply(): Promise<Line[]> {
  const nodes = await findNodes(result.components);
  const listed = result.components.filter((component) => !isRejected(component));
  const wanted = new Set(listed.flatMap((component) => component.layers.map((layer) => layer.id)));
  const attempt = (component: Component): Line => {
    try {
      const members = new Members(unchangedLayers(component, nodes));
      return lineOf(component, isRejected(component) ? reject(component, members, wanted) : merge(component, members));
    } catch (error) {
      if (error instanceof Skipped) return lineOf(component, "skipped", error.message);
      throw error;
    }
  };
  const skipped = (lines: Line[]) => lines.filter((line) => line.state === "skipped").length;
  try {
    // One merge can open the way for another, and a second run must find nothing to do.
    let lines = result.components.map(attempt);
    for (let before = lines.length; skipped(lines) < before;) {
      before = skipped(lines);
      lines = lines.map((line, at) => (line.state === "skipped" ? attempt(result.components[at]) : line));
    }
    return lines;
  } finally {
    figma.commitUndo();
  }
}

async function select(component: Component): Promise<void> {
  const found = [...(await findNodes([component])).values()];
  const layers = found.filter((node): node is SceneNode => node !== null && "visible" in node);
  const page = layers.length ? pageOf(layers[0]) : undefined;
  if (!page) throw new Error("Its layers are no longer there.");
  await figma.setCurrentPageAsync(page);
  const group = new Members(layers).taggedGroup() as SceneNode | undefined;
  page.selection = group ? [group] : layers.filter((layer) => pageOf(layer) === page);
  figma.viewport.scrollAndZoomIntoView(page.selection);
}

async function answer(request: Request): Promise<Line[] | void> {
  if (request.type === "select") return select(result.components[request.index]);
  if (request.type === "apply") return apply();
  result = parseResult(request.text);
  return result.components.map((component) => lineOf(component, "listed"));
}

figma.showUI(__html__, { width: 340, height: 480, themeColors: true });
figma.ui.onmessage = async (request: Request) => {
  const reply = (message: Reply) => figma.ui.postMessage(message);
  try {
    const lines = await answer(request);
    if (lines) reply({ type: "lines", lines });
  } catch (error) {
    reply({ type: "error", message: (error as Error).message });
  }
};
