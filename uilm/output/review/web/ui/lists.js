// The lists on the left, and the header that sums them up.

import { neighbour } from "../model/collections.js";
import { layersAfter } from "../model/corrected.js";
import { editsBoxes, result } from "../model/data.js";
import { screens } from "../model/design.js";
import { review, storage } from "../model/history.js";
import { GRAPHIC, isListed } from "../model/items.js";
import { firstOpen, LISTS, NO_FILTER, notes } from "../model/lists.js";
import { current } from "../model/state.js";
import { counted, dotted, STATE_WORDS, sizeText } from "../model/words.js";
import { byId, control, line, make, showText } from "./dom.js";
import { drawAsset, drawCrop, drawItem } from "./portraits.js";
import { fillRow, Rows } from "./rows.js";
import { choose, chooseBoard, update, view } from "./view.js";

const SUBJECT_HEIGHT = 54;
const THUMBNAIL_PIXELS = 88;

/** @type {(subject: Subject) => { state: string, facts: string, badge: string }} */
function describe({ spots, board, asset }) {
  if (asset) return { state: "open", badge: "", facts: dotted(asset.kind, counted(asset.placements.length, "place")) };
  if (board) {
    const found = current.spots.get(board)?.filter(({ item }) => isListed(item.now)).length ?? 0;
    return { state: "open", badge: "", facts: dotted(counted(found, "component"), board.page) };
  }
  const [{ item, board: shownOn }] = spots;
  const state = spots.every((spot) => spot.item.now.state === item.now.state) ? item.now.state : "mixed";
  const where = spots.length > 1 ? counted(spots.length, "copy", "copies") : screens.length > 1 && shownOn.name;
  const what = editsBoxes ? dotted(item.element, sizeText(item.box)) : counted(item.layers.length, "layer");
  const isNew = spots.some((spot) => current.fresh.has(spot.item));
  const score = dotted(isNew && "New", item.now.score?.toFixed(2));
  const badge = state === "open" ? score : state === "declined" ? item.entry?.obstacle?.code : STATE_WORDS[state];
  return { state, badge: badge ?? "", facts: dotted(what, where) };
}

/** @type {(subject: Subject) => boolean} */
function isCurrent({ spots, board, asset }) {
  if (asset) return asset === view.asset;
  return board ? board === view.board : spots.some((spot) => spot.item === view.spot?.item);
}

/** @type {(subject: Subject | undefined) => void} */
export function chooseSubject(subject) {
  if (!subject) return;
  const { spots, board, asset } = subject;
  if (asset) update({ board, asset, spot: null, picked: new Set() });
  else if (board) chooseBoard(board);
  else choose(firstOpen(spots) ?? spots[0]);
}

const subjectParts = () => [
  make("canvas", { width: THUMBNAIL_PIXELS, height: THUMBNAIL_PIXELS }),
  make("span", { className: "words" }, line("", "name"), line("", "hint")),
  make("span", { className: "badge" }),
];

/** @type {(row: HTMLElement, subject: Subject) => void} */
function fillSubject(row, subject) {
  const { state, facts, badge } = describe(subject);
  fillRow(row, subjectParts, { ".name": subject.title, ".hint": facts, ".badge": badge });
  Object.assign(row, { role: "option", ariaSelected: isCurrent(subject), onclick: () => chooseSubject(subject) });
  row.dataset.state = state;
  const canvas = /** @type {HTMLCanvasElement} */ (row.firstChild);
  if (subject.asset && subject.board) drawAsset(canvas, subject.asset, subject.board);
  else if (subject.board) drawCrop(canvas, subject.board, subject.board.box);
  else drawItem(canvas, subject.spots[0].item);
}

export const subjectRows = new Rows(byId("list"), SUBJECT_HEIGHT, fillSubject);

/** @type {(step: number) => void} */
export function stepSubject(step) {
  if (view.list) chooseSubject(neighbour(view.subjects, view.subjects.find(isCurrent), step));
  else byId("notes").scrollBy(0, SUBJECT_HEIGHT * step);
}

