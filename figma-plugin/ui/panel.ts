// The panel: choose a result, apply it, and click a component to select it.

import type { Line, Reply, Request } from "../src/messages";

const file = document.querySelector<HTMLInputElement>("#file")!;
const apply = document.querySelector<HTMLButtonElement>("#apply")!;
const summary = document.querySelector("#summary")!;
const list = document.querySelector("#lines")!;

const send = (request: Request) => parent.postMessage({ pluginMessage: request }, "*");

function itemOf(line: Line, index: number): HTMLElement {
  const [item, button, detail] = ["li", "button", "small"].map((tag) => document.createElement(tag));
  detail.textContent = [line.board, line.state === "listed" ? "" : line.state, line.note].filter(Boolean).join(" · ");
  button.append(line.name, detail);
  button.onclick = () => send({ type: "select", index });
  item.className = line.state;
  item.append(button);
  return item;
}

function show(lines: Line[]): void {
  const states = lines.map((line) => line.state);
  const counts = [...new Set(states)].map((state) => `${states.filter((one) => one === state).length} ${state}`);
  summary.textContent = counts.join(", ") || "This result lists no components.";
  list.replaceChildren(...lines.map(itemOf));
  apply.disabled = !lines.length;
}

file.onchange = async () => {
  show([]);
  if (file.files?.length) send({ type: "open", text: await file.files[0].text() });
};
apply.onclick = () => send({ type: "apply" });
onmessage = ({ data }: MessageEvent<{ pluginMessage?: Reply }>) => {
  if (data.pluginMessage?.type === "lines") show(data.pluginMessage.lines);
  if (data.pluginMessage?.type === "error") summary.textContent = data.pluginMessage.message;
};
