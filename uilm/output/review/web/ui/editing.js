// Making edits, and the bar that offers those that the picked layers allow.

import { area, clamp } from "../model/boxes.js";
import { editsBoxes } from "../model/data.js";
import { backToFront, layerName } from "../model/design.js";
import { LAYER_EDITS, planBox, repeatOnCopies } from "../model/edits.js";
import { itemsByKey } from "../model/items.js";
import { catchUp, commit, current } from "../model/state.js";
import { counted } from "../model/words.js";
import { targets } from "./deciding.js";
import { announce, byId, control, showText } from "./dom.js";
import { choose, update, view } from "./view.js";

/** @typedef {keyof typeof LAYER_EDITS} EditName */

/** @type {(label: string, plan: Plan) => void} */
function carryOut(label, plan) {
  commit(label, view.spot?.item.key ?? plan.made, plan.changes);
  announce(`${label}.`);
  choose(/** @type {Item} */ (itemsByKey.get(plan.made)).spots[0]);
}

/** Return the edits that make sense for the picked layers: what each button says, and what the step is called. */
function offers() {
  const picked = backToFront(view.picked);
  const item = view.spot?.item.board === view.board ? view.spot?.item : undefined;
  const own = new Set(item?.layers);
  const inside = picked.filter((layer) => own.has(layer)).length;
  const other = current.owners.get(picked[0]);
  const isJoin = other && other !== item && other.layers.every((layer) => view.picked.has(layer));
  const what = picked.length === 1 ? layerName(picked[0]) : counted(picked.length, "layer");
  const name = item?.now.name;
  /** @type {Partial<Record<EditName, [button: string, step: string]>>} */
  const edits = {};
  if (item && inside < picked.length) {
    edits.add = isJoin ? ["Join", `Joined ${other.now.name} to ${name}`] : ["Add", `Added ${what} to ${name}`];
  }
  if (inside) edits.remove = ["Take out", `Took ${what} out of ${name}`];
  if (inside && inside === picked.length) edits.group = ["Split off", `Split ${what} off ${name}`];
  else if (picked.length) edits.group = ["New component", `Made a component of ${what}`];
  return { item: item ?? null, picked, what, edits };
}

/** @type {(name: EditName) => void} */
export function editLayers(name) {
  catchUp();
  const { item, picked, edits } = offers();
  const step = edits[name]?.[1];
  if (!step) return;
  const plan = LAYER_EDITS[name](item, picked);
  if (plan.refusal) {
    update({ refusal: { ...plan.refusal, message: `Nothing was changed. ${plan.refusal.message}` } });
    return;
  }
  const touchesItem = item && plan.changes.has(item.key);
  const repeats = touchesItem ? repeatOnCopies(plan, LAYER_EDITS[name], item, picked, targets()) : 0;
  carryOut(repeats ? `${step}, and likewise in ${counted(repeats, "other copy", "other copies")}` : step, plan);
}

/**
 * Put a box on the screenshot, in place of `target`.
 * @type {(target: Item | null, element: string, box: Box) => void}
 */
export function editBox(target, element, box) {
  catchUp();
  const size = view.board?.size ?? [0, 0];
  const whole = /** @type {Box} */ (box.map((edge, at) => clamp(Math.round(edge), 0, size[at % 2])));
  if (!(area(whole) > 0)) {
    update({ refusal: { message: "Nothing was changed. A box needs a width and a height on the screenshot." } });
    return;
  }
  const plan = planBox(target, element, whole);
  if (plan.made === target?.key) update();
  else carryOut(target ? `Changed the box of ${target.now.name}` : `Added a box for a ${element}`, plan);
}

export function drawEditBar() {
  const { item, picked, what, edits } = offers();
  const names = /** @type {EditName[]} */ (Object.keys(LAYER_EDITS));
  const refusals = new Map(names.map((name) => [name, edits[name] && LAYER_EDITS[name](item, picked).refusal]));
  for (const name of names) {
    Object.assign(control(name), {
      hidden: !edits[name],
      title: refusals.get(name)?.message ?? edits[name]?.[1] ?? "",
    });
    control(name).classList.toggle("refused", Boolean(refusals.get(name)));
    showText(`${name}-text`, edits[name]?.[0]);
  }
  const hint = editsBoxes
    ? "Drag to add a box; with Shift, also inside the chosen one."
    : "Click or drag to pick layers; Shift adds more.";
  byId("picked").textContent = picked.length ? `Picked: ${what}` : hint;

  // The likeliest edit is judged before it is asked for.
  const likeliest = edits.add ? "add" : edits.remove ? "remove" : "group";
  const foreseen = picked.length > 1 || likeliest !== "group" ? refusals.get(likeliest) : undefined;
  view.refusal ??= foreseen
    ? { ...foreseen, message: `${edits[likeliest]?.[0]}: not possible. ${foreseen.message}` }
    : null;
  showText("refusal", view.refusal?.message);
}
