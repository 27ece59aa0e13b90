// How the review stands now: the result with the decisions laid over it. Every change goes through `commit`.

import { grouped } from "./collections.js";
import { editsBoxes, result, revisionOf } from "./data.js";
import { appendStep, moveInHistory, readReview, review, writeReview } from "./history.js";
import { clash, GONE, isListed, isSameDecision, isShown, itemOf, itemsByKey } from "./items.js";

export const current = {
  /** @type {Item[]} */
  items: [],
  /** @type {Map<Board, Spot[]>} */
  spots: new Map(),
  /** @type {Map<Layer, Item>} */
  owners: new Map(),
  /** @type {[key: string, decision: Decision][]} */
  unfit: [],
  /** @type {Set<Item>} */
  fresh: new Set(),
};

/** @type {Map<string, number>} */
const hashes = new Map();

/**
 * Shorten a key for the list of what was seen, since storage is scarce.
 * @type {(key: string) => number}
 */
function hashOf(key) {
  let hash = hashes.get(key);
  if (hash !== undefined) return hash;
  hash = 0;
  for (let at = 0; at < key.length; at++) hash = (Math.imul(hash, 31) + key.charCodeAt(at)) | 0;
  hashes.set(key, hash);
  return hash;
}

/** @type {(keys: Iterable<string>) => void} */
export function markSeen(keys) {
  review.seen = Array.from(keys, hashOf);
}

/** @type {(decision: Decision | undefined) => boolean} */
const isFromOtherRevision = (decision) => Boolean(decision?.on) && decision?.on !== revisionOf(result);

/**
 * Tell whether a decision still has its layers, or on a changed screenshot, whether something is still in its box.
 * @type {(key: string, decision: Decision) => boolean}
 */
function stillFits(key, decision) {
  const item = itemOf(key);
  if (!item || !editsBoxes || decision.edited || !isFromOtherRevision(decision)) return Boolean(item);
  return [...itemsByKey.values()].some((other) => other.stored !== GONE && clash(item, other));
}

function layDecisions() {
  const unfit = new Map(Object.entries(review.decided).filter(([key, decision]) => !stillFits(key, decision)));
  current.unfit = [...unfit].filter(([, decision]) => isShown(decision));
  const all = [...itemsByKey.values()];
  for (const item of all) item.now = (!unfit.has(item.key) && review.decided[item.key]) || item.stored;

  // What was decided on another revision wins over what this one proposes for the same layers.
  const carried = grouped(
    all.filter((item) => item.stored === GONE && item.now.state !== "gone"),
    (item) => item.board,
  );
  for (const item of all) {
    const isProposal = item.now === item.stored && isListed(item.now);
    if (isProposal && carried.get(item.board)?.some((other) => clash(item, other))) {
      item.now = { ...item.stored, state: "replaced" };
    }
  }

  current.items = all.filter((item) => isShown(item.now));
  current.spots = grouped(
    current.items.flatMap((item) => item.spots),
    (spot) => spot.board,
  );
  current.owners = new Map();
  const listed = current.items.filter((item) => isListed(item.now));
  for (const item of listed) for (const layer of item.layers) current.owners.set(layer, item);
  const seen = review.seen && new Set(review.seen);
  const isUnseen = (/** @type {Item} */ { entry, key }) => entry && (entry.new || seen?.has(hashOf(key)) === false);
  current.fresh = new Set(listed.filter((item) => isUnseen(item) && !isFromOtherRevision(review.decided[item.key])));
}

/** @type {(key: string, decision: Decision) => boolean} */
const isStored = (key, decision) => isSameDecision(decision, itemsByKey.get(key)?.stored ?? GONE);

/** Catch up with the other tabs, and tell whether anything has changed. */
export function catchUp() {
  const isNews = readReview();
  if (isNews) layDecisions();
  return isNews;
}

/**
 * Undo or redo one step, and return it.
 * @type {(direction: 1 | -1) => Step | undefined}
 */
export function travel(direction) {
  catchUp();
  const step = moveInHistory(direction, isStored);
  if (step) {
    writeReview();
    layDecisions();
  }
  return step;
}

/**
 * Make changes as one step. `focus` is the key of the item to show when the step is undone, and `on` the
 * revision that they were decided on.
 * @type {(label: string, focus: string, changes: Changes, on?: string) => void}
 */
export function commit(label, focus, changes, on = revisionOf(result)) {
  catchUp();
  if (!review.seen) markSeen(itemsByKey.keys());
  const before = (/** @type {string} */ key) => review.decided[key] ?? itemsByKey.get(key)?.stored ?? GONE;
  appendStep({ label, focus, changes: [...changes].map(([key, after]) => [key, before(key), { ...after, on }]) });
  travel(1);
}

/** Take back the last step for good, so that Redo does not offer it. */
export function retract() {
  travel(-1);
  review.steps.length = review.done;
  writeReview();
}

readReview();
layDecisions();
