// Accepting, rejecting, renaming, Undo and Redo.

import { review } from "../model/history.js";
import { clash, GONE, isListed, isShown, itemsByKey } from "../model/items.js";
import { firstOpen, LISTS, NO_FILTER } from "../model/lists.js";
import { commit, current, retract, travel } from "../model/state.js";
import { announce, control } from "./dom.js";
import { choose, copiesOfChosen, update, view } from "./view.js";

/** Return the items that a decision goes to: the chosen one, or all its copies. */
export function targets() {
  if (!view.spot) return [];
  return control("all-copies").checked ? copiesOfChosen().map((spot) => spot.item) : [view.spot.item];
}

const decidable = () => (view.spot && view.spot.item.now.state !== "declined" ? view.spot.item : null);

/** @type {(items: Item[], name: string) => string} */
const copiesText = (items, name) => (items.length > 1 ? `${items.length} copies of ${name}` : name);

/**
 * Find a listed item that has taken a rejected one's layers since.
 * @type {(item: Item) => Item | undefined}
 */
const rivalOf = (item) =>
  isListed(item.now) ? undefined : current.items.find((other) => isListed(other.now) && clash(item, other));

/**
 * Find what to look at next: down the list, or on the same screen for someone who goes screen by screen.
 * @type {(after: Item) => Spot | undefined}
 */
function nextOpen(after) {
  const { subjects, board } = view;
  const at = subjects.findIndex(({ spots }) => spots.some((spot) => spot.item === after));
  if (view.list !== LISTS.components && at < 0) return board && firstOpen(current.spots.get(board) ?? []);
  return firstOpen([...subjects.slice(Math.max(at, 0)), ...subjects].flatMap((subject) => subject.spots));
}

/** @type {(state: "accepted" | "rejected") => void} */
export function decide(state) {
  const item = decidable();
  if (!item) return;
  const rival = state === "accepted" && rivalOf(item);
  if (rival) {
    update({ refusal: { message: `"${rival.now.name}" has taken its place. Reject or edit that first.` } });
    return;
  }
  const items = targets().filter((copy) => state === "rejected" || !rivalOf(copy));
  const label = `${state === "accepted" ? "Accepted" : "Rejected"} ${copiesText(items, item.now.name)}`;
  commit(label, item.key, new Map(items.map(({ key, now }) => [key, { ...now, state }])));
  const isDone = !LISTS.components.subjects(NO_FILTER).some(({ spots }) => firstOpen(spots));
  announce(`${label}.${isDone ? " All are reviewed: save the result." : ""}`);
  const next = nextOpen(item);
  if (next) choose(next);
  else update();
}

/** @type {{ item: Item, items: Item[], label: string } | null} The name that is being typed, and its step. */
let typing = null;

/** Take back what has been typed into the name so far. */
export function dropTypedName() {
  if (typing?.label && review.steps[review.done - 1]?.label === typing.label) retract();
  if (typing) typing.label = "";
}

/** Keep the name as it is typed, so that none is lost. All the keystrokes are one step. */
export function nameTyped() {
  const item = decidable();
  if (!item) return;
  if (typing?.item !== item) typing = { item, items: targets(), label: "" };
  dropTypedName();
  const name = control("name").value.trim();
  if (name && name !== item.now.name) {
    typing.label = `Renamed ${copiesText(typing.items, item.now.name)} to ${name}`;
    commit(typing.label, item.key, new Map(typing.items.map(({ key, now }) => [key, { ...now, name, named: true }])));
  }
  update();
}

export function finishName() {
  if (typing?.label) announce(`${typing.label}.`);
  typing = null;
  control("name").value = view.spot?.item.now.name ?? "";
}

export function startName() {
  if (!decidable()) return;
  control("name").focus();
  control("name").select();
}

export function forgetUnfit() {
  commit("Forgot the decisions that no longer fit", "", new Map(current.unfit.map(([key]) => [key, GONE])));
  update();
}

/** @type {(direction: 1 | -1) => void} */
export function undoOrRedo(direction) {
  finishName();
  const step = travel(direction);
  if (!step) return;
  announce(`${direction > 0 ? "Redone" : "Undone"}: ${step.label}.`);
  const touched = [step.focus, ...step.changes.map(([key]) => key)].flatMap((key) => itemsByKey.get(key) ?? []);
  const shown = touched.find((item) => isShown(item.now));
  if (shown) choose(shown.spots[0]);
  else update();
}
