// What the panel and the document's side say to each other.

export type Request = { type: "open"; text: string } | { type: "apply" } | { type: "select"; index: number };

export type State = "listed" | "grouped" | "renamed" | "kept" | "rejected" | "skipped";

export interface Line {
  name: string;
  board: string;
  state: State;
  note: string;
}

export type Reply = { type: "lines"; lines: Line[] } | { type: "error"; message: string };
