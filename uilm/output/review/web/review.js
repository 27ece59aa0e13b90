// What is under review, and what has been decided. Nothing here touches the page.
//
// An item is one entry of the result, with the `state` and `name` that it has now.
// A graphic is the items that look the same: its copies.
// A spot is a place where an item shows: its `home`, or a screen that uses the symbol that it is part of.

const data = JSON.parse(byId("data").textContent);
const result = JSON.parse(data.result);
const isDraft = result.source.kind === "sketch";

const STATE_WORDS = {
  open: "To review",
  accepted: "✓ Accepted",
  rejected: "✕ Rejected",
  declined: "Declined",
  mixed: "Mixed",
};

const boards = result.boards.map((board, index) => ({
  ...board,
  box: [0, 0, ...board.size],
  picture: data.screens[index],
  spots: [],
}));

const items = [...result.components, ...result.declined].map((entry) => ({
  entry,
  name: entry.name,
  state: storedState(entry),
  files: new Set(),
  spots: [],
}));

function storedState(entry) {
  if (entry.status === "declined" || entry.status === "rejected") return entry.status;
  return entry.accepted ? "accepted" : "open";
}

function addSpot(item, { board_index, box }) {
  const spot = { item, board: boards[board_index], box };
  item.spots.push(spot);
  spot.board.spots.push(spot);
  return spot;
}

const itemsById = new Map(items.map((item) => [item.entry.id, item]));
for (const item of items) item.home = addSpot(item, item.entry);
for (const asset of result.assets) {
  for (const place of asset.placements) {
    const item = itemsById.get(place.component);
    if (!item) continue;
    for (const file of asset.files) item.files.add(file);
    if (place.board_index !== item.entry.board_index && boards[place.board_index].picture) addSpot(item, place);
  }
}

/** Gather copies, with the lowest score first. Among equals, the one that occurs most matters most. */
function graphicsOf(members) {
  const looks = new Map();
  for (const item of members) {
    const look = item.entry.look || item.entry.id;
    if (!looks.has(look)) looks.set(look, { picture: data.graphics[look], copies: [], score: Infinity });
    item.graphic = looks.get(look);
    item.graphic.copies.push(item);
    item.graphic.score = Math.min(item.graphic.score, item.entry.score);
  }
  return [...looks.values()].sort((a, b) => a.score - b.score || b.copies.length - a.copies.length);
}

const graphics = graphicsOf(items.filter((item) => item.state !== "declined"));
const declinedGraphics = graphicsOf(items.filter((item) => item.state === "declined"));
const screens = boards.filter((board) => board.picture || board.spots.length);

function stateOf({ copies }) {
  return copies.every((item) => item.state === copies[0].state) ? copies[0].state : "mixed";
}

const firstOpen = ({ copies }) => copies.find((item) => item.state === "open");

const steps = [];

/** Give `targets` a new state or name, as one step that can be undone. `from` is the spot that was chosen. */
function change(from, targets, changes) {
  steps.push({ from, before: targets.map((item) => [item, { state: item.state, name: item.name }]) });
  for (const item of targets) Object.assign(item, changes);
}

/** Take back the last step, and return the spot that it was made from. */
function undoStep() {
  const { from, before } = steps.pop();
  for (const [item, values] of before) Object.assign(item, values);
  return from;
}
