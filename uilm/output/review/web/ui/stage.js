// The screen in the middle. Only one is in the page at a time, however many the draft has.

import { area, overlaps } from "../model/boxes.js";
import { data, editsBoxes } from "../model/data.js";
import { isBare, screens } from "../model/design.js";
import { current } from "../model/state.js";
import { dotted, STATE_WORDS, sizeText } from "../model/words.js";
import { byId, control, make, placed } from "./dom.js";
import { groundFor, svgSource } from "./portraits.js";
import { view } from "./view.js";
import { fitScreen, reveal } from "./zoom.js";

/** The edges that each handle of a box moves, as indices into it. */
const HANDLES = { nw: [0, 1], n: [1], ne: [2, 1], e: [2], se: [2, 3], s: [3], sw: [0, 3], w: [0] };

/** @type {{ board: Board | undefined, spots: Spot[] | undefined, lit: Box | undefined }} */
const onStage = { board: undefined, spots: undefined, lit: undefined };

/** @type {(board: Board) => void} */
function showScreen(board) {
  const at = screens.indexOf(board);
  byId("screen-name").textContent = board.name;
  byId("screen-facts").textContent = dotted(
    board.picture ? board.page : "Beside the artboards, so not drawn",
    sizeText(board.box),
    screens.length > 1 && `${at + 1} of ${screens.length}`,
  );
  control("previous-screen").disabled = at === 0;
  control("next-screen").disabled = at === screens.length - 1;
  const picture = /** @type {HTMLImageElement} */ (byId("screen-picture"));
  delete picture.dataset.ground;
  picture.onload = isBare(board) ? () => Object.assign(picture.dataset, { ground: groundFor(picture) }) : null;
  picture.src = board.picture ?? "data:,";
  fitScreen();
}

/** @type {(className: string, box: Box) => HTMLElement} */
const mark = (className, box) => placed(make("div", { className }), box, view.board?.box ?? box);

/** @type {(spot: Spot) => HTMLElement} */
function outline({ item, box }) {
  const element = mark("outline", box);
  element.title = `${item.now.name}: ${STATE_WORDS[item.now.state]}`;
  Object.assign(element.dataset, { state: item.now.state, element: item.element });
  return element;
}

/** @type {(box: Box) => HTMLElement} */
function spotlight(box) {
  const element = mark("spotlight", box);
  for (const [side, edges] of editsBoxes && view.spot ? Object.entries(HANDLES) : []) {
    const handle = make("div", { className: `handle ${side}` });
    handle.dataset.edges = edges.join();
    element.append(handle);
  }
  return element;
}

/**
 * Return an icon's exported SVG, to lie over the screen's picture, which has too few pixels for a close look.
 * @type {(spot: Spot) => HTMLElement[]}
 */
function sharpCopy({ item, board, box }) {
  const file = item.assets.flatMap((asset) => asset.files).find((name) => name in data.svgs);
  const places = item.assets.flatMap((asset) => asset.placements);
  const place = places.find(
    (one) => one.board_index === board.index && one.component === item.entry?.id && overlaps(one.box, box),
  );
  if (!file || !place || item.entry?.kind !== "icon") return [];
  return [placed(make("img", { className: "sharp", alt: "", src: svgSource(data.svgs[file]) }), place.box, board.box)];
}

/**
 * Mark the box that is being pointed at or dragged, or none.
 * @type {(box: Box | null) => void}
 */
export function pointAt(box) {
  byId("pointed").hidden = !box;
  if (box && view.board) placed(byId("pointed"), box, view.board.box);
}

export function drawStage() {
  const { board } = view;
  for (const id of ["toolbar", "viewport", "edit-bar"]) byId(id).hidden = !board;
  if (!board) return;
  if (board !== onStage.board) showScreen(board);
  const spots = current.spots.get(board);
  if (spots !== onStage.spots) {
    byId("outlines").replaceChildren(...[...(spots ?? [])].sort((a, b) => area(b.box) - area(a.box)).map(outline));
  }
  const lit = view.spot?.box ?? view.asset?.placements.find((place) => place.board_index === board.index)?.box;
  if (lit !== onStage.lit) {
    byId("chosen").replaceChildren(...(view.spot ? sharpCopy(view.spot) : []), ...(lit ? [spotlight(lit)] : []));
    if (lit) reveal(lit);
  }
  const culprit = view.refusal?.culprit;
  const picks = [...view.picked].map((layer) => mark("pick", layer.box));
  byId("picks").replaceChildren(...picks, ...(culprit ? [mark("culprit", culprit.box)] : []));
  Object.assign(onStage, { board, spots, lit });
}
