// Runs the plugin that is built in $UILM_PLUGIN_BUILD on the stand-in.
// Reads {tree, requests} on stdin, and prints the state after each request.
import { text } from "node:stream/consumers";
import { readFileSync } from "node:fs";
import { runInNewContext } from "node:vm";
import { standIn } from "./stand-in.js";

const built = (name) => readFileSync(`${process.env.UILM_PLUGIN_BUILD}/${name}`, "utf8");
const { tree, requests } = JSON.parse(await text(process.stdin));
const { figma, send, state } = standIn(tree);
runInNewContext(built("main.js"), { figma, __html__: built("panel.html") });
const states = [];
for (const request of requests) {
  await send(request);
  states.push(state());
}
console.log(JSON.stringify(states));
