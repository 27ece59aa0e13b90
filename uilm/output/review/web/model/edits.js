// Edits, worked out as changes to the decisions. Nothing here makes them.

import { contains, union } from "./boxes.js";
import { backToFront } from "./design.js";
import { GONE, GRAPHIC, isListed, itemsByKey, keyOfBox, keyOfLayers, placeInCopy } from "./items.js";
import { obstacleTo } from "./obstacles.js";
import { current } from "./state.js";

const LARGEST_ICON = 64;
const FEWEST_LAYERS = 2;

/** @type {Record<string, string[] | undefined>} A box that is drawn around pieces of these kinds joins them. */
const TAKES_IN = { graphic: [GRAPHIC, "picture"], picture: ["picture"], text: ["text"] };

/** @type {(item: Item) => Decision} */
const superseded = (item) => (item.stored === GONE ? GONE : { ...item.now, state: "replaced" });

/**
 * Return the decision for what an edit makes. It keeps the name and the place in the list of what it was made `from`.
 * @type {(key: string, name: string, from: Item | null) => Decision}
 */
function product(key, name, from) {
  const stored = itemsByKey.get(key)?.stored ?? GONE;
  const edited = stored === GONE || stored.state === "declined" || stored.edited;
  return { name, ...from?.now, state: "accepted", edited };
}

/** @type {(layers: Layer[]) => string} */
function defaultName(layers) {
  const [x0, y0, x1, y1] = union(layers.map((layer) => layer.box));
  return Math.max(x1 - x0, y1 - y0) <= LARGEST_ICON ? "icon" : "art";
}

/**
 * Plan a component of just `layers`, in place of `target`. Other components give up those layers and keep their rest.
 * A target that is left with one layer is rejected.
 * @type {(target: Item | null, layers: Layer[]) => Plan}
 */
function planGroup(target, layers) {
  const members = backToFront(layers);
  /** @type {Plan} */
  const plan = { changes: new Map(), made: keyOfLayers(members) };
  if (members.length < FEWEST_LAYERS) {
    if (target) return { made: target.key, changes: new Map([[target.key, { ...target.now, state: "rejected" }]]) };
    return { ...plan, refusal: obstacleTo(members) ?? { message: "A component needs two layers or more." } };
  }
  plan.refusal = obstacleTo(members);
  const taken = new Set(members);
  const givers = new Set(members.flatMap((layer) => current.owners.get(layer) ?? []));
  if (target) plan.changes.set(target.key, superseded(target));
  for (const giver of givers) {
    if (giver === target) continue;
    if (giver.key === plan.made) return { ...plan, refusal: { message: "These layers are a component already." } };
    plan.changes.set(giver.key, superseded(giver));
    const rest = giver.layers.filter((layer) => !taken.has(layer));
    if (rest.length < FEWEST_LAYERS) continue;
    plan.changes.set(keyOfLayers(rest), product(keyOfLayers(rest), giver.now.name, giver));
    const obstacle = obstacleTo(rest);
    plan.refusal ??= obstacle && { ...obstacle, message: `For the rest of "${giver.now.name}": ${obstacle.message}` };
  }
  plan.changes.set(plan.made, product(plan.made, defaultName(members), target));
  return plan;
}

/** @typedef {(item: Item | null, picked: Layer[]) => Plan} LayerEdit */

/** @type {Record<"group" | "add" | "remove", LayerEdit>} */
export const LAYER_EDITS = {
  group: (_, picked) => planGroup(null, picked),
  add: (item, picked) => planGroup(item, [...(item?.layers ?? []), ...picked]),
  remove: (item, picked) => planGroup(item, item?.layers.filter((layer) => !picked.includes(layer)) ?? []),
};

/**
 * Extend a plan to each copy that has the picked layers' twins and can take the same edit, and count those.
 * @type {(plan: Plan, edit: LayerEdit, item: Item, picked: Layer[], copies: Item[]) => number}
 */
export function repeatOnCopies(plan, edit, item, picked, copies) {
  let repeats = 0;
  for (const copy of copies) {
    if (copy === item || copy.now.state === "rejected") continue;
    const places = new Map(copy.board.layers.map((layer) => [placeInCopy(layer, copy.box), layer]));
    const twins = new Set(picked.flatMap((layer) => places.get(placeInCopy(layer, item.box)) ?? []));
    if (twins.size < picked.length) continue;
    const { changes, refusal } = edit(copy, [...twins]);
    if (refusal || [...changes.keys()].some((key) => plan.changes.has(key))) continue;
    for (const [key, decision] of changes) plan.changes.set(key, decision);
    repeats++;
  }
  return repeats;
}

/**
 * Plan a box on a screenshot, in place of `target`.
 * @type {(target: Item | null, element: string, box: Box) => Plan}
 */
export function planBox(target, element, box) {
  const made = keyOfBox(element, box);
  const enclosed = current.items.filter(
    (item) => TAKES_IN[element]?.includes(item.element) && isListed(item.now) && contains(box, item.box),
  );
  /** @type {Changes} */
  const changes = new Map([...enclosed, ...(target ? [target] : [])].map((item) => [item.key, superseded(item)]));
  const keepsName = target?.element === element || target?.now.named;
  return { made, changes: changes.set(made, product(made, element, keepsName ? target : null)) };
}
