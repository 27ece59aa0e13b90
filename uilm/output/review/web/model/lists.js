// What the lists on the left hold.

import { grouped } from "./collections.js";
import { data, editsBoxes, result } from "./data.js";
import { boards, screens } from "./design.js";
import { GRAPHIC } from "./items.js";
import { current } from "./state.js";

/** @typedef {{ text: string, onlyNew: boolean }} Filter */

/** @type {(filter: Filter, ...texts: string[]) => boolean} */
const matches = (filter, ...texts) => texts.some((text) => text.toLowerCase().includes(filter.text));

/**
 * Return the spot by which an item meets the filter, so that a screen's name leads to the copy on that screen.
 * @type {(item: Item, filter: Filter) => Spot | undefined}
 */
function spotMeeting(item, filter) {
  if (filter.onlyNew && !current.fresh.has(item)) return undefined;
  if (!filter.text) return item.spots[0];
  const isNamed = matches(filter, item.now.name, item.element, ...item.assets.flatMap((asset) => asset.files));
  return item.spots.find((spot) => matches(filter, spot.board.name)) ?? (isNamed ? item.spots[0] : undefined);
}

/**
 * Gather copies, with the lowest score first. Among equals, the one that occurs most matters most.
 * @type {(belongs: (item: Item) => boolean) => (filter: Filter) => Subject[]}
 */
const graphicsWhere = (belongs) => (filter) => {
  const spots = current.items.filter(belongs).flatMap((item) => spotMeeting(item, filter) ?? []);
  const looks = [...grouped(spots, (spot) => spot.item.look)].map(([key, spots]) => {
    const score = spots.reduce((least, { item }) => Math.min(least, item.now.score ?? 1), 1);
    return { key, title: spots[0].item.now.name, spots, score };
  });
  const kind = (/** @type {Subject} */ { spots }) => data.elementKinds.indexOf(spots[0].item.element);
  return looks.sort((a, b) => kind(a) - kind(b) || a.score - b.score || b.spots.length - a.spots.length);
};

/** @type {(filter: Filter) => Subject[]} */
const screenSubjects = (filter) =>
  screens
    .filter((board) => matches(filter, board.name, board.page))
    .map((board) => ({ key: `screen ${board.index}`, title: board.name, spots: [], board }));

/** @type {(filter: Filter) => Subject[]} */
const assetSubjects = (filter) =>
  result.assets.flatMap((asset) => {
    const places = asset.placements.map((place) => boards[place.board_index]);
    const board = places.find(({ name }) => matches(filter, name)) ?? (matches(filter, ...asset.files) && places[0]);
    return board ? [{ key: `asset ${asset.name}`, title: asset.name, spots: [], board, asset }] : [];
  });

/** Return the notes. Warnings that differ only in their layer are one, since a missing font can cause hundreds. */
export function notes() {
  const unfit = [
    ...(result.unfit ?? []).map(
      (entry) => `The decision on "${entry.name}" no longer fits. ${entry.obstacle?.message ?? ""}`,
    ),
    ...current.unfit.map(
      ([, { name }]) =>
        `The decision on "${name}" no longer fits. ${editsBoxes ? "Nothing like it is in its place now" : "Some of its layers are gone"}.`,
    ),
  ];
  const warnings = new Set([...result.warnings, ...data.notes]);
  const alike = grouped(warnings, (message) => message.replace(/^Layer ".*?" (?=[a-z])/s, ""));
  return { unfit, all: [...unfit.map((note) => [note]), ...alike.values()] };
}

/** @typedef {{ title: string, empty: string, subjects: (filter: Filter) => Subject[] }} List */

/** @type {Record<string, List>} */
export const LISTS = {
  components: {
    title: editsBoxes ? "Graphics" : "Components",
    empty: editsBoxes ? "No graphic was found. Drag on the screen to add one." : "Nothing was found to merge.",
    subjects: graphicsWhere((item) => item.element === GRAPHIC && item.now.state !== "declined"),
  },
  others: {
    title: editsBoxes ? "Other boxes" : "Declined",
    empty: editsBoxes ? "Nothing else was found." : "No merge was declined.",
    subjects: graphicsWhere((item) => item.element !== GRAPHIC || item.now.state === "declined"),
  },
  ...(editsBoxes
    ? {}
    : { screens: { title: "Screens", empty: "There is nothing to show.", subjects: screenSubjects } }),
  assets: { title: "Assets", empty: "No assets were exported.", subjects: assetSubjects },
};

/** @type {(item: Item) => List} */
export const listOfItem = (item) =>
  item.element === GRAPHIC && item.now.state !== "declined" ? LISTS.components : LISTS.others;

/** @type {(spots: Spot[]) => Spot | undefined} */
export const firstOpen = (spots) => spots.find(({ item }) => item.now.state === "open");

/** @type {Filter} */
export const NO_FILTER = { text: "", onlyNew: false };
