// What the mouse and the keys do.

let chosen = null; // a spot

const tabOf = (item) => (item.state === "declined" ? TABS.declined : TABS.components);
const currentRow = () => (list.tab === TABS.screens ? stage.board : chosen?.item.graphic);

function choose(spot, board = spot.board) {
  chosen = spot;
  showScreen(board);
  const listsItems = list.tab === TABS.components || list.tab === TABS.declined;
  if (spot && listsItems && list.tab !== tabOf(spot.item)) showList(tabOf(spot.item));
  refresh();
  reveal(spot);
}

function chooseRow(subject) {
  if (subject.copies) choose((firstOpen(subject) ?? subject.copies[0]).home);
  else choose(null, subject);
}

function openTab(tab) {
  showList(tab);
  if (list.shown[0]?.copies && !list.shown.includes(currentRow())) chooseRow(list.shown[0]);
  else markRow(currentRow());
}

function refresh() {
  if (chosen) updateRow(chosen.item.graphic);
  markRow(currentRow());
  updateStage(chosen);
  showDetails(chosen);
  const done = graphics.filter((graphic) => !firstOpen(graphic)).length;
  byId("reviewed").textContent = `${done} of ${graphics.length} reviewed`;
  Object.assign(byId("progress"), { max: graphics.length || 1, value: done });
  byId("undo").disabled = !steps.length;
}

/** Return the neighbour of `current`, or the first of `all` if `current` is not among them. */
const neighbour = (all, current, step) => all[all.includes(current) ? clamp(all.indexOf(current) + step, 0, all.length - 1) : 0];

function stepRow(step) {
  if (list.tab === TABS.warnings) byId("list").scrollBy(0, 60 * step);
  else if (list.shown.length) chooseRow(neighbour(list.shown, currentRow(), step));
}

function stepAcross(step) {
  if (list.tab === TABS.screens && stage.board?.spots.length) choose(neighbour(stage.board.spots, chosen, step));
  else if (chosen) choose(neighbour(chosen.item.graphic.copies, chosen.item, step).home);
}

const stepScreen = (step) => stage.board && choose(null, neighbour(screens, stage.board, step));
const canDecide = () => chosen && chosen.item.state !== "declined";

/** Change the chosen item or all its copies, and return words for what was changed. */
function edit(changes) {
  const targets = byId("all-copies").checked ? chosen.item.graphic.copies : [chosen.item];
  const what = targets.length > 1 ? `${targets.length} copies of ${chosen.item.name}` : chosen.item.name;
  change(chosen, targets, changes);
  remember();
  refresh();
  return what;
}

function decide(state) {
  if (!canDecide()) return;
  const what = edit({ state });
  const isDone = !graphics.some(firstOpen);
  announce(`${state === "accepted" ? "Accepted" : "Rejected"} ${what}.${isDone ? " All are reviewed: save the result." : ""}`);
  const next = nextOpen();
  if (next) choose(next);
}

/** Find what to look at next: down the list, or on the same screen for someone who goes screen by screen. */
function nextOpen() {
  if (list.tab !== TABS.components) return stage.board.spots.find(({ item }) => item.state === "open");
  const at = Math.max(list.shown.indexOf(chosen.item.graphic), 0);
  const graphic = [...list.shown.slice(at), ...list.shown.slice(0, at)].find(firstOpen);
  return graphic && firstOpen(graphic).home;
}

function startRenaming() {
  if (!canDecide()) return;
  byId("name").focus();
  byId("name").select();
}

function finishRenaming() {
  const name = byId("name").value.trim();
  if (!canDecide()) return;
  if (name && name !== chosen.item.name) announce(`Renamed ${edit({ name })} to ${name}.`);
  else byId("name").value = chosen.item.name;
}

function undo() {
  if (!steps.length) return;
  choose(undoStep());
  for (const subject of list.shown) updateRow(subject);
  remember();
  announce("Undone.");
}

function saveAll() {
  finishRenaming();
  save();
}

