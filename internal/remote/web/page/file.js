// What can be done to one file, and the sheet that tells all about it.

import { call, load } from "./api.js";
import { $, closeDialogs, counted, on, openDialog, sentence, toast, write } from "./common.js";
import { send } from "./send.js";

let shown; // the file that the sheet is about
let taps = 0;

export const waking = ["Wake it", () => call("POST", "wake")];

export async function showOnScreen(file) {
  if (file.hidden) return toast("This one is hidden. Its eye brings it back.");
  const tap = ++taps, answer = call("POST", `files/${file.id}/show`);
  await answer.catch(() => {});
  if (tap !== taps) return; // a later one has the last word
  if ((await answer).dark) toast(`${file.name} will show when the screen wakes`, { offer: waking });
  else toast(`Showing ${file.name}${file.hours ? ". It plays by itself only " + file.hours : ""}`);
}

export async function setHidden(file, hidden, undo = () => setHidden(file, false)) {
  await call("POST", `files/${file.id}/${hidden ? "hide" : "unhide"}`);
  if (hidden) toast("Hid " + file.name, { undo });
  else toast("Brought back " + file.name);
}

export function ago(seconds) {
  if (seconds < 60) return "just now";
  return (seconds < 3600 ? Math.floor(seconds / 60) + " min" : counted(Math.floor(seconds / 3600), "hour")) + " ago";
}

export function allow({ uploads }) {
  $("replacing").hidden = !uploads;
}

// update keeps the sheet true while it is open.
export function update(file) {
  if (file.id !== shown?.id) return;
  shown = file;
  write("file-name", file.name);
  const facts = [file.folder, file.taken, file.hours && "Plays " + file.hours, "shown" in file && "Shown " + ago(file.shown)];
  write("file-facts", facts.filter(Boolean).join("\n"));
  write("file-problem", file.problem ? "It cannot be played. " + sentence(file.problem) : "");
  write("file-hide", file.hidden ? "Bring back" : "Hide");
  $("file-show").disabled = file.hidden || Boolean(file.problem);
  $("restoring").hidden = !file.replaced && !file.outdated;
  write("replaced", file.outdated ? "Its replacement is out of date: it was made for another picture." : "It has been replaced.");
  write("restore", file.outdated ? "Remove it" : "Use the original");
}

export function openSheet(file) {
  update(shown = file);
  $("file-picture").removeAttribute("src");
  if (!file.problem) load($("file-picture"), `files/${file.id}/thumbnail.jpg`).catch(() => {});
  openDialog("file");
}

async function restore(file) {
  const { but } = await call("DELETE", `files/${file.id}/replace`);
  toast(file.outdated ? "The replacement is removed" : `The original ${file.name} is back${but ? ", but " + but : ""}`);
}

async function replace(file, other) {
  const { error, unsure, but } = await send(`files/${file.id}/replace`, other, note => toast(`${other.name}: ${note}`));
  if (error) throw new Error(unsure ? `${error}, so it is not known whether it was replaced` : `not replaced: ${error}`);
  // Undo removes every replacement of the file, so it is offered only for the first.
  const undo = !file.replaced && !file.outdated && (() => restore(file));
  toast(but ? `${other.name} replaces ${file.name}, but ${but}` : `${other.name} plays in place of ${file.name}`, { undo });
}

const closing = action => () => {
  closeDialogs();
  return action(shown);
};
on($("file-show"), "click", closing(showOnScreen));
on($("file-hide"), "click", closing(file => setHidden(file, !file.hidden)));
on($("restore"), "click", closing(restore));
on($("replacement"), "change", closing(file => {
  const [other] = $("replacement").files;
  $("replacement").value = "";
  return other && replace(file, other);
}));
