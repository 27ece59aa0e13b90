// The tags in layer names, as uilm/tags.py writes them.

const MERGE = "#merge#";
const NO_MERGE = "#nomerge#";

const chained = (name: string) => name.replace(/^#(?=[\w:.-]+#)/, ""); // chained tags share their hash signs

export const isMerged = (name: string) => name.includes(MERGE);
export const isSettled = (name: string) => isMerged(name) || name.toLowerCase().includes(NO_MERGE);
export const tagged = (name: string) => MERGE + chained(name);
export const protectedName = (name: string) => NO_MERGE + chained(name);
export const untagged = (name: string) =>
  name
    .replace(/#merge#(?=[\w:.-]+#)/g, "#")
    .split(MERGE)
    .join("")
    .trim();
