// What the keys and the buttons do.

import { grown, union } from "../model/boxes.js";
import { neighbour } from "../model/collections.js";
import { editsBoxes } from "../model/data.js";
import { screens } from "../model/design.js";
import { LISTS } from "../model/lists.js";
import { current } from "../model/state.js";
import { decide, dropTypedName, finishName, forgetUnfit, nameTyped, startName, undoOrRedo } from "./deciding.js";
import { BOX_FIELDS } from "./details.js";
import { byId, control, dialog } from "./dom.js";
import { editBox, editLayers } from "./editing.js";
import { openList, stepSubject, subjectRows } from "./lists.js";
import { cancelDrag } from "./pointer.js";
import { save } from "./saving.js";
import { layerRows } from "./tree.js";
import { choose, chooseBoard, copiesOfChosen, pick, update, view } from "./view.js";
import { boardPoint, fitScreen, reveal, viewportCentre, ZOOM_STEP, zoom, zoomBy } from "./zoom.js";

const NEW_BOX_PIXELS = 24; // half its side

/** @type {(step: number) => void} */
function stepAcross(step) {
  const onScreen = view.list === LISTS.screens && view.board;
  const spots = onScreen ? (current.spots.get(onScreen) ?? []) : copiesOfChosen();
  const from = spots.find((spot) => (onScreen ? spot === view.spot : spot.item === view.spot?.item));
  const next = neighbour(spots, from, step);
  if (next) choose(next);
}

function addBox() {
  const centre = boardPoint(viewportCentre());
  editBox(null, control("new-element").value, grown([...centre, ...centre], NEW_BOX_PIXELS / zoom.scale));
  control(BOX_FIELDS[0]).focus();
}

function zoomToChosen() {
  const boxes = [...view.picked, ...(view.spot ? [view.spot] : [])].map(({ box }) => box);
  if (boxes.length) reveal(union(boxes), true);
}

function dropChoice() {
  cancelDrag();
  if (view.picked.size) pick([]);
  else chooseBoard(view.board);
}

/** @type {[button: string | null, keys: string, action: () => unknown][]} */
const COMMANDS = [
  [null, "arrowdown j", () => stepSubject(1)],
  [null, "arrowup k", () => stepSubject(-1)],
  [null, "home", () => stepSubject(-Infinity)],
  [null, "end", () => stepSubject(Infinity)],
  [null, "arrowright", () => stepAcross(1)],
  [null, "arrowleft", () => stepAcross(-1)],
  [null, "n f2", startName],
  [null, "c", () => byId("scope").offsetParent && byId("all-copies").click()],
  [null, "l", () => (byId("tree").contains(document.activeElement) ? subjectRows : layerRows).focus()],
  [null, "/", () => byId("filter").focus()],
  [null, "escape", dropChoice],
  [null, "f", zoomToChosen],
  ["accept", "a", () => decide("accepted")],
  ["reject", "r", () => decide("rejected")],
  ["add", "e", () => editLayers("add")],
  ["remove", "x", () => editLayers("remove")],
  [editsBoxes ? "add-box" : "group", "g", editsBoxes ? addBox : () => editLayers("group")],
  ["undo", "u ctrl+z", () => undoOrRedo(-1)],
  ["redo", "y ctrl+y ctrl+shift+z", () => undoOrRedo(1)],
  ["save", "s ctrl+s", save],
  ["load", "o", () => byId("file").click()],
  ["next-screen", "]", () => chooseBoard(neighbour(screens, view.board, 1))],
  ["previous-screen", "[", () => chooseBoard(neighbour(screens, view.board, -1))],
  ["zoom-in", "+ =", () => zoomBy(ZOOM_STEP)],
  ["zoom-out", "-", () => zoomBy(1 / ZOOM_STEP)],
  ["zoom-fit", "0", fitScreen],
  ["ground", "b", () => document.body.classList.toggle("other-ground")],
  ["help", "?", () => dialog("keys").showModal()],
];

/** These go on to the next item, so a double click or a held key would decide one that nobody has seen. */
const ONCE = ["accept", "reject"];

/** @type {(field: HTMLInputElement, isCancelled: boolean) => void} */
function leaveField(field, isCancelled) {
  if (field.id === "name" && isCancelled) dropTypedName();
  if (field.id === "filter" && isCancelled) field.value = "";
  field.blur();
  if (field.id === "filter") applyFilter();
  else update();
  subjectRows.focus();
}

/** @type {(event: KeyboardEvent) => (() => unknown) | undefined} */
function actionFor(event) {
  const target = /** @type {HTMLInputElement} */ (event.target);
  const key = event.key.toLowerCase();
  if (event.isComposing || document.querySelector("dialog[open]")) return undefined;
  // Some keyboards need Alt or AltGr, which also sets Ctrl, for brackets.
  if (event.altKey && !"[]".includes(key)) return undefined;
  const withCtrl = !event.altKey && (event.ctrlKey || event.metaKey);
  const chord = withCtrl ? `ctrl+${event.shiftKey ? "shift+" : ""}${key}` : key;
  if (target.matches("input:not([type=checkbox]), select") && chord !== "ctrl+s") {
    const leaves = target.matches("input") && (key === "enter" || key === "escape");
    return leaves ? () => leaveField(target, key === "escape") : undefined;
  }
  if (target.matches("#viewport:focus-visible") && key.startsWith("arrow")) return undefined;
  const [button, , action] = COMMANDS.find(([, keys]) => keys.split(" ").includes(chord)) ?? [];
  return event.repeat && ONCE.includes(button ?? "") ? undefined : action;
}

function applyFilter() {
  view.filter = { text: control("filter").value.trim().toLowerCase(), onlyNew: control("only-new").checked };
  openList(view.list);
}

function boxTyped() {
  const [x, y, width, height] = BOX_FIELDS.map((id) => control(id).valueAsNumber);
  if (view.spot) editBox(view.spot.item, control("element").value, [x, y, x + width, y + height]);
}

for (const [button, , action] of COMMANDS) {
  if (button) byId(button).onclick = (event) => (event.detail > 1 && ONCE.includes(button)) || void action();
}
for (const id of ["element", ...BOX_FIELDS]) byId(id).onchange = boxTyped;
Object.assign(byId("name"), { oninput: nameTyped, onblur: finishName });
byId("filter").oninput = byId("only-new").onchange = applyFilter;
byId("forget").onclick = forgetUnfit;
byId("unfit").onclick = () => openList(null);
addEventListener("keydown", (event) => {
  const action = actionFor(event);
  if (!action) return;
  event.preventDefault();
  action();
});
