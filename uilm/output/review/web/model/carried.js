// The decisions in a saved result, which may be of another revision or of an earlier release.

import { editsBoxes, result, revisionOf } from "./data.js";
import { decisionOf, entriesOf, GONE, itemOf, keyOfEntry } from "./items.js";

/**
 * Tell whether an entry's name was given in review, which format 1 and edits by hand do not say.
 * @type {(entry: Entry, saved: Result, proposed: Decision) => boolean}
 */
function wasNamed(entry, saved, proposed) {
  if (entry.named || !entry.name || (entry.name === proposed.name && !proposed.named)) return Boolean(entry.named);
  if (entry.status !== "renamed" && entry.status !== "kept")
    return entry.status !== "rejected" && entry.name !== entry.kind;
  const mayBeDesigners = saved.format > 1 && saved.source.sha256 !== result.source.sha256;
  return !mayBeDesigners && proposed !== GONE;
}

/**
 * Read a saved result. Returns its decisions and the keys of all that it lists, or throws the reason why it cannot.
 * @type {(text: string) => { changes: Changes, keys: string[], on: string }}
 */
export function decisionsIn(text) {
  /** @type {Result} */
  const saved = JSON.parse(text);
  if (!saved?.format || !saved.source || !Array.isArray(saved.components)) throw new Error("it is not a uilm result");
  if (saved.format > result.format) throw new Error("a later uilm wrote it");
  const entries = entriesOf(saved);
  const keys = entries.map(keyOfEntry);
  const isRevision = editsBoxes
    ? saved.source.kind === "screenshot" && saved.boards[0].size[0] === result.boards[0].size[0]
    : saved.source.kind !== "screenshot" && (!keys.length || keys.some(itemOf));
  if (!isRevision) throw new Error(`it is a review of ${saved.source.name}, and nothing in it fits this design`);

  const isSameMerge = revisionOf(saved) === revisionOf(result) && saved.method === result.method;
  /** @type {Changes} */
  const changes = new Map();
  for (const [at, entry] of entries.entries()) {
    const proposed = itemOf(keys[at])?.stored ?? GONE;
    const named = entry.element ? entry.named : wasNamed(entry, saved, proposed);
    const decision = { ...decisionOf(entry), named, name: named ? entry.name : proposed.name || entry.name || "art" };
    const isEdited = entry.edited || !entry.id || (isSameMerge && proposed === GONE);
    const isDecided = decision.state === "open" ? named || isEdited : decision.state !== "declined";
    if (isDecided) changes.set(keys[at], decision);
  }
  return { changes, keys, on: revisionOf(saved) };
}