const KEYS = {
  arrowdown: () => stepRow(1),
  arrowup: () => stepRow(-1),
  j: () => stepRow(1),
  k: () => stepRow(-1),
  home: () => stepRow(-list.shown.length),
  end: () => stepRow(list.shown.length),
  arrowright: () => stepAcross(1),
  arrowleft: () => stepAcross(-1),
  a: () => decide("accepted"),
  r: () => decide("rejected"),
  n: startRenaming,
  f2: startRenaming,
  c: () => byId("scope").checkVisibility() && byId("all-copies").click(),
  u: undo,
  s: saveAll,
  "]": () => stepScreen(1),
  "[": () => stepScreen(-1),
  "+": () => zoom(1.5, chosen),
  "=": () => zoom(1.5, chosen),
  "-": () => zoom(1 / 1.5, chosen),
  0: () => stage.board && fitScreen(),
  "/": () => byId("filter").focus(),
  "?": () => byId("keys").showModal(),
};

function actionFor(event) {
  const key = event.key.toLowerCase();
  const isTyping = event.target.matches("#name, #filter");
  if (event.isComposing || document.querySelector("dialog[open]")) return null;
  // Some keyboards need Alt or AltGr, which also sets Ctrl, for brackets.
  if (event.altKey) return !isTyping && "[]".includes(key) ? KEYS[key] : null;
  if (event.ctrlKey || event.metaKey) return key === "s" ? saveAll : key === "z" && !isTyping ? undo : null;
  if (isTyping) return key === "enter" || key === "escape" ? () => leaveField(event.target, key === "escape") : null;
  if (event.repeat && (key === "a" || key === "r")) return null;
  return event.target === byId("viewport") && event.target.matches(":focus-visible") && key.startsWith("arrow") ? null : KEYS[key];
}

function leaveField(field, isCancelled) {
  if (field.id === "name" && isCancelled) field.value = chosen.item.name;
  if (field.id === "filter") {
    if (isCancelled) field.value = "";
    openTab(list.tab);
  }
  byId("list").focus();
}

const CLICKS = {
  accept: KEYS.a,
  reject: KEYS.r,
  undo,
  save: saveAll,
  help: KEYS["?"],
  "previous-screen": KEYS["["],
  "next-screen": KEYS["]"],
  "zoom-in": KEYS["+"],
  "zoom-out": KEYS["-"],
  "zoom-fit": KEYS[0],
};

function summary() {
  const sum = (key) => result.boards.reduce((total, board) => total + board[key], 0).toLocaleString("en");
  const unit = result.source.kind === "screenshot" ? "fragments" : "layers";
  const count = items.filter((item) => item.state !== "declined").length;
  const distinct = count > graphics.length ? `, ${graphics.length.toLocaleString("en")} distinct` : "";
  return `${sum("layers_before")} ${unit} → ${sum("layers_after")} · ${counted(count, "component")}${distinct} · ${result.method} method`;
}

function start() {
  document.title = `${result.source.name} · uilm review`;
  byId("source").textContent = result.source.name;
  byId("summary").textContent = summary();
  byId("tally").hidden = !graphics.length;
  byId("toolbar").hidden = byId("viewport").hidden = !screens.length;
  byId("previous-screen").hidden = byId("next-screen").hidden = screens.length < 2;

  for (const [id, action] of Object.entries(CLICKS)) byId(id).onclick = action;
  byId("name").onblur = finishRenaming;
  byId("filter").oninput = () => {
    showList(list.tab);
    markRow(currentRow());
  };
  addEventListener("keydown", (event) => {
    const action = actionFor(event);
    if (!action) return;
    event.preventDefault();
    action();
  });
  addEventListener("resize", () => stage.board && stage.isFitted && fitScreen());
  addEventListener("beforeunload", (event) => hasUnsaved() && event.preventDefault());

  if (recall()) announce("Your earlier decisions are restored. Undo drops them.");
  makeTabs();
  showList([TABS.components, TABS.declined].find((tab) => tab.subjects.length) ?? TABS.screens);
  if (list.shown.length) chooseRow(graphics.find(firstOpen) ?? list.shown[0]);
  else refresh();
  byId("list").focus({ preventScroll: true });
}

start();
