// The show's settings, the guests' link, the skipped files and the key.

import { call, credentials, load, request } from "./api.js";
import {
  $, closeDialogs, copy, counted, entry, fillList, isShown, number, on, openDialog, sentence, single, sleep, toast,
  write,
} from "./common.js";

const holds = [3, 5, 8, 15, 30, 60, 300, 900, 3600, 86400];
const drifts = new Map([[1, "Off"], [1.08, "Slight"], [1.15, "Gentle"], [1.3, "Strong"]]);
const transitions = ["schema", "look", "direction"];
const switches = ["shuffle", "caption", "clock"];

function spoken(seconds) {
  const units = [[86400, "day"], [3600, "hour"], [60, "minute"]];
  const [length, unit] = units.find(([length]) => seconds && seconds % length === 0) ?? [1, "second"];
  return counted(seconds / length, unit);
}

// fill leaves a list alone unless its options have changed, as it may be open.
function fill(select, { options, chosen }) {
  const listed = JSON.stringify(options);
  if (select.dataset.listed !== listed) {
    select.dataset.listed = listed;
    const groups = new Map([[undefined, select]]);
    select.replaceChildren();
    for (const { id, name, group } of options) {
      if (!groups.has(group)) groups.set(group, select.appendChild(Object.assign(document.createElement("optgroup"), { label: group })));
      groups.get(group).append(new Option(sentence(name), id));
    }
  }
  if (select.value !== chosen) select.value = chosen;
}

const including = (numbers, own) => [...new Set([...numbers, own])].sort((a, b) => a - b);

function showSettings(settings) {
  const { hold, music, ownMusic, zoom } = settings;
  const times = (music ? holds : including(holds, hold)).map(seconds => ({ id: seconds + "s", name: spoken(seconds) }));
  const own = music || ownMusic ? [{ id: "", name: "To fit the music" }] : [];
  fill($("hold"), { options: [...own, ...times], chosen: music ? "" : hold + "s" });
  const zooms = including(drifts.keys(), zoom).map(by => ({ id: String(by), name: drifts.get(by) ?? "× " + by }));
  fill($("zoom"), { options: zooms, chosen: String(zoom) });
  $("broken").hidden = !settings.transition.schema.broken;
  for (const name of transitions) {
    const list = settings.transition[name], none = !list.options.some(({ id }) => id);
    fill($(name), none ? { options: [{ id: "", name: "Usual" }], chosen: "" } : list);
    $(name).disabled = none;
    $(name).parentNode.classList.toggle("is-idle", none);
  }
  for (const name of switches) $(name).checked = settings[name];
  for (const [name, differs] of Object.entries(settings.differ)) $(name).parentNode.classList.toggle("differs", differs);
  $("differing").hidden = !Object.values(settings.differ).includes(true);
  $("reset").setAttribute("aria-disabled", !settings.changed);
}

async function showGuests({ link }) {
  $("uninvited").hidden = Boolean(link);
  $("invitation").hidden = !link;
  if (link && (link !== $("guests-link").textContent || !$("guests-code").src)) await load($("guests-code"), "guests.png");
  write("guests-link", link);
}

// list leaves the rows alone unless they have changed, as someone may be reading them.
function list(id, { files, total }) {
  const rows = files.map(file => entry(file.name, file.reason));
  if (total > files.length) rows.push(entry(`And ${number(total - files.length)} more`, "the command fxdemo -check lists them all"));
  if (rows.map(row => row.textContent).join("") !== $(id).textContent) fillList(id, rows);
}

function showSkipped(skipped) {
  const { total, unchecked, glanced, decoded, leftOut } = skipped, all = unchecked + glanced + decoded;
  const sure = !unchecked && !glanced;
  const none = sure ? "Nothing has been skipped." : "No broken file has been found so far.";
  write("skipped-count", total ? `${counted(total, "file")} could not be played.` : none);
  if (unchecked) write("checked", `${number(unchecked)} of ${counted(all, "file")} not yet checked…`);
  else if (glanced) write("checked", `${number(glanced)} of ${counted(all, "file")} look whole, but are not yet checked inside…`);
  else write("checked", all ? "Every file has been checked." : "");
  list("skipped", skipped);
  $("leaving").hidden = !leftOut.total;
  write("left-out-count", `${number(leftOut.total)} in the show’s folders ${leftOut.total === 1 ? "does" : "do"} not play.`);
  list("left-out", leftOut);
}

let changes = 0, changing = 0, known; // as the screen last gave them

async function change(method, body) {
  changes++;
  changing++;
  try {
    known = await call(method, "settings", body);
  } finally {
    if (--changing === 0 && known) showSettings(known); // which takes back a change that was not made
    refresh();
  }
}

export const refresh = single(async () => {
  const before = changes, settings = await call("GET", "settings");
  if (changes === before && !changing) showSettings(known = settings); // or it would undo a tap that is on its way
  showSkipped(await call("GET", "skipped"));
  await showGuests(await call("GET", "guests"));
});

export function allow({ uploads, fixedKey }) {
  $("guests").hidden = !uploads;
  $("renew").hidden = fixedKey;
  $("key-note").textContent = fixedKey
    ? "The key is set by FXDEMO_KEY. Change it there to shut out every phone."
    : "A new key shuts out every other phone.";
}

for (const name of ["hold", "zoom", ...switches]) {
  const value = () => String(switches.includes(name) ? $(name).checked : $(name).value);
  on($(name), "change", () => change("POST", { [name]: value() }));
}
for (const name of transitions) {
  on($(name), "change", () => change("POST", Object.fromEntries(transitions.map(part => [part, $(part).value]))));
}
on($("reset"), "click", () => change("DELETE"));
on($("reload"), "click", async () => {
  await call("POST", "reload");
  toast("Reading the folders again");
  refresh();
});
on($("invite"), "click", async () => {
  await showGuests(await call("POST", "guests"));
  $("copy").focus();
  $("invitation").scrollIntoView({ block: "nearest" });
});
on($("copy"), "click", () => copy($("guests-link"), "The link is copied"));
on($("revoke"), "click", async () => {
  await showGuests(await call("DELETE", "guests"));
  $("invite").focus();
  toast("The link no longer works");
});
on($("renew"), "click", () => openDialog("sure"));
on($("renew-surely"), "click", async () => {
  closeDialogs();
  const { key } = await call("POST", "key").catch(error => {
    throw error.status ? error : new Error("the screen cannot be reached, so the old key still holds");
  });
  await call("PUT", "key", { key }).catch(async error => {
    // With no answer it may have been done, and only then does the new key open anything.
    const opens = () => request("access", { headers: { Authorization: "Bearer " + key } }).then(() => true, e => e.status ? false : null);
    let done = !error.status && await opens();
    while (done === null) done = await sleep(1500).then(opens);
    if (!done) throw error.status ? error : new Error("the screen was not reached, so the old key still holds");
  });
  write("new-key", credentials.key = key);
  $("new-key").scrollIntoView({ block: "center" });
  toast("The old keys no longer work");
});
// Another phone may change the link, and the screen tells nobody.
setInterval(() => isShown("settings") && !document.hidden && refresh(), 2000);
