// The corrected result, and keeping decisions over a reload.

const isListed = (item) => item.state === "open" || item.state === "accepted";
const wasListed = (item) => item.entry.status !== "declined" && item.entry.status !== "rejected";
const isEdited = (item) => item.name !== item.entry.name || item.state !== storedState(item.entry);

function correctedEntry(item) {
  if (!isEdited(item)) return item.entry;
  const status = item.state === "rejected" ? "rejected" : wasListed(item) ? item.entry.status : "found";
  return { ...item.entry, name: item.name, status, accepted: item.state === "accepted" || undefined };
}

function correctedBoard(stored, index) {
  const own = boards[index].spots.filter((spot) => spot === spot.item.home).map((spot) => spot.item);
  const spared = (listed) => own.filter(listed).reduce((sum, { entry }) => sum + entry.layers.length - 1, 0);
  return { ...stored, layers_after: stored.layers_after + spared(wasListed) - spared(isListed) };
}

/** Return the result as JSON with a line for each entry. Unchanged lines keep their spelling, for a short diff. */
function correctedText() {
  const corrected = {
    ...result,
    boards: result.boards.map(correctedBoard),
    components: items.filter(isListed).map(correctedEntry),
    declined: items.filter((item) => !isListed(item)).map(correctedEntry),
  };
  const stored = data.result.split("\n").map((line) => line.replace(/^ +("\w+": )?|,$/g, ""));
  const objects = stored.filter((text) => text.startsWith("{") && text.endsWith("}"));
  const spellings = new Map(objects.map((text) => [JSON.stringify(JSON.parse(text)), text]));
  const spelled = (value) => spellings.get(JSON.stringify(value)) ?? JSON.stringify(value);
  const fields = Object.entries(corrected).map(([key, value]) => {
    const isList = Array.isArray(value) && value.length;
    return ` "${key}": ${isList ? `[\n${value.map((entry) => `  ${spelled(entry)}`).join(",\n")}\n ]` : spelled(value)}`;
  });
  return `{\n${fields.join(",\n")}\n}\n`;
}

const decisions = () => JSON.stringify(items.flatMap((item, at) => (isEdited(item) ? [[at, item.state, item.name]] : [])));
const STORAGE_KEY = `uilm-review-${data.key}`;
let savedDecisions = decisions();

const hasUnsaved = () => decisions() !== savedDecisions;

// A browser may refuse storage to a local file. The warning on leaving the page still guards the work then.
function remember() {
  try {
    localStorage.setItem(STORAGE_KEY, decisions());
  } catch {}
}

/** Take up the decisions of an earlier visit as one step, and return how many there were. */
function recall() {
  try {
    const earlier = JSON.parse(localStorage.getItem(STORAGE_KEY) ?? "[]");
    if (earlier.length) change(items[earlier[0][0]].home, earlier.map(([at]) => items[at]), {});
    for (const [at, state, name] of earlier) Object.assign(items[at], { state, name });
    return earlier.length;
  } catch {
    return 0;
  }
}

function shellWord(name) {
  const path = name.startsWith("-") ? `./${name}` : name;
  return /^[\p{L}\p{N}_./-]+$/u.test(path) ? path : `'${path.replaceAll("'", "'\\''")}'`;
}

function save() {
  const stem = result.source.name.replace(/\.[^.]*$/, "");
  const name = `${stem.replace(/[<>:"/\\|?*~\p{C}]/gu, "_")}.reviewed.json`; // as a browser would store it
  const href = URL.createObjectURL(new Blob([correctedText()], { type: "application/json" }));
  make("a", { href, download: name }).click();
  savedDecisions = decisions();

  const total = (test) => items.filter(test).length;
  const tally = [
    `${counted(total(isListed), "component")} kept`,
    `${total((item) => item.state === "rejected")} rejected`,
    `${total((item) => item.name !== item.entry.name)} renamed`,
  ].join(", ");
  byId("saved-title").textContent = `${name} is in your downloads`;
  byId("saved-text").textContent = `${tally}.${isDraft ? " To write the corrected draft, apply it to the original:" : ""}`;
  byId("command").textContent = `uilm apply ${shellWord(result.source.name)} ${shellWord(name)} -o reviewed`;
  byId("command").hidden = !isDraft;
  byId("saved").showModal();
}
