// The show as thumbnails, a page at a time, however many files it has.

import { call, load } from "./api.js";
import { $, clone, counted, isShown, label, number, on, place, single, toast, write } from "./common.js";
import { ago, openSheet, setHidden, showOnScreen, update } from "./file.js";

let tiles = new Map(), status = {}, list = { page: 60, total: 0, hidden: 0, before: 0, undated: 0, files: [] };

// Tiles keep their places until the user asks for another list, since a finger may be on its way to one. That
// starts once they are in their real order, which may take dates that are still being read, or are touched.
let laidOut = null, heldFor = null; // queries
export const release = () => laidOut = heldFor = null;

// Only the thumbnails in sight are fetched, one by one, so a command never waits behind them.
const inSight = new Set();
const fetchThumbnails = single(async () => {
  for (const tile of inSight) {
    inSight.delete(tile);
    tile.outdated = false;
    await load(tile.querySelector("img"), `files/${tile.file.id}/thumbnail.jpg`).catch(error => {
      if (error.status === 422) refresh(); // the screen has just learnt what is wrong with it
      else tile.outdated = true;
    });
  }
});
const sight = new IntersectionObserver(changes => {
  for (const { target, isIntersecting } of changes) {
    if (isIntersecting && target.outdated && !target.file.problem) inSight.add(target);
    else inSight.delete(target);
  }
  fetchThumbnails();
}, { rootMargin: "200px" });

function newTile({ id, name }) {
  const tile = clone("tile"), [picture, veil, details] = tile.children;
  tile.dataset.id = id;
  tile.outdated = true;
  picture.querySelector("span").textContent = picture.title = name;
  details.setAttribute("aria-label", "More about " + name);
  on(picture, "click", () => tile.file.problem ? openSheet(tile.file) : showOnScreen(tile.file).finally(refresh));
  on(veil, "click", () => setHidden(tile.file, !tile.file.hidden));
  on(details, "click", () => openSheet(tile.file));
  return tile;
}

// dress takes no file for one that has left the show.
function dress(tile, file) {
  const [picture, veil] = tile.children;
  tile.classList.toggle("is-gone", !file);
  for (const button of tile.children) button.disabled = !file;
  if (!file) return picture.querySelector("small").textContent = "Gone";
  const { name, hidden, problem, replaced, outdated } = file;
  tile.outdated ||= tile.file?.problem !== problem;
  tile.file = file;
  tile.classList.toggle("is-hidden", hidden);
  tile.classList.toggle("is-broken", Boolean(problem));
  picture.setAttribute("aria-label", problem ? name + " cannot be played" : "Show " + name);
  const note = place.order === "shown" && "shown" in file ? ago(file.shown) : replaced ? "Replaced" : outdated ? "Out of date" : "";
  picture.querySelector("small").textContent = problem ? "Cannot be played" : note;
  label(veil, ...hidden ? ["Bring back " + name, "show"] : ["Hide " + name, "hide"]);
  update(file);
}

const needsDates = () => list.undated > 0 && Boolean(place.order === "newest" || place.find.trim());

// describeRange counts what plays. Hidden pictures keep their tiles, but have no number.
function describeRange() {
  const from = $("page").valueAsNumber * list.page, settled = $("page").valueAsNumber === place.page;
  const count = place.hidden ? list.total : list.total - list.hidden;
  const first = place.hidden || !settled ? from : from - list.before;
  const length = settled ? list.files.filter(file => place.hidden || !file.hidden).length : list.page;
  let text = counted(count, place.hidden ? "hidden picture" : "picture");
  if (list.total > list.page && length) text = `${number(first + 1)} to ${number(Math.min(count, first + length))} of ${text}`;
  $("page").setAttribute("aria-valuetext", text);
  write("range", text);
  write("undated", needsDates() ? `Still reading the dates of ${counted(list.undated, "file")}…` : "");
}

const search = () => new URLSearchParams({ find: place.find, order: place.order });

