// Saving the corrected result, and loading one.

import { decisionsIn } from "../model/carried.js";
import { correctedText } from "../model/corrected.js";
import { data } from "../model/data.js";
import { review, storage } from "../model/history.js";
import { isListed } from "../model/items.js";
import { notes } from "../model/lists.js";
import { catchUp, commit, current, markSeen } from "../model/state.js";
import { counted } from "../model/words.js";
import { announce, byId, control, dialog } from "./dom.js";
import { copyText, download } from "./handover.js";
import { update } from "./view.js";

/**
 * Quote a word for the shells of this system. cmd.exe knows only double quotes, and PowerShell takes them too.
 * @type {(word: string) => string}
 */
function shellWord(word) {
  if (/^[\p{L}\p{N}_./=-]+$/u.test(word)) return word;
  if (!navigator.userAgent.includes("Windows"))
    return /^[\w,.]+$/.test(word) ? word : `'${word.replaceAll("'", "'\\''")}'`;
  return /[$`%]/.test(word) ? `'${word.replaceAll("'", "''")}'` : `"${word}"`;
}

const command = data.command.map(shellWord).join(" ");

/** @type {(text: string) => void} */
function showSaving(text) {
  byId("saved-state").textContent = text;
}

export function save() {
  catchUp();
  download(data.savedName, correctedText());
  const total = (/** @type {(now: Decision) => unknown} */ test) => current.items.filter(({ now }) => test(now)).length;
  byId("saved-tally").textContent = [
    `${total(isListed)} kept`,
    `${total((now) => now.state === "rejected")} rejected`,
    `${total((now) => now.edited)} edited`,
    `${total((now) => now.named)} renamed`,
  ].join(", ");
  byId("command").textContent = command;
  showSaving(
    `The browser was asked to download ${data.savedName}. The page cannot see whether it did, so look for the file.`,
  );
  dialog("saved").showModal();
  byId("close-saved").focus();
}

/** Write the file where the user says. Unlike a download, this is known to have worked. */
async function saveAs() {
  try {
    const file = await Reflect.get(window, "showSaveFilePicker").call(window, { suggestedName: data.savedName });
    const stream = await file.createWritable();
    await stream.write(correctedText());
    await stream.close();
    showSaving(`${file.name} is saved.`);
  } catch (error) {
    showSaving(`Nothing was saved: ${/** @type {Error} */ (error).message}`);
  }
}

/**
 * Decode JSON as a Windows editor may have saved it.
 * @type {(file: File) => Promise<string>}
 */
const textOfFile = (file) =>
  new Promise((done, fail) => {
    const reader = new FileReader();
    Object.assign(reader, { onload: () => done(`${reader.result}`), onerror: () => fail(reader.error) }).readAsText(
      file,
    );
  });

/** @type {(file: File | undefined) => Promise<void>} */
async function load(file) {
  if (!file) return;
  try {
    const { changes, keys, on } = decisionsIn(await textOfFile(file));
    catchUp();
    markSeen(keys);
    commit(`Loaded ${file.name}`, "", changes, on);
    const unfit = notes().unfit.length;
    announce(
      `Loaded ${counted(changes.size, "decision")}: ${unfit} no longer fit, and ${current.fresh.size} new since.`,
    );
    update();
  } catch (error) {
    const cause =
      error instanceof SyntaxError || error instanceof TypeError
        ? "it is not a uilm result"
        : `${/** @type {Error} */ (error).message}`;
    update({ refusal: { message: `${file.name} was not loaded: ${cause}.` } });
  }
}

Object.assign(byId("save-as"), { hidden: !("showSaveFilePicker" in window), onclick: saveAs });
byId("copy-result").onclick = () => copyText(correctedText(), "the result");
byId("copy-command").onclick = () => copyText(command, "the command");
control("file").onchange = async () => {
  await load(control("file").files?.[0]);
  control("file").value = "";
};
addEventListener("dragover", (event) => event.preventDefault());
addEventListener("drop", (event) => {
  event.preventDefault();
  load(event.dataTransfer?.files[0]);
});
addEventListener("beforeunload", (event) => {
  if (!storage.works && Object.keys(review.decided).length) event.preventDefault();
});
