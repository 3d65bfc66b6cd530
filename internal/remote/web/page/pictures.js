// The show as thumbnails, a page at a time, however many files it has.

import { $, call, clone, counted, label, load, on, single, toast } from "./common.js";

let tiles = new Map(), current, pageLength = 0, total = 0;
const onlyHidden = () => $("only-hidden").getAttribute("aria-pressed") === "true";

// Only the thumbnails in sight are fetched, one by one, so a command never waits behind them.
const inSight = new Set();
const fetchThumbnails = single(async () => {
  for (const tile of inSight) {
    inSight.delete(tile);
    await load(tile.querySelector("img"), `files/${tile.dataset.id}/thumbnail.jpg`).catch(() => {}); // its name is left
  }
});
const sight = new IntersectionObserver(changes => {
  for (const { target, isIntersecting } of changes) {
    if (isIntersecting && !target.querySelector("img[src]")) inSight.add(target);
    else inSight.delete(target);
  }
  fetchThumbnails();
}, { rootMargin: "200px" });

function newTile({ id, name }) {
  const tile = clone("tile"), [picture, veil] = tile.children;
  const act = action => call("POST", `files/${id}/${action}`), isHidden = () => tile.classList.contains("is-hidden");
  tile.dataset.id = id;
  picture.querySelector("span").textContent = picture.title = name;
  picture.setAttribute("aria-label", "Show " + name);
  on(picture, "click", async () => {
    if (isHidden()) return toast("This one is hidden. Its eye brings it back.");
    await act("show");
    toast("Showing " + name);
  });
  on(veil, "click", () => act(isHidden() ? "unhide" : "hide"));
  return tile;
}

function describeRange() {
  const from = $("page").valueAsNumber * pageLength, all = counted(total, onlyHidden() ? "hidden picture" : "picture");
  const text = total > pageLength ? `${(from + 1).toLocaleString("en")} to ${Math.min(total, from + pageLength).toLocaleString("en")} of ${all}` : all;
  if ($("range").textContent !== text) $("range").textContent = text;
  $("page").setAttribute("aria-valuetext", text);
}

export const refresh = single(async () => {
  const page = $("page").valueAsNumber;
  const query = new URLSearchParams({ from: page * pageLength, find: $("find").value.trim(), ...onlyHidden() && { hidden: "" } });
  const list = await call("GET", "files?" + query);
  ({ total, page: pageLength } = list);
  const last = Math.max(0, Math.ceil(total / pageLength) - 1);
  $("page").max = last;
  if (page > last) return refresh();

  // Tiles that stay are not moved, so they keep their picture and the focus.
  const before = tiles;
  tiles = new Map(list.files.map(file => [file.id, before.get(file.id) ?? newTile(file)]));
  for (const [id, tile] of before) {
    sight.unobserve(tile);
    inSight.delete(tile);
    if (!tiles.has(id)) tile.remove();
  }
  [...tiles.values()].forEach((tile, i) => {
    if ($("grid").children[i] !== tile) $("grid").insertBefore(tile, $("grid").children[i] ?? null);
    sight.observe(tile);
  });
  for (const { id, name, hidden } of list.files) {
    tiles.get(id).classList.toggle("is-hidden", hidden);
    label(tiles.get(id).lastElementChild, ...hidden ? ["Bring back " + name, "show"] : ["Hide " + name, "hide"]);
  }
  $("pager").hidden = last === 0;
  $("more").hidden = page === last;
  $("page-back").setAttribute("aria-disabled", page === 0);
  $("page-on").setAttribute("aria-disabled", page === last);
  $("only-hidden").textContent = list.hidden ? `Hidden (${list.hidden})` : "Hidden";
  $("unhide-all").hidden = !onlyHidden() || !list.hidden;
  describeRange();
  mark(current);
});

// mark rings the file that is on the screen.
export function mark(file) {
  current = file;
  for (const [id, tile] of tiles) tile.firstElementChild.setAttribute("aria-current", id === file);
}

function turnTo(page) {
  $("page").value = page;
  refresh();
}

on($("find"), "input", () => turnTo(0));
on($("only-hidden"), "click", () => {
  $("only-hidden").setAttribute("aria-pressed", !onlyHidden());
  turnTo(0);
});
on($("page"), "input", describeRange);
on($("page"), "change", refresh);
on($("page-back"), "click", () => turnTo($("page").valueAsNumber - 1));
on($("page-on"), "click", () => turnTo($("page").valueAsNumber + 1));
on($("more"), "click", () => {
  $("page-on").click();
  $("page-on").focus();
});
on($("unhide-all"), "click", () => call("DELETE", "hidden"));
