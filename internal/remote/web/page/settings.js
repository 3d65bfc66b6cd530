// The show's settings, the guests' link, the skipped files and the key.

import { call, credentials, load, request } from "./api.js";
import {
  $, closeDialogs, copy, counted, entry, isShown, number, on, openDialog, sentence, single, sleep, toast, write,
} from "./common.js";

const holds = [3, 5, 8, 15, 30, 60, 300, 900, 3600, 86400];
const drifts = new Map([[1, "Off"], [1.08, "Slight"], [1.15, "Gentle"], [1.3, "Strong"]]);
const switches = ["shuffle", "caption", "clock"];

function spoken(seconds) {
  const units = [[86400, "day"], [3600, "hour"], [60, "minute"]];
  const [length, unit] = units.find(([length]) => seconds && seconds % length === 0) ?? [1, "second"];
  return counted(seconds / length, unit);
}

const families = new Map([["set", "Mixes"], ["builtin", "Wipes"], ["move", "Moves"], ["3d", "3D"]]);

function transitionName(text) {
  const [, family, name] = text.match(/^(?:(\w+):)?(.*)$/s), words = name.replaceAll("-", " ").replaceAll(",", ", ");
  return { set: sentence(words) + " mix", "3d": "3D " + words }[family] ?? (sentence(words) || "The show’s own");
}

// fill leaves a list alone unless its choices have changed, as it may be open.
function fill(select, values, chosen, name, text = String) {
  const listed = values.map(text).join(" ");
  if (select.dataset.listed !== listed) {
    select.dataset.listed = listed;
    const groups = new Map([[undefined, select]]);
    select.replaceChildren();
    for (const value of values) {
      const label = families.get(text(value).split(":")[0]);
      if (!groups.has(label)) groups.set(label, Object.assign(document.createElement("optgroup"), { label }));
      if (label && !groups.get(label).parentNode) select.append(groups.get(label));
      groups.get(label).append(new Option(name(value), text(value)));
    }
  }
  if (select.value !== text(chosen)) select.value = text(chosen);
}

const including = (numbers, own) => [...new Set([...numbers, own])].sort((a, b) => a - b);

function showSettings(settings) {
  fill($("hold"), including(holds, settings.hold), settings.hold, spoken, seconds => seconds + "s");
  fill($("zoom"), including(drifts.keys(), settings.zoom), settings.zoom, zoom => drifts.get(zoom) ?? "× " + zoom);
  fill($("schema"), [...new Set(["", ...settings.schemas, settings.schema])], settings.schema, transitionName);
  for (const name of switches) $(name).checked = settings[name];
  for (const [name, differs] of Object.entries(settings.differ)) $(name).parentNode.classList.toggle("differs", differs);
  $("differing").hidden = !Object.values(settings.differ).includes(true);
  $("reset").setAttribute("aria-disabled", !settings.changed);
}

async function showGuests({ link }) {
  $("uninvited").hidden = Boolean(link);
  $("invitation").hidden = !link;
  if (link && (link !== $("guests-link").value || !$("guests-code").src)) await load($("guests-code"), "guests.png");
  if ($("guests-link").value !== link) $("guests-link").value = link;
}

// list leaves the rows alone unless they have changed, as someone may be reading them.
function list(id, { files, total }) {
  const rows = files.map(file => entry(file.name, file.reason));
  if (total > files.length) rows.push(entry(`And ${number(total - files.length)} more`, "the command fxdemo -check lists them all"));
  if (rows.map(row => row.textContent).join("") !== $(id).textContent) $(id).replaceChildren(...rows);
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

let changes = 0, changing = 0;

async function change(method, body) {
  changes++;
  changing++;
  await call(method, "settings", body).finally(() => {
    changing--;
    refresh();
  });
}

export const refresh = single(async () => {
  const before = changes, settings = await call("GET", "settings");
  if (changes === before && !changing) showSettings(settings); // or it would undo a tap that is on its way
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

for (const name of ["hold", "schema", "zoom", ...switches]) {
  const value = () => String(switches.includes(name) ? $(name).checked : $(name).value);
  on($(name), "change", () => change("POST", { [name]: value() }));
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
  const { key } = await call("POST", "key");
  await call("PUT", "key", { key }).catch(async error => {
    // With no answer it may have been done, and only then does the new key open anything.
    const opens = () => request("access", { headers: { Authorization: "Bearer " + key } }).then(() => true, e => e.status ? false : null);
    let done = !error.status && await opens();
    while (done === null) done = await sleep(1500).then(opens);
    if (!done) throw error;
  });
  $("new-key").value = credentials.key = key;
  $("new-key").hidden = false;
  toast("The old keys no longer work");
});
for (const id of ["guests-link", "new-key"]) on($(id), "focus", () => $(id).select());
// Another phone may change the link, and the screen tells nobody.
setInterval(() => isShown("settings") && !document.hidden && refresh(), 2000);
