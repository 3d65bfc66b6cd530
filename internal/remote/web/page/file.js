// What can be done to one file, and the sheet that tells all about it.

import { call, load, post } from "./api.js";
import { $, closeDialogs, counted, on, openDialog, sentence, toast, write } from "./common.js";

let shown; // the file that the sheet is about

export async function showOnScreen(file) {
  if (file.hidden) return toast("This one is hidden. Its eye brings it back.");
  const { asleep } = await call("POST", `files/${file.id}/show`);
  toast(asleep ? `${file.name} will show when the screen wakes` : "Showing " + file.name);
}

export async function setHidden(file, hidden, undo = () => setHidden(file, false)) {
  await call("POST", `files/${file.id}/${hidden ? "hide" : "unhide"}`);
  if (hidden) toast("Hid " + file.name, { undo });
}

export function ago(seconds) {
  if (seconds < 60) return "just now";
  return (seconds < 3600 ? Math.floor(seconds / 60) + " min" : counted(Math.floor(seconds / 3600), "hour")) + " ago";
}

export function allow({ uploads }) {
  $("replacing").hidden = !uploads;
}

export function openSheet(file) {
  shown = file;
  write("file-name", file.name);
  write("file-facts", [file.folder, file.taken, "shown" in file && "Shown " + ago(file.shown)].filter(Boolean).join("\n"));
  write("file-problem", file.problem ? "It cannot be played. " + sentence(file.problem) : "");
  write("file-hide", file.hidden ? "Bring back" : "Hide");
  $("file-show").disabled = file.hidden || Boolean(file.problem);
  $("restoring").hidden = !file.replaced && !file.outdated;
  write("replaced", file.outdated ? "Its replacement is out of date: it was made for another picture." : "It has been replaced.");
  write("restore", file.outdated ? "Remove it" : "Use the original");
  $("file-picture").removeAttribute("src");
  if (!file.problem) load($("file-picture"), `files/${file.id}/thumbnail.jpg`).catch(() => {});
  openDialog("file");
}

async function restore(file) {
  await call("DELETE", `files/${file.id}/replace`);
  toast(file.outdated ? "The replacement is removed" : `The original ${file.name} is back`);
}

async function replace(file, other) {
  const { error } = await post(`files/${file.id}/replace`, other, part => {
    toast(part < 1 ? `Sending ${other.name}: ${Math.floor(100 * part)}%` : `Checking ${other.name}…`);
  });
  if (error) throw new Error(`not replaced: ${error}`);
  // Undo would not bring back an earlier replacement, so it is offered only for the first.
  toast(`${other.name} plays in place of ${file.name}`, { undo: !file.replaced && (() => restore(file)) });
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
