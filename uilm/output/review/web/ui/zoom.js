// The size of the screen in the middle, and which part of it is in sight.

import { clamp } from "../model/boxes.js";
import { byId } from "./dom.js";
import { view } from "./view.js";

export const ZOOM_STEP = 1.5;
const SCALES = /** @type {const} */ ([0.005, 32]);
const FIT_MARGIN = 16;
const LONG_PAGE = 2.4; // height to width; such a page is fitted by its width, or it would shrink to a strip
const LOW_VIEW = 300; // pixels; in a lower view that goes for any upright screen
const SMALLEST_FITTED_SIDE = 200;
const WHEEL_PIXELS = 50; // the most that one notch counts for
const ZOOM_PER_PIXEL = 1.006;

export const zoom = { scale: 1, isFitted: true };
const viewport = byId("viewport");

/** @type {(scale: number, isFitted: boolean) => void} */
function setScale(scale, isFitted) {
  Object.assign(zoom, { scale: clamp(scale, ...SCALES), isFitted });
  const [width, height] = (view.board?.size ?? []).map((side) => `${side * zoom.scale}px`);
  Object.assign(byId("screen").style, { width, height });
  // With room all round, any point can stay under the pointer.
  const room = isFitted ? [FIT_MARGIN] : [viewport.offsetHeight, viewport.offsetWidth];
  byId("desk").style.padding = room.map((side) => `${side}px`).join(" ");
  byId("zoom-fit").textContent = `${Math.round(zoom.scale * 100)}%`;
}

export function fitScreen() {
  if (!view.board) return;
  const [width, height] = view.board.size.map((side) => Math.max(side, 1));
  const byWidth = (viewport.offsetWidth - 3 * FIT_MARGIN) / width;
  const byHeight = (viewport.offsetHeight - 2 * FIT_MARGIN - 1) / height;
  const isLong = height > (viewport.offsetHeight < LOW_VIEW ? 1 : LONG_PAGE) * width && byHeight < 1;
  const largest = Math.max(ZOOM_STEP, SMALLEST_FITTED_SIDE / Math.max(width, height));
  setScale(isLong ? Math.min(byWidth, 1) : Math.min(byWidth, byHeight, largest), true);
  viewport.scrollTo(0, 0);
}

/**
 * Return the point of the board that lies at a place in the window.
 * @type {(place: Point) => Point}
 */
export function boardPoint([x, y]) {
  const { left, top } = byId("screen").getBoundingClientRect();
  return [(x - left) / zoom.scale, (y - top) / zoom.scale];
}

/** @type {(point: Point) => Point} */
function windowPlace([x, y]) {
  const { left, top } = byId("screen").getBoundingClientRect();
  return [left + x * zoom.scale, top + y * zoom.scale];
}

/** @returns {Point} */
export function viewportCentre() {
  const { left, top } = viewport.getBoundingClientRect();
  return [left + viewport.clientWidth / 2, top + viewport.clientHeight / 2];
}

/** @type {(point: Point, place: Point) => void} */
function bringTo(point, [x, y]) {
  const [left, top] = windowPlace(point);
  viewport.scrollBy(left - x, top - y);
}

/**
 * Zoom, and keep what lies at a place in the window there.
 * @type {(factor: number, place?: Point) => void}
 */
export function zoomBy(factor, place = viewportCentre()) {
  if (!view.board) return;
  const point = boardPoint(place);
  setScale(zoom.scale * factor, false);
  bringTo(point, place);
}

/**
 * Centre a box that is out of sight. With `closeUp`, also zoom until it takes half the view.
 * @type {(box: Box, closeUp?: boolean) => void}
 */
export function reveal([x0, y0, x1, y1], closeUp = false) {
  if (closeUp) setScale(Math.min(viewport.clientWidth / (x1 - x0), viewport.clientHeight / (y1 - y0)) / 2, false);
  /** @type {Point} */
  const middle = [(x0 + x1) / 2, (y0 + y1) / 2];
  const [[x, y], centre] = [windowPlace(middle), viewportCentre()];
  const isAway =
    Math.abs(x - centre[0]) > viewport.clientWidth / 2 || Math.abs(y - centre[1]) > viewport.clientHeight / 2;
  if (closeUp || isAway) bringTo(middle, centre);
}

/**
 * A pinch on a trackpad arrives as the wheel with Ctrl, too.
 * @type {(event: WheelEvent) => void}
 */
function zoomByWheel(event) {
  if (!event.ctrlKey && !event.metaKey) return;
  event.preventDefault();
  zoomBy(ZOOM_PER_PIXEL ** -clamp(event.deltaY, -WHEEL_PIXELS, WHEEL_PIXELS), [event.clientX, event.clientY]);
}

viewport.addEventListener("wheel", zoomByWheel, { passive: false });
addEventListener("resize", () => zoom.isFitted && fitScreen());
