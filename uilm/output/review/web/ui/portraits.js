// Pictures of layers by themselves, put together in the page so that they follow an edit.

import { grown, squareAround, union } from "../model/boxes.js";
import { data, pictures } from "../model/data.js";
import { make } from "./dom.js";

const MARGIN = 0.08; // of the longer side
const SAMPLE_SIDE = 24;
const LIGHT_INK = 0.6; // art that is lighter than this on the whole is shown on a dark ground
const MOST_IMAGES = 400;

/** @typedef {{ source: string, covers: Box, clip?: Box }} Piece */

/** @type {Map<string, Promise<HTMLImageElement>>} */
const images = new Map();

/** @type {(source: string) => Promise<HTMLImageElement>} */
function imageOf(source) {
  if (images.size > MOST_IMAGES) images.clear();
  const image =
    images.get(source) ??
    new Promise((done) => {
      const element = make("img", { onload: () => done(element), onerror: () => done(element), src: source });
    });
  images.set(source, image);
  return image;
}

/** @type {(svg: string) => string} */
export const svgSource = (svg) => `data:image/svg+xml,${encodeURIComponent(svg)}`;

/** @type {(board: Board, box: Box) => Piece[]} */
const cropOf = (board, box) => (board.picture ? [{ source: board.picture, covers: board.box, clip: box }] : []);

/**
 * A bitmap is cut from the screen, since the page holds no pixel that the design hides.
 * @type {(layer: Layer) => Piece[]}
 */
function piecesOf(layer) {
  if (layer.sprite === undefined) return layer.unseen ? [] : cropOf(layer.board, layer.box);
  const [svg, margin] = data.sprites[layer.sprite];
  return [{ source: svgSource(svg), covers: grown(layer.box, margin) }];
}

/**
 * Choose the checkerboard on which a picture's ink stands out.
 * @type {(picture: CanvasImageSource) => "dark" | "light"}
 */
export function groundFor(picture) {
  const sample = make("canvas", { width: SAMPLE_SIDE, height: SAMPLE_SIDE });
  const context = /** @type {CanvasRenderingContext2D} */ (sample.getContext("2d", { willReadFrequently: true }));
  context.drawImage(picture, 0, 0, SAMPLE_SIDE, SAMPLE_SIDE);
  const pixels = context.getImageData(0, 0, SAMPLE_SIDE, SAMPLE_SIDE).data;
  let lightness = 0;
  for (let at = 0; at < pixels.length; at += 4) {
    const grey = (0.3 * pixels[at] + 0.59 * pixels[at + 1] + 0.11 * pixels[at + 2]) / 255;
    lightness += (grey - LIGHT_INK) * pixels[at + 3];
  }
  return lightness > 0 ? "dark" : "light";
}

/**
 * Draw `shown` of a board from pieces. `key` names the picture, so that it is drawn once and never overtaken.
 * @type {(canvas: HTMLCanvasElement, key: string, shown: Box, pieces: () => Piece[]) => Promise<void>}
 */
async function drawPieces(canvas, key, shown, pieces) {
  if (canvas.dataset.key === key) return;
  canvas.dataset.key = key;
  const parts = pieces();
  const loaded = await Promise.all(parts.map((piece) => imageOf(piece.source)));
  if (canvas.dataset.key !== key) return;
  const context = /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d"));
  const scale = canvas.width / (shown[2] - shown[0]);
  /** @type {(box: Box) => Box} */
  const onCanvas = ([x0, y0, x1, y1]) => [
    (x0 - shown[0]) * scale,
    (y0 - shown[1]) * scale,
    (x1 - x0) * scale,
    (y1 - y0) * scale,
  ];
  context.clearRect(0, 0, canvas.width, canvas.height);
  context.imageSmoothingQuality = "high";
  for (const [at, { covers, clip }] of parts.entries()) {
    if (!loaded[at].naturalWidth) continue;
    context.save();
    context.beginPath();
    context.rect(...onCanvas(clip ?? shown));
    context.clip();
    context.drawImage(loaded[at], ...onCanvas(covers));
    context.restore();
  }
  canvas.dataset.ground = groundFor(canvas);
}

/** @type {(box: Box) => Box} */
const framed = (box) => squareAround(box, MARGIN * Math.max(box[2] - box[0], box[3] - box[1], 1));

/** @type {(canvas: HTMLCanvasElement, board: Board, box: Box, shown?: Box) => void} */
export function drawCrop(canvas, board, box, shown = framed(box)) {
  drawPieces(canvas, `${board.index} ${box} ${shown}`, shown, () => cropOf(board, box));
}

/** @type {(canvas: HTMLCanvasElement, layers: Layer[]) => void} */
export function drawLayers(canvas, layers) {
  const shown = framed(union(layers.map((layer) => layer.box)));
  drawPieces(canvas, layers.map((layer) => layer.key).join(), shown, () => layers.flatMap(piecesOf));
}

/** @type {(canvas: HTMLCanvasElement, asset: Asset, board: Board) => void} */
export function drawAsset(canvas, asset, board) {
  const { box } = asset.placements.find((place) => place.board_index === board.index) ?? asset.placements[0];
  const file = asset.files.findLast((name) => name in data.svgs || name in pictures.files);
  if (!file) {
    drawCrop(canvas, board, box);
    return;
  }
  drawPieces(canvas, file, framed(box), () => [
    { source: pictures.files[file] ?? svgSource(data.svgs[file]), covers: box },
  ]);
}

/**
 * Show an item as its exported file does, or else from its layers.
 * @type {(canvas: HTMLCanvasElement, item: Item) => void}
 */
export function drawItem(canvas, { assets, layers, board, box }) {
  const asset = assets.find(({ files }) => files.some((name) => name in data.svgs || name in pictures.files));
  if (asset) drawAsset(canvas, asset, board);
  else if (layers.length) drawLayers(canvas, layers);
  else drawCrop(canvas, board, box);
}
