// The decisions, the steps that led to them, and their copy in the browser's storage, which all tabs share.

import { editsBoxes, result } from "./data.js";

const MOST_STEPS = 500;
const STORAGE_PREFIX = `uilm-review:${result.source.name}:`;

// A revision of a design has its name and some of its boards. A screenshot has its pixels, or its place on the disk.
const anchors =
  editsBoxes || result.source.kind === "layers"
    ? [result.source.sha256, location.pathname]
    : result.boards.map((board) => board.id);

/** @type {StoredReview} */
export const review = { anchors, decided: {}, steps: [], done: 0, seen: null };

export const storage = { key: STORAGE_PREFIX + anchors[0], text: "", works: true };

/** Find the key of an earlier review of this design, in any revision. */
function earlierKey() {
  const known = new Set(anchors);
  const keys = [storage.key, ...Object.keys(localStorage).filter((key) => key.startsWith(STORAGE_PREFIX))];
  return keys.find((key) => JSON.parse(localStorage.getItem(key) ?? "{}").anchors?.some(known.has, known));
}

/** Take up what an earlier visit or another tab has stored, and tell whether that was news. */
export function readReview() {
  try {
    if (!storage.text) storage.key = earlierKey() ?? storage.key;
    const text = localStorage.getItem(storage.key);
    if (!text || text === storage.text) return false;
    Object.assign(review, JSON.parse(text));
    review.anchors = [...new Set([...review.anchors, ...anchors])];
    storage.text = text;
    return true;
  } catch {
    storage.works = false; // a browser may refuse storage to a local file
    return false;
  }
}

export function writeReview() {
  try {
    const text = JSON.stringify(review);
    localStorage.setItem(storage.key, text);
    Object.assign(storage, { text, works: true });
  } catch {
    storage.works = false;
  }
}

/**
 * Add a step in place of those that were undone. It is not made yet: see `moveInHistory`.
 * @type {(step: Step) => void}
 */
export function appendStep(step) {
  review.steps = [...review.steps.slice(0, review.done).slice(1 - MOST_STEPS), step];
  review.done = review.steps.length - 1;
}

/**
 * Make the next step, or take back the last, and return it. A decision that the result has already is not kept.
 * @type {(direction: 1 | -1, isStored: (key: string, decision: Decision) => boolean) => Step | undefined}
 */
export function moveInHistory(direction, isStored) {
  const step = review.steps[direction > 0 ? review.done : review.done - 1];
  if (!step) return undefined;
  for (const [key, before, after] of step.changes) {
    const decision = direction > 0 ? after : before;
    if (isStored(key, decision)) delete review.decided[key];
    else review.decided[key] = decision;
  }
  review.done += direction;
  return step;
}