/** @type {(list: typeof view.list) => void} */
export function openList(list) {
  update({ list });
  const chosen = view.subjects.find(isCurrent);
  // The chosen copy may not be the one that meets the filter.
  if (!chosen || (view.filter.text && chosen.spots.length && !chosen.spots.some((spot) => spot === view.spot))) {
    chooseSubject(chosen ?? view.subjects[0]);
  }
}

const tabs = [...Object.values(LISTS), null].map((list, at, lists) => {
  const count = make("b");
  const button = make("button", { id: `tab-${at}`, role: "tab" }, count, list?.title ?? "Notes");
  button.onclick = () => {
    openList(list);
    subjectRows.focus();
  };
  button.onkeydown = (event) => {
    const step = { ArrowRight: 1, ArrowLeft: lists.length - 1 }[event.key];
    if (!step) return;
    event.stopPropagation();
    openList(lists[(at + step) % lists.length]);
    byId(`tab-${(at + step) % lists.length}`).focus();
  };
  byId("tabs").append(button);
  return { list, button, count };
});

/** @type {(messages: string[]) => HTMLElement} */
function noteRow([first, ...others]) {
  const more = make(
    "details",
    {},
    make("summary", {}, `${others.length} more like this`),
    make("p", {}, others.join("\n")),
  );
  return make("li", {}, first, others.length ? more : "");
}

/** @type {(graphics: Subject[]) => void} */
function drawHeader(graphics) {
  const sum = (/** @type {number[]} */ counts) => counts.reduce((a, b) => a + b, 0).toLocaleString("en");
  const before = sum(result.boards.map((board) => board.layers_before));
  const kept = current.items.filter(({ now, element }) => isListed(now) && element === GRAPHIC).length;
  const rejected = current.items.filter(({ now }) => now.state === "rejected").length;
  byId("summary").textContent = dotted(
    !editsBoxes && `${before} layers → ${sum(layersAfter())}`,
    counted(kept, editsBoxes ? "graphic" : "component"),
    rejected && `${rejected} rejected`,
    `${result.method} method`,
  );
  const done = graphics.filter(({ spots }) => !firstOpen(spots)).length;
  byId("tally").hidden = !graphics.length;
  byId("reviewed").textContent = `${done} of ${graphics.length} reviewed`;
  Object.assign(byId("progress"), { max: graphics.length || 1, value: done });
  Object.assign(byId("undo"), { disabled: !review.done, title: review.steps[review.done - 1]?.label ?? "" });
  Object.assign(byId("redo"), { disabled: !review.steps[review.done], title: review.steps[review.done]?.label ?? "" });
  byId("no-storage").hidden = storage.works;
}

export function drawLists() {
  const { unfit, all } = notes();
  for (const { list, button, count } of tabs) {
    const subjects = list?.subjects(NO_FILTER);
    if (subjects && list === LISTS.components) drawHeader(subjects);
    count.textContent = (subjects ?? all).length.toLocaleString("en");
    Object.assign(button, { ariaSelected: list === view.list, tabIndex: list === view.list ? 0 : -1 });
    if (list === view.list) byId("panel").setAttribute("aria-labelledby", button.id);
  }
  byId("new").hidden = !current.fresh.size && !view.filter.onlyNew;
  byId("new-text").textContent = `Only the ${current.fresh.size} new`;
  showText(
    "unfit",
    unfit.length > 0 && `${counted(unfit.length, "decision no longer fits", "decisions no longer fit")}`,
  );

  const found = all.filter((note) => note.join("\n").toLowerCase().includes(view.filter.text));
  const isFiltered = view.filter.text || control("only-new").checked;
  const empty = isFiltered ? "Nothing matches the filter." : (view.list?.empty ?? "There are no warnings.");
  showText("list-hint", !(view.list ? view.subjects : found).length && empty);
  byId("list").hidden = !view.list;
  byId("forget").hidden = Boolean(view.list) || !current.unfit.length;
  byId("notes").hidden = Boolean(view.list);
  byId("notes").replaceChildren(...(view.list ? [] : found.map(noteRow)));
  subjectRows.show(view.subjects, view.subjects.findIndex(isCurrent));
}
