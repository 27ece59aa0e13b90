// The chosen component or asset, or the picked layers, on the right.

import { clamp, squareAround, union } from "../model/boxes.js";
import { editsBoxes, result } from "../model/data.js";
import { backToFront, isBare } from "../model/design.js";
import { GONE } from "../model/items.js";
import { current } from "../model/state.js";
import { counted, dotted, STATE_WORDS, sizeText } from "../model/words.js";
import { byId, control, line, make, placed, showText } from "./dom.js";
import { fileRow } from "./handover.js";
import { drawAsset, drawCrop, drawItem, drawLayers } from "./portraits.js";
import { fillRow, Rows } from "./rows.js";
import { choose, copiesOfChosen, view } from "./view.js";

const COPY_HEIGHT = 26;
const SURROUNDINGS = /** @type {const} */ ([8, 40]); // the least and most that a close-up shows around its subject
export const BOX_FIELDS = ["box-x", "box-y", "box-width", "box-height"];

/** @type {Record<string, string>} */
const STATUS_WORDS = {
  grouped: "Put into a new group",
  renamed: "The designer's group, now tagged",
  kept: "Tagged in the draft already; rejecting removes the tag",
};

/** @type {(id: string) => HTMLCanvasElement} */
const canvasById = (id) => /** @type {HTMLCanvasElement} */ (byId(id));

/** @type {(board: Board, box: Box) => void} */
function drawInPlace(board, box) {
  const shown = squareAround(box, clamp(Math.max(box[2] - box[0], box[3] - box[1]) / 2, ...SURROUNDINGS));
  byId("in-place").classList.toggle("bare", isBare(board));
  drawCrop(canvasById("in-place"), board, shown, shown);
  const picks = [...view.picked].map((layer) => placed(make("div", { className: "pick" }), layer.box, shown));
  byId("in-place-marks").replaceChildren(placed(make("div", { className: "around" }), box, shown), ...picks);
}

/** @type {(item: Item) => void} */
function drawFacts(item) {
  const { entry, now, box, board, spots, layers } = item;
  const facts = {
    Score: entry && !now.edited && entry.score?.toFixed(2),
    Reason: dotted(
      current.fresh.has(item) && "New since the last review",
      now.edited ? "set in review" : entry?.reason,
    ),
    Size: dotted(sizeText(box), layers.length && counted(layers.length, "layer"), entry?.kind),
    Group: now.state !== "rejected" && STATUS_WORDS[entry?.status ?? ""],
    Symbol: board.kind === "master" && `${board.name}${spots[1] ? `, used ${counted(spots.length - 1, "time")}` : ""}`,
    Asset: item.stored === GONE && result.assets.length > 0 && "Exported when you apply the saved result",
  };
  const rows = Object.entries(facts).flatMap(([term, text]) =>
    text ? [make("dt", {}, term), make("dd", {}, text)] : [],
  );
  byId("facts").replaceChildren(...rows);
}

/** @type {(row: HTMLElement, copy: { key: string, spot: Spot }) => void} */
function fillCopy(row, { spot }) {
  const { state } = spot.item.now;
  const parts = () => [line("", "name"), make("span", { className: "badge" })];
  fillRow(row, parts, { ".name": spot.board.name, ".badge": state === "open" ? "" : STATE_WORDS[state] });
  Object.assign(row, { role: "option", ariaSelected: spot.item === view.spot?.item, onclick: () => choose(spot) });
  row.dataset.state = state;
}

const copyRows = new Rows(byId("copies"), COPY_HEIGHT, fillCopy);

/** @type {(item: Item) => void} */
function drawVerdict(item) {
  const { state, name } = item.now;
  byId("verdict").hidden = state === "declined";
  if (document.activeElement !== byId("name") || byId("name").dataset.key !== item.key) control("name").value = name;
  byId("name").dataset.key = item.key;
  byId("accept").ariaPressed = `${state === "accepted"}`;
  byId("reject").ariaPressed = `${state === "rejected"}`;
  showText("obstacle", state === "declined" && `Declined. ${item.entry?.obstacle?.message}`);

  const copies = copiesOfChosen();
  const at = copies.findIndex((spot) => spot.item === item);
  byId("scope").hidden = byId("copies-section").hidden = copies.length < 2;
  byId("scope-text").textContent = `The same for all ${copies.length} copies`;
  byId("copies-title").textContent = `Copy ${at + 1} of ${copies.length}`;
  const values = copies.map((spot) => ({ key: spot.item.key, spot }));
  copyRows.show(values, at);

  byId("box-fields").hidden = !editsBoxes;
  const [x0, y0, x1, y1] = item.box;
  for (const [field, value] of [x0, y0, x1 - x0, y1 - y0].entries()) control(BOX_FIELDS[field]).value = `${value}`;
  control("element").value = item.element;
}

/** Return the assets to offer: the chosen one, the chosen item's, or that of the one picked layer. */
function assetsInView() {
  if (view.asset) return [view.asset];
  if (view.spot) return view.spot.item.now.state === "rejected" ? [] : view.spot.item.assets;
  const [layer, more] = view.picked;
  const isOwn = (/** @type {Placement} */ place) => !place.component && `${place.layer}` === `${layer.path}`;
  return layer && !more ? result.assets.filter((asset) => asset.placements.some(isOwn)) : [];
}

export function drawDetails() {
  const { board, asset, spot } = view;
  const item = spot?.item;
  const picked = backToFront(view.picked);
  const hasSubject = Boolean(item || asset || picked.length);
  byId("details").hidden = !hasSubject;
  byId("of-item").hidden = !item;
  byId("nothing-chosen").hidden = hasSubject;
  if (!board || !hasSubject) return;
  if (item) {
    drawItem(canvasById("alone"), item);
    drawInPlace(item.board, item.box);
    drawVerdict(item);
    drawFacts(item);
  } else if (asset) {
    drawAsset(canvasById("alone"), asset, board);
    drawInPlace(
      board,
      (asset.placements.find((place) => place.board_index === board.index) ?? asset.placements[0]).box,
    );
  } else {
    drawLayers(canvasById("alone"), picked);
    drawInPlace(board, union(picked.map((layer) => layer.box)));
  }
  const name = item && item.now.name !== item.stored.name ? item.now.name : false;
  byId("files").replaceChildren(...assetsInView().flatMap((one) => one.files.map((file) => fileRow(one, file, name))));
}
