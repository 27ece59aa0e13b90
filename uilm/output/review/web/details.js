// The chosen component, on the right.

const STATUS_WORDS = {
  grouped: "Put into a new group",
  renamed: "The designer's group, now tagged",
  kept: "Tagged in the draft already; rejecting removes the tag",
};

function showDetails(spot) {
  byId("details").hidden = !spot;
  byId("nothing-chosen").hidden = Boolean(spot);
  if (!spot) {
    byId("nothing-chosen").textContent = stage.board?.spots.length
      ? "Click an outline to see its component, or press → in the list of screens."
      : "There are no components here.";
    return;
  }
  const { item } = spot;
  const { entry, graphic } = item;
  byId("alone").src = graphic.picture ?? "data:,";
  byId("verdict").hidden = item.state === "declined";
  byId("name").value = item.name;
  byId("accept").ariaPressed = item.state === "accepted";
  byId("reject").ariaPressed = item.state === "rejected";
  byId("scope").hidden = graphic.copies.length === 1;
  byId("scope-text").textContent = `Decide and rename all ${graphic.copies.length} copies`;
  byId("obstacle").hidden = !entry.obstacle;
  byId("obstacle").textContent = `Declined. ${entry.obstacle?.message}`;
  showFacts(item);
  showCopies(item);
  showLayers(item, showInPlace(item));
}

function showFacts({ entry, files, state, home, spots }) {
  const [x0, y0, x1, y1] = entry.box;
  const facts = {
    Score: entry.score.toFixed(2),
    Reason: entry.reason,
    Kind: `${entry.kind}, ${sizeText(x1 - x0, y1 - y0)} at ${Math.round(x0)}, ${Math.round(y0)}`,
    Group: state !== "rejected" && STATUS_WORDS[entry.status],
    Symbol: home.board.kind === "master" && `${home.board.name}${spots[1] ? `, used ${counted(spots.length - 1, "time")}` : ""}`,
    Asset: [...files].join(", "),
  };
  const known = Object.entries(facts).filter(([, value]) => value);
  byId("facts").replaceChildren(...known.flatMap(([term, value]) => [make("dt", {}, term), make("dd", {}, value)]));
}

/** Show a square of the screen around the item, and return that square. */
function showInPlace({ entry, home: { board }, state }) {
  const [x0, y0, x1, y1] = entry.box;
  const longest = Math.max(x1 - x0, y1 - y0);
  const reach = longest / 2 + clamp(longest / 2, 8, 40);
  const view = [(x0 + x1) / 2 - reach, (y0 + y1) / 2 - reach, (x0 + x1) / 2 + reach, (y0 + y1) / 2 + reach];
  const picture = make("img", { alt: "", src: board.picture ?? "data:,", className: isBare(board) ? "checked" : "" });
  const box = make("div", { className: "box" });
  box.dataset.state = state;
  byId("in-place").replaceChildren(placed(picture, board.box, view), placed(box, entry.box, view));
  return view;
}

function showCopies(item) {
  const { copies } = item.graphic;
  const hadFocus = byId("copies").contains(document.activeElement);
  byId("copies-section").hidden = copies.length === 1;
  byId("copies-title").textContent = `Copy ${copies.indexOf(item) + 1} of ${copies.length}`;
  byId("copies").replaceChildren(...copies.map((copy) => {
    const button = make(
      "button",
      { ariaCurrent: copy === item, tabIndex: copy === item ? 0 : -1, onclick: () => choose(copy.home) },
      make("span", { className: "line" }, copy.home.board.name),
      make("span", { className: "badge" }, copy.state === "open" ? "" : STATE_WORDS[copy.state]),
    );
    button.dataset.state = copy.state;
    return make("li", {}, button);
  }));
  const current = byId("copies").querySelector("[aria-current=true]");
  byId("copies").scrollTop = current.offsetTop - byId("copies").offsetTop - 60;
  if (hadFocus) current.focus({ preventScroll: true });
}

/** List the layers from the front, as a design tool does. Pointing at one marks it in the close-up. */
function showLayers({ entry }, view) {
  const boxes = data.layerBoxes[entry.id] ?? [];
  const mark = make("div", { className: "layer", hidden: true });
  byId("in-place").append(mark);
  byId("layers-title").textContent = layersText(entry);
  byId("layers").replaceChildren(...entry.layers.map((layer, at) => {
    const box = boxes[at];
    const row = make("li", { title: layer.id }, make("span", { className: "line" }, layer.name || layer.id));
    if (box) {
      row.append(make("small", { className: "badge" }, sizeText(box[2] - box[0], box[3] - box[1])));
      row.onpointerenter = () => (placed(mark, box, view).hidden = false);
      row.onpointerleave = () => (mark.hidden = true);
    }
    return row;
  }).reverse());
}
