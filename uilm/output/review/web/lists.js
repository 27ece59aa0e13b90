// The four lists on the left. A row is made once, when its list is first opened.

/** Gather the warnings that differ only in their layer, since one missing font can cause hundreds. */
function gathered(messages) {
  const alike = new Map();
  for (const message of new Set(messages)) {
    const problem = message.replace(/^Layer ".*?" (?=[a-z])/s, "");
    if (!alike.has(problem)) alike.set(problem, []);
    alike.get(problem).push(message);
  }
  return [...alike.values()];
}

const TABS = {
  components: {
    title: "Components",
    subjects: graphics,
    hint: "Doubtful ones first. What you do not reject stays.",
    empty: "Nothing was found to merge.",
  },
  declined: {
    title: "Declined",
    subjects: declinedGraphics,
    hint: "Left as they are, since merging would change the design.",
    empty: "No merge was declined.",
  },
  screens: {
    title: "Screens",
    subjects: screens,
    hint: screens.length < boards.length ? "Symbols without components are left out." : "In the order of the file.",
    empty: "There is nothing to show.",
  },
  warnings: {
    title: "Warnings",
    subjects: gathered([...result.warnings, ...data.notes]),
    hint: "What could not be read or drawn as designed.",
    empty: "There are no warnings.",
  },
};

const list = { tab: null, shown: [], rows: new Map(), marked: null };

function makeTabs() {
  const tabs = Object.values(TABS);
  for (const [at, tab] of tabs.entries()) {
    const count = make("b", {}, tab.subjects.length.toLocaleString("en"));
    tab.button = make("button", { id: `tab-${at}`, role: "tab", onclick: () => openTab(tab) }, count, tab.title);
    tab.button.onkeydown = (event) => {
      const step = { ArrowRight: 1, ArrowLeft: -1 }[event.key];
      if (!step) return;
      event.stopPropagation();
      const next = tabs.at((at + step) % tabs.length);
      openTab(next);
      next.button.focus();
    };
  }
  byId("tabs").append(...tabs.map((tab) => tab.button));
}

function showList(tab) {
  list.tab = tab;
  for (const other of Object.values(TABS)) {
    Object.assign(other.button, { ariaSelected: other === tab, tabIndex: other === tab ? 0 : -1 });
  }
  const wanted = byId("filter").value.trim().toLowerCase();
  list.shown = tab.subjects.filter((subject) => !wanted || wordsOf(subject).toLowerCase().includes(wanted));
  byId("list-hint").textContent = !tab.subjects.length ? tab.empty : list.shown.length ? tab.hint : "Nothing matches the filter.";
  byId("filter").hidden = !tab.subjects.length;
  byId("panel").setAttribute("aria-labelledby", tab.button.id);
  Object.assign(byId("list"), { role: tab === TABS.warnings ? "list" : "listbox", ariaLabel: tab.title });
  byId("list").replaceChildren(...list.shown.map(rowOf));
}

function wordsOf(subject) {
  if (list.tab === TABS.warnings) return subject.join("\n");
  if (list.tab === TABS.screens) return `${subject.name}\n${subject.page}`;
  return subject.copies.map((item) => `${item.name}\n${item.home.board.name}`).join("\n");
}

function warningRow([first, ...others]) {
  const more = make("details", {}, make("summary", {}, `${others.length} more like this`), make("p", {}, others.join("\n")));
  return make("li", { className: "note" }, first, others.length ? more : "");
}

function rowOf(subject) {
  if (list.tab === TABS.warnings) return warningRow(subject);
  if (!list.rows.has(subject)) {
    const picture = make("img", { className: "checked", alt: "", loading: "lazy", decoding: "async" });
    picture.src = subject.picture ?? "data:,";
    const words = make("span", { className: "words" }, make("b", { className: "line" }), make("small", { className: "line" }));
    const properties = { id: `row-${list.rows.size}`, className: "row", role: "option", ariaSelected: false };
    const row = make("li", { ...properties, onclick: () => chooseRow(subject) }, picture, words, make("span", { className: "badge" }));
    list.rows.set(subject, row);
  }
  updateRow(subject);
  return list.rows.get(subject);
}

function updateRow(subject) {
  const row = list.rows.get(subject);
  if (!row) return;
  const { name, facts, state, badge } = subject.copies ? describeGraphic(subject) : describeScreen(subject);
  row.dataset.state = state;
  row.querySelector("b").textContent = name;
  row.querySelector("small").textContent = facts.join(" · ");
  row.querySelector(".badge").textContent = badge;
}

function describeGraphic(graphic) {
  const [{ name, entry, home }, ...others] = graphic.copies;
  const state = stateOf(graphic);
  const where = others.length ? counted(graphic.copies.length, "copy", "copies") : screens.length > 1 && home.board.name;
  const badge = { open: graphic.score.toFixed(2), declined: entry.obstacle?.code }[state] ?? STATE_WORDS[state];
  return { name, state, badge, facts: [layersText(entry), where].filter(Boolean) };
}

function describeScreen(board) {
  const found = board.spots.filter(({ item }) => item.state !== "declined").length;
  return { name: board.name, state: "open", badge: "", facts: [counted(found, "component"), board.page].filter(Boolean) };
}

function layersText(entry) {
  return counted(entry.layers.length, result.source.kind === "screenshot" ? "fragment" : "layer");
}

function markRow(subject) {
  if (list.marked) list.marked.ariaSelected = false;
  list.marked = list.shown.includes(subject) ? list.rows.get(subject) : null;
  byId("list").removeAttribute("aria-activedescendant");
  if (!list.marked) return;
  list.marked.ariaSelected = true;
  // Only the list is scrolled: in a narrow window it lies far below the screen that is being looked at.
  const { offsetTop, offsetHeight } = list.marked;
  byId("list").scrollTop = clamp(byId("list").scrollTop, offsetTop + offsetHeight - byId("list").clientHeight, offsetTop);
  byId("list").setAttribute("aria-activedescendant", list.marked.id);
}
