// Boxes are x0, y0, x1, y1, in a board's own units.

/** The IoU from which two boxes are taken for one thing. */
export const SAME_BOX = 0.7;

/** @type {(value: number, least: number, most: number) => number} */
export const clamp = (value, least, most) => Math.min(Math.max(value, least), most);

/** @type {(box: Box) => number} */
export const area = ([x0, y0, x1, y1]) => Math.max(x1 - x0, 0) * Math.max(y1 - y0, 0);

/** @type {(a: Box, b: Box) => boolean} */
export const overlaps = (a, b) => a[0] < b[2] && b[0] < a[2] && a[1] < b[3] && b[1] < a[3];

/** @type {(outer: Box, inner: Box) => boolean} */
export const contains = (outer, inner) =>
  outer[0] <= inner[0] && outer[1] <= inner[1] && outer[2] >= inner[2] && outer[3] >= inner[3];

/** @type {(box: Box, margin: number) => Box} */
export const grown = ([x0, y0, x1, y1], margin) => [x0 - margin, y0 - margin, x1 + margin, y1 + margin];

/** @type {(box: Box, x: number, y: number) => Box} */
export const shifted = ([x0, y0, x1, y1], x, y) => [x0 + x, y0 + y, x1 + x, y1 + y];

/** @type {(a: Point, b: Point) => Box} */
export const between = ([x0, y0], [x1, y1]) => [Math.min(x0, x1), Math.min(y0, y1), Math.max(x0, x1), Math.max(y0, y1)];

/** @type {(boxes: Box[]) => Box} */
export const union = (boxes) =>
  boxes.reduce((a, b) => [Math.min(a[0], b[0]), Math.min(a[1], b[1]), Math.max(a[2], b[2]), Math.max(a[3], b[3])]);

/** @type {(a: Box, b: Box) => Box} */
export function intersection(a, b) {
  return [Math.max(a[0], b[0]), Math.max(a[1], b[1]), Math.min(a[2], b[2]), Math.min(a[3], b[3])];
}

/** @type {(a: Box, b: Box) => number} */
export function iou(a, b) {
  const shared = area(intersection(a, b));
  return shared && shared / (area(a) + area(b) - shared);
}

/**
 * Return the square around a box's centre that leaves `margin` beside its longer side.
 * @type {(box: Box, margin: number) => Box}
 */
export function squareAround([x0, y0, x1, y1], margin) {
  const [x, y] = [(x0 + x1) / 2, (y0 + y1) / 2];
  return grown([x, y, x, y], Math.max(x1 - x0, y1 - y0) / 2 + margin);
}
