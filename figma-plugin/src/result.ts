// The part of a uilm result that the plugin reads. docs/formats.md describes all of it.

const FORMAT = 2;

export type Box = [number, number, number, number];

export interface Component {
  layers: { id: string; name?: string }[];
  name?: string;
  kind?: string;
  board?: string;
  box?: Box;
  status?: string;
  group?: string;
  edited?: boolean;
}

export interface Result {
  components: Component[]; // with those that were rejected in review
  boardNames: Map<string | undefined, string>;
}

export function parseResult(text: string): Result {
  const stored = parseJson(text);
  if (typeof stored?.format !== "number" || !Array.isArray(stored.components)) {
    throw new Error("This is not a uilm result. Choose the .json that `uilm merge` wrote.");
  }
  if (stored.format > FORMAT) throw new Error("A later uilm wrote this result. Build the plugin from that version.");
  if (stored.format < FORMAT) {
    throw new Error("This result names no Figma nodes. Update it with `uilm apply FILE.fig RESULT.json`.");
  }
  if (!["figma", "layers"].includes(stored.source?.kind))
    throw new Error("This is not the result of a Figma file. Choose one that is.");
  const rejected = (stored.declined ?? []).filter((entry: Component) => entry?.status === "rejected");
  const components: Component[] = [...rejected, ...stored.components];
  if (!components.every(hasLayers)) throw new Error("An entry of this result lists no layers. Correct or delete it.");
  const boards: { id: string; name: string }[] = stored.boards ?? [];
  return { components, boardNames: new Map(boards.map((board) => [board.id, board.name])) };
}

function parseJson(text: string) {
  try {
    return JSON.parse(text);
  } catch {
    return null;
  }
}

function hasLayers(entry: Component): boolean {
  return Array.isArray(entry?.layers) && entry.layers.length > 0 && entry.layers.every((layer) => layer?.id);
}
