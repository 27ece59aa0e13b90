// The page's data, as `uilm/output/review` writes it, and the objects that the page makes of it.

type Box = [x0: number, y0: number, x1: number, y1: number];
type Point = [x: number, y: number];

// The stored result. Only the fields that the page reads are listed; it saves the others as they came.

interface LayerRef {
  id: string;
  path?: number[];
  name?: string;
}

interface Entry {
  id?: string;
  board?: string;
  board_index: number;
  name: string;
  kind?: string;
  box: Box;
  layers: LayerRef[];
  score?: number;
  reason?: string;
  status?: string;
  look?: string;
  obstacle?: { code: string; message: string };
  accepted?: boolean;
  named?: boolean;
  edited?: boolean;
  new?: boolean;
  element?: string;
}

interface StructureNode {
  kind: string;
  box: Box;
  text?: string;
  children?: StructureNode[];
}

interface StoredBoard {
  id: string;
  name: string;
  page: string;
  kind: string;
  size: Point;
  layers_before: number;
  layers_after: number;
  structure?: StructureNode;
}

interface Placement {
  board_index: number;
  box: Box;
  layer: number[];
  component?: string;
}

interface Asset {
  name: string;
  kind: string;
  files: string[];
  placements: Placement[];
}

interface Result {
  format: number;
  source: { name: string; kind: string; sha256: string };
  method: string;
  boards: StoredBoard[];
  components: Entry[];
  declined?: Entry[];
  boxes?: Entry[];
  unfit?: Entry[];
  warnings: string[];
  assets: Asset[];
}

// What the page is given besides.

/** What the writer would say about a layer, or about a board as the parent of its layers. */
interface Rules {
  sealed?: boolean;
  moving?: string;
  leaving?: string;
  layout?: string;
  reach?: Box[];
  mask?: boolean;
  clip?: number;
  /** How it resizes across and down, and how it scrolls. Layers that agree in these can share a group. */
  constraints?: [string, string, string];
}

interface StoredLayer extends Rules {
  id: string;
  path: number[];
  name: string;
  kind: string;
  box: Box;
  parent: number;
  blank?: boolean;
  unseen?: boolean;
  sprite?: number;
}

interface PageData {
  result: string;
  boards: Record<number, { layers: StoredLayer[]; rules: Rules }>;
  /** Each is one layer by itself: SVG that covers the layer's box and a margin. */
  sprites: [svg: string, margin: number][];
  svgs: Record<string, string>;
  elements: { kind: string; box: Box; text?: string }[];
  elementKinds: string[];
  assetFolder: string;
  savedName: string;
  command: string[];
  notes: string[];
}

interface Pictures {
  screens: Record<number, string>;
  files: Record<string, string>;
}

// The page's own objects.

interface Layer extends StoredLayer {
  key: string;
  board: Board;
  row: number;
  group: Layer | null;
  children: Layer[];
}

interface Board extends StoredBoard {
  index: number;
  box: Box;
  picture: string | undefined;
  layers: Layer[];
  rules: Rules;
}

/** `replaced`: an edit took its place. `gone`: an edit made it, and another or Undo took it away. */
type State = "open" | "accepted" | "rejected" | "declined" | "replaced" | "gone";

interface Decision {
  state: State;
  name: string;
  named?: boolean;
  edited?: boolean;
  score?: number;
  /** The revision that it was made on. */
  on?: string;
}

/** A component, or a box on a screenshot. Its `key` is made of its layers, or of its kind and box. */
interface Item {
  key: string;
  board: Board;
  box: Box;
  layers: Layer[];
  element: string;
  look: string;
  entry: Entry | null;
  stored: Decision;
  now: Decision;
  spots: Spot[];
  assets: Asset[];
}

/** A place where an item shows: its own board, or a screen that uses the symbol that it is part of. */
interface Spot {
  item: Item;
  board: Board;
  box: Box;
}

type Changes = Map<string, Decision>;

interface Step {
  label: string;
  focus: string;
  changes: [key: string, before: Decision, after: Decision][];
}

interface StoredReview {
  anchors: string[];
  decided: Record<string, Decision>;
  steps: Step[];
  done: number;
  seen: number[] | null;
}

interface Refusal {
  message: string;
  culprit?: Layer;
}

/** An edit that was worked out and not yet made. */
interface Plan {
  changes: Changes;
  made: string;
  refusal?: Refusal;
}

/** A row of a list on the left. */
interface Subject {
  key: string;
  title: string;
  spots: Spot[];
  board?: Board;
  asset?: Asset;
}
