// What the page was given.

/** @type {(id: string) => string} */
const blockText = (id) => document.getElementById(id)?.textContent ?? "";

/** @type {(base64: string) => Uint8Array<ArrayBuffer>} */
export function bytesOf(base64) {
  const text = atob(base64);
  const bytes = new Uint8Array(text.length);
  for (let at = 0; at < text.length; at++) bytes[at] = text.charCodeAt(at);
  return bytes;
}

const packed = /** @type {ReadableStream} */ (new Response(bytesOf(blockText("data"))).body);

/** @type {PageData} */
export const data = await new Response(packed.pipeThrough(new DecompressionStream("gzip"))).json();

/** @type {Pictures} */
export const pictures = JSON.parse(blockText("pictures"));

/** @type {Result} */
export const result = JSON.parse(data.result);

/** @type {(stored: Result) => string} */
export const revisionOf = (stored) => stored.source.sha256.slice(0, 8);

/** A bare screenshot has no layers to regroup, so its boxes are edited instead. */
export const editsBoxes = result.source.kind === "screenshot";
