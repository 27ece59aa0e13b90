// The page starts here. `page.py` puts this module and all that it imports into one script.

import { data, editsBoxes, result } from "./model/data.js";
import { screens } from "./model/design.js";
import { review } from "./model/history.js";
import { firstOpen, LISTS, NO_FILTER } from "./model/lists.js";
import { catchUp } from "./model/state.js";
import { counted } from "./model/words.js";
import "./ui/commands.js";
import { drawDetails } from "./ui/details.js";
import { announce, byId, make } from "./ui/dom.js";
import { drawEditBar } from "./ui/editing.js";
import { chooseSubject, drawLists, subjectRows } from "./ui/lists.js";
import { drawStage } from "./ui/stage.js";
import { drawTree } from "./ui/tree.js";
import { panels, update, view } from "./ui/view.js";

document.title = `${result.source.name} · uilm review`;
document.body.classList.toggle("boxes", editsBoxes);
byId("source").textContent = result.source.name;
byId("previous-screen").hidden = byId("next-screen").hidden = screens.length < 2;
byId("for-figma").hidden = result.source.kind !== "figma";
byId("box-tools").hidden = !editsBoxes;
for (const id of ["element", "new-element"])
  byId(id).append(...data.elementKinds.map((kind) => make("option", {}, kind)));

panels.push(drawEditBar, drawLists, drawTree, drawStage, drawDetails);
for (const event of ["storage", "focus"]) addEventListener(event, () => catchUp() && update());

document.body.classList.remove("loading");
update({ list: Object.values(LISTS).find((list) => list.subjects(NO_FILTER).length) ?? LISTS.screens });
chooseSubject(view.subjects.find(({ spots }) => firstOpen(spots)) ?? view.subjects[0]);
subjectRows.focus();
const restored = Object.values(review.decided).filter(({ state }) => state !== "replaced").length;
if (restored) announce(`Restored ${counted(restored, "earlier decision")}.`);