// Tiles that stay are not moved, so they keep their picture and the focus.
function layOut(ids, files) {
  const before = tiles;
  tiles = new Map(ids.map(id => [id, before.get(id) ?? newTile(files.get(id))]));
  for (const [id, tile] of before) {
    sight.unobserve(tile);
    inSight.delete(tile);
    if (!tiles.has(id)) tile.remove();
  }
  ids.forEach((id, i) => {
    const tile = tiles.get(id);
    if ($("grid").children[i] !== tile) $("grid").insertBefore(tile, $("grid").children[i] ?? null);
    dress(tile, files.get(id));
    sight.observe(tile);
  });
}

export const refresh = single(async () => {
  const query = () => `${search()}&from=${place.page * list.page}${place.hidden ? "&hidden" : ""}`;
  const asked = query(), placed = [...tiles.keys()], { page } = place;
  const answer = await call("GET", `files?${asked}&keep=${placed}`);
  if (asked !== query()) return; // another list is wanted by now
  list = answer;
  const held = asked === heldFor;
  const last = Math.max(0, Math.ceil(list.total / list.page) - 1), listed = list.files.map(file => file.id);
  if (page > last && !held) return turnTo(last);
  const stale = held && placed.some((id, i) => id !== listed[i]); // new ones at the end move no other
  layOut(stale ? placed : listed, new Map([...list.kept, ...list.files].map(file => [file.id, file])));
  if (!held || !placed.length) $("pager").hidden = last === 0;
  $("update").classList.toggle("is-idle", !stale && !(last > 0 && $("pager").hidden));
  laidOut = asked;
  if (!needsDates()) heldFor = asked;
  $("page").max = last;
  $("page").value = page;
  $("more").hidden = page >= last;
  $("page-back").setAttribute("aria-disabled", page === 0);
  $("page-on").setAttribute("aria-disabled", page >= last);
  write("only-hidden", list.hidden ? `Hidden (${number(list.hidden)})` : "Hidden");
  $("unhide-all").hidden = !place.hidden || !list.hidden;
  write("unhide-all", place.find.trim() ? `Bring back the ${number(list.hidden)} found` : "Bring them all back");
  describeRange();
  ring();
});

function ring() {
  const playing = [status.file, status.partner];
  for (const [id, tile] of tiles) tile.firstElementChild.setAttribute("aria-current", playing.includes(id));
}

// mark rings the files that are on the screen.
export function mark(latest) {
  const before = status;
  status = latest;
  // A file may have been replaced. The browser asks for each thumbnail again, and mostly keeps it.
  if (latest.edition !== before.edition) tiles.forEach(tile => tile.outdated = true);
  if (latest.file !== before.file && place.order === "shown" && isShown("pictures")) refresh();
  ring();
}

function turnTo(page) {
  place.page = Math.min(Math.max(0, page), Math.max(0, Math.ceil(list.total / list.page) - 1));
  release();
  refresh();
}

function choose(changes) {
  Object.assign(place, changes);
  $("only-hidden").setAttribute("aria-pressed", place.hidden);
  for (const button of $("orders").children) button.setAttribute("aria-pressed", button.value === place.order);
  if (changes) turnTo(0);
}

$("find").value = place.find;
choose();
on($("find"), "input", () => choose({ find: $("find").value }));
on($("only-hidden"), "click", () => choose({ hidden: !place.hidden }));
for (const button of $("orders").children) on(button, "click", () => choose({ order: button.value }));
on($("page"), "input", describeRange);
on($("page"), "change", () => turnTo($("page").valueAsNumber));
on($("page-back"), "click", () => turnTo(place.page - 1));
on($("page-on"), "click", () => turnTo(place.page + 1));
on($("more"), "click", () => {
  $("page-on").click();
  $("page-on").focus();
});
on($("unhide-all"), "click", async () => {
  const { count } = await call("DELETE", "hidden?" + search());
  toast("Brought back " + counted(count, "picture"));
  turnTo(0);
});
on($("update"), "click", () => turnTo(place.page));
on($("grid"), "pointerdown", () => heldFor = laidOut);
on(document, "visibilitychange", release);
// Dates, broken files and their repairs become known bit by bit, and the screen tells nobody.
setInterval(() => {
  const unsettled = list.undated || place.order === "shown" || [...tiles.values()].some(tile => tile.file.problem);
  if (unsettled && isShown("pictures") && !document.hidden && !$("page").matches(":active")) refresh();
}, 1500);
