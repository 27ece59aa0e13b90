// Handing files and text to the user.

import { bytesOf, data, pictures } from "../model/data.js";
import { announce, line, make } from "./dom.js";

/**
 * Ask the browser to download a file. A page never learns whether it did.
 * @type {(name: string, content: BlobPart) => void}
 */
export function download(name, content) {
  const href = URL.createObjectURL(new Blob([content], { type: "application/octet-stream" }));
  make("a", { href, download: name }).click();
}

/** @type {(text: string, what: string) => Promise<void>} */
export async function copyText(text, what) {
  try {
    await navigator.clipboard.writeText(text);
    announce(`Copied ${what}.`);
  } catch {
    announce(`The browser would not let the page copy ${what}.`);
  }
}

/**
 * Offer an asset's file. `name` is one given since the export, which the download takes at once.
 * @type {(asset: Asset, file: string, name: string | false) => HTMLElement}
 */
export function fileRow(asset, file, name) {
  const [svg, bitmap] = [data.svgs[file], pictures.files[file]];
  const own = file.replace(/.*\//, "");
  const offered = name ? name + own.slice(asset.name.length) : own;
  const row = make("li", {}, line(offered));
  if (svg) row.append(make("button", { onclick: () => copyText(svg, "the SVG") }, "Copy SVG"));
  if (svg || bitmap) {
    row.append(make("button", { onclick: () => download(offered, svg ?? bytesOf(bitmap.split(",")[1])) }, "Download"));
  } else {
    // The file may hold pixels that the design hides, or be too large, so the page only points at it.
    const href = [data.assetFolder, ...file.split("/")].map(encodeURIComponent).join("/");
    row.append(make("a", { href, target: "_blank", download: offered, title: `In ${data.assetFolder}` }, "Open file"));
  }
  return row;
}
