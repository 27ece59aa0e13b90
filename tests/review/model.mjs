// Runs the page's model without a browser: node model.mjs PAGE.html TASK SEED COUNT. It prints JSON.
import { readFileSync } from "node:fs";

const [path, task, seed, count] = process.argv.slice(2);
const blocks = new Map(
  [...readFileSync(path, "utf8").matchAll(/<script id="(\w+)"[^>]*>([^<]*)/g)].map((found) => found.slice(1)),
);
globalThis.document = { getElementById: (id) => ({ textContent: blocks.get(id) }) };
Object.defineProperty(globalThis, "localStorage", { value: undefined });

const model = (name) => import(`../../uilm/output/review/web/model/${name}.js`);
const { boards, leavesOf } = await model("design");
const { commit, current, travel } = await model("state");
const { LAYER_EDITS } = await model("edits");
const { isListed } = await model("items");
const { obstacleTo } = await model("obstacles");
const { correctedText } = await model("corrected");

let state = Number(seed) + 1;
function below(limit) {
  state = (state * 48271) % 2147483647;
  return state % limit;
}
const anyOf = (values) => values[below(values.length)];
const leaves = boards
  .map((board) => board.layers.filter((layer) => leavesOf(layer)[0] === layer))
  .filter((all) => all.length > 1);

/** Pick a few layers that are close in paint order, as a person mostly would. */
function somePicked(all, around = below(all.length)) {
  const near = all.slice(Math.max(around - 3, 0), around + 4).filter((layer) => layer.kind !== "text" || !below(8));
  return near.filter(() => below(2));
}

/** Make one random step. Some edits that the page would refuse are made all the same, for the writer to refuse. */
function randomStep() {
  const item = anyOf(current.items.filter(({ now }) => isListed(now))) ?? null;
  const action = anyOf(["accepted", "rejected", "rename", "undo", "redo", "group", "group", "add", "add", "remove"]);
  if (action === "undo" || action === "redo") travel(action === "redo" ? 1 : -1);
  else if (action in LAYER_EDITS) {
    const all = leaves.find((own) => own[0].board === item?.board) ?? anyOf(leaves);
    const plans = Array.from({ length: 12 }, () =>
      somePicked(all, item && action !== "group" ? all.indexOf(item.layers[0]) : undefined),
    )
      .filter((picked) => picked.length)
      .map((picked) => LAYER_EDITS[action](action === "group" ? null : item, picked));
    const isForced = !below(10);
    const plan = plans.find(({ refusal, changes, made }) => !refusal || (isForced && changes.has(made)));
    if (plan) commit(action, plan.made, plan.changes);
  } else if (item) {
    const change = action === "rename" ? { name: `name ${below(99)}`, named: true } : { state: action };
    commit(action, item.key, new Map([[item.key, { ...item.now, ...change }]]));
  }
}

const turns = Array.from({ length: leaves.length && Number(count) });
const pathsOf = (layers) => layers.map((layer) => layer.path);
const TASKS = {
  edit() {
    for (const _ of turns) randomStep();
    const groups = current.items.filter(({ now }) => isListed(now));
    return {
      saved: correctedText(),
      groups: groups.map(({ layers, now }) => [pathsOf(layers), now.named && now.name]),
    };
  },
  judge() {
    const sets = turns.map(() => somePicked(anyOf(leaves))).filter((layers) => layers.length > 1);
    return sets.map((layers) => [pathsOf(layers), obstacleTo(layers)?.message ?? null]);
  },
};
console.log(JSON.stringify(TASKS[task]()));
