// The tags in layer names, as uilm/tags.py writes them.

const MERGE = "#merge#";

export const isMerged = (name: string) => name.includes(MERGE);
export const isSettled = (name: string) => isMerged(name) || name.toLowerCase().includes("#nomerge#");
export const tagged = (name: string) => MERGE + name.replace(/^#(?=[\w:.-]+#)/, "");
export const untagged = (name: string) =>
  name
    .replace(/#merge#(?=[\w:.-]+#)/g, "#")
    .split(MERGE)
    .join("")
    .trim();
