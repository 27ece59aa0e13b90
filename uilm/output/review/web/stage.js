// The screen in the middle. Only one is in the page at a time, however many the draft has.

const stage = { board: null, outlines: new Map(), scale: 1, isFitted: true };

const boxArea = ([x0, y0, x1, y1]) => (x1 - x0) * (y1 - y0);

/** Tell a board that often has no background of its own, where white artwork would vanish on white. */
const isBare = (board) => board.kind === "master" || board.kind === "loose";

function showScreen(board) {
  if (board === stage.board) return;
  stage.board = board;
  byId("screen-name").textContent = board.name;
  byId("screen-facts").textContent = [
    board.page,
    sizeText(...board.size),
    screens.length > 1 && `${screens.indexOf(board) + 1} of ${screens.length}`,
  ].filter(Boolean).join(" · ");
  byId("screen").classList.toggle("checked", isBare(board));
  byId("screen-picture").src = board.picture ?? "data:,";
  byId("previous-screen").disabled = board === screens[0];
  byId("next-screen").disabled = board === screens.at(-1);

  // Large ones first, so that an icon on an illustration can be clicked. The list is the way in for a keyboard.
  const ordered = [...board.spots].sort((a, b) => boxArea(b.box) - boxArea(a.box));
  stage.outlines = new Map(ordered.map((spot) => {
    const outline = make("button", { className: "outline", tabIndex: -1, onclick: () => choose(spot) });
    return [spot, placed(outline, spot.box, board.box)];
  }));
  byId("outlines").replaceChildren(...stage.outlines.values());
  fitScreen();
  byId("viewport").scrollTo(0, 0);
}

function updateStage(chosen) {
  for (const [{ item }, outline] of stage.outlines) {
    outline.dataset.state = item.state;
    outline.title = `${item.name}: ${STATE_WORDS[item.state]}`;
  }
  byId("spotlight").hidden = !chosen;
  if (chosen) byId("spotlight").replaceChildren(placed(make("div"), chosen.box, chosen.board.box));
}

function reveal(spot) {
  stage.outlines.get(spot)?.scrollIntoView({ block: "nearest", inline: "nearest" });
}

/** Show the whole screen, or its whole width where a long page would shrink to a strip. */
function fitScreen() {
  const [width, height] = stage.board.size.map((side) => Math.max(side, 1));
  const room = byId("viewport").getBoundingClientRect();
  const byWidth = (room.width - 48) / width;
  const byHeight = (room.height - 34) / height;
  const isLong = height > 2.4 * width && byHeight < 1;
  const largest = Math.max(1.5, 200 / Math.max(width, height));
  setScale(isLong ? Math.min(byWidth, 1) : Math.min(byWidth, byHeight, largest));
  stage.isFitted = true;
}

function setScale(scale) {
  stage.scale = clamp(scale, 0.005, 32);
  const [width, height] = stage.board.size.map((side) => `${side * stage.scale}px`);
  Object.assign(byId("screen").style, { width, height });
  byId("zoom-fit").textContent = `${Math.round(stage.scale * 100)}%`;
}

function zoom(factor, chosen) {
  if (!stage.board) return;
  setScale(stage.scale * factor);
  stage.isFitted = false;
  stage.outlines.get(chosen)?.scrollIntoView({ block: "center", inline: "center" });
}
