// Clicks and drags on the screen.

import { area, between, contains, grown, shifted } from "../model/boxes.js";
import { editsBoxes } from "../model/data.js";
import { leavesOf } from "../model/design.js";
import { refusalOf } from "../model/obstacles.js";
import { current } from "../model/state.js";
import { byId, control } from "./dom.js";
import { editBox } from "./editing.js";
import { pointAt } from "./stage.js";
import { choose, chooseBoard, pick, view } from "./view.js";
import { boardPoint, zoom } from "./zoom.js";

const REACH_PIXELS = 3; // a thin line can be hit from this far
const DRAG_PIXELS = 4; // a shorter move is a click

/** @type {{ from: Point, edges: number[] | null, hasMoved: boolean } | null} `edges` are those of the chosen box */
let drag = null;

/** @type {(event: PointerEvent) => Point} */
const pointOf = (event) => boardPoint([event.clientX, event.clientY]);

/** @type {(event: PointerEvent) => boolean} */
const isAdding = (event) => event.shiftKey || event.ctrlKey || event.metaKey;

/**
 * Return those that lie at a point, from the smallest.
 * @type {<Thing extends { box: Box }>(things: Thing[], point: Point) => Thing[]}
 */
const thingsAt = (things, point) =>
  things
    .filter(({ box }) => contains(grown(box, REACH_PIXELS / zoom.scale), [...point, ...point]))
    .sort((a, b) => area(a.box) - area(b.box));

const pickable = () => (view.board?.layers ?? []).filter((layer) => !layer.unseen && leavesOf(layer)[0] === layer);

/** @type {(point: Point) => Spot[]} */
const spotsAt = (point) => thingsAt((view.board && current.spots.get(view.board)) ?? [], point);

/**
 * A click chooses a component. Inside the chosen one, or on a layer of none, it picks; again, and it goes deeper.
 * @type {(point: Point, adds: boolean) => void}
 */
function clickLayers(point, adds) {
  const layers = thingsAt(pickable(), point);
  const [spot] = spotsAt(point);
  const [first] = layers;
  const isLoose = first && !refusalOf(first) && !spot?.item.layers.includes(first) && spot?.board === spot?.item.board;
  const meansOther = spot && spot.item !== view.spot?.item && !(isLoose && area(first.box) < area(spot.box));
  if (meansOther && !adds) choose(spot);
  else if (meansOther && spot.item.board === view.board) pick(spot.item.layers, true);
  else if (adds) pick(layers.slice(0, 1), true);
  else {
    const last = view.picked.size === 1 ? layers.findIndex((layer) => view.picked.has(layer)) : -1;
    pick(first ? [layers[(last + 1) % layers.length]] : []);
  }
}

/** @type {(point: Point) => void} */
function clickBoxes(point) {
  const spots = spotsAt(point);
  if (spots.length) choose(spots[((view.spot ? spots.indexOf(view.spot) : -1) + 1) % spots.length]);
  else chooseBoard(view.board);
}

/**
 * Return the box that a drag has come to: the chosen one with its edges moved, or a new one.
 * @type {(from: Point, to: Point, edges: number[] | null) => Box}
 */
function draggedBox(from, to, edges) {
  if (!edges || !view.spot) return between(from, to);
  const moved = shifted(view.spot.box, Math.round(to[0] - from[0]), Math.round(to[1] - from[1]));
  const [x0, y0, x1, y1] = view.spot.box.map((edge, at) => (edges.includes(at) ? moved[at] : edge));
  return between([x0, y0], [x1, y1]);
}

/** @type {(event: PointerEvent) => void} */
function startDrag(event) {
  if (event.button) return;
  const from = pointOf(event);
  const handle = /** @type {HTMLElement} */ (event.target).dataset.edges?.split(",").map(Number);
  const holdsChosen = editsBoxes && !isAdding(event) && view.spot && contains(view.spot.box, [...from, ...from]);
  drag = { from, edges: handle ?? (holdsChosen ? [0, 1, 2, 3] : null), hasMoved: false };
  byId("desk").setPointerCapture(event.pointerId);
}

/** @type {(event: PointerEvent) => void} */
function movePointer(event) {
  const to = pointOf(event);
  if (!drag) {
    pointAt((editsBoxes ? spotsAt(to) : thingsAt(pickable(), to))[0]?.box ?? null);
    return;
  }
  drag.hasMoved ||= Math.hypot(to[0] - drag.from[0], to[1] - drag.from[1]) * zoom.scale > DRAG_PIXELS;
  if (drag.hasMoved) pointAt(draggedBox(drag.from, to, drag.edges));
}

/** @type {(event: PointerEvent) => void} */
function endDrag(event) {
  if (!drag) return;
  const { from, edges, hasMoved } = drag;
  const box = draggedBox(from, pointOf(event), edges);
  const target = edges && view.spot ? view.spot.item : null;
  cancelDrag();
  if (!hasMoved) (editsBoxes ? clickBoxes : clickLayers)(from, isAdding(event));
  else if (editsBoxes) editBox(target, target?.element ?? control("new-element").value, box);
  else {
    const enclosed = pickable().filter((layer) => layer.kind !== "text" && contains(box, layer.box));
    pick(enclosed, isAdding(event));
  }
}

export function cancelDrag() {
  drag = null;
  pointAt(null);
}

Object.assign(byId("desk"), {
  onpointerdown: startDrag,
  onpointermove: movePointer,
  onpointerup: endDrag,
  onpointercancel: cancelDrag,
  onpointerleave: () => pointAt(null),
});
