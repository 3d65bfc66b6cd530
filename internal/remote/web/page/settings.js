// The show's settings, the guests' link, the skipped files and the key.

import { $, call, counted, entry, load, on, sentence, single, toast } from "./common.js";

const holds = [3, 5, 8, 15, 30, 60, 300, 900, 3600, 86400];
const drifts = new Map([[1, "Off"], [1.08, "Slight"], [1.15, "Gentle"], [1.3, "Strong"]]);
const switches = ["shuffle", "caption", "clock"];

function spoken(seconds) {
  const [length, unit] = [[86400, "day"], [3600, "hour"], [60, "minute"]].find(([length]) => seconds && seconds % length === 0) ?? [1, "second"];
  return counted(seconds / length, unit);
}

const transitionName = name => name ? sentence(name.replace("builtin:", "").replace("3d:", "3D ").replaceAll("-", " ")) : "The show’s own";

// fill leaves a list alone unless its choices have changed, as it may be open.
function fill(select, values, chosen, name, text = String) {
  if ([...select.options].map(option => option.value).join() !== values.map(text).join()) {
    select.replaceChildren(...values.map(value => new Option(name(value), text(value))));
  }
  select.value = text(chosen);
}

const including = (numbers, own) => [...new Set([...numbers, own])].sort((a, b) => a - b);

function showSettings(settings) {
  fill($("hold"), including(holds, settings.hold), settings.hold, spoken, seconds => seconds + "s");
  fill($("zoom"), including(drifts.keys(), settings.zoom), settings.zoom, zoom => drifts.get(zoom) ?? "× " + zoom);
  fill($("schema"), ["", ...settings.schemas], settings.schema, transitionName);
  for (const name of switches) $(name).checked = settings[name];
  $("reset").setAttribute("aria-disabled", !settings.changed);
}

async function showGuests({ link }) {
  $("uninvited").hidden = Boolean(link);
  $("invitation").hidden = !link;
  if (link && (link !== $("guests-link").value || !$("guests-code").src)) await load($("guests-code"), "guests.png");
  $("guests-link").value = link;
}

function showSkipped({ files, total }) {
  const part = total > files.length ? ` These are the first ${files.length}.` : "";
  $("skipped-count").textContent = total ? `${counted(total, "file")} could not be played.${part}` : "Nothing has been skipped.";
  $("skipped").replaceChildren(...files.map(file => entry(file.name, file.reason)));
}

export const refresh = single(async () => {
  showSettings(await call("GET", "settings"));
  showSkipped(await call("GET", "skipped"));
  await showGuests(await call("GET", "guests"));
});

export function allow({ uploads, fixedKey }) {
  $("guests").hidden = !uploads;
  $("renew").hidden = fixedKey;
  $("key-note").textContent = fixedKey ? "The key is set by FXDEMO_KEY. Change it there to shut out every phone." : "A new key shuts out every other phone.";
}

for (const name of ["hold", "schema", "zoom", ...switches]) {
  const value = () => String(switches.includes(name) ? $(name).checked : $(name).value);
  on($(name), "change", () => call("POST", "settings", { [name]: value() }).finally(refresh));
}
on($("reset"), "click", async () => showSettings(await call("DELETE", "settings")));
on($("reload"), "click", async () => {
  await call("POST", "reload");
  toast("Reading the folders again");
});
on($("invite"), "click", async () => {
  await showGuests(await call("POST", "guests"));
  $("guests-link").focus();
});
on($("revoke"), "click", async () => {
  await showGuests(await call("DELETE", "guests"));
  $("invite").focus();
  toast("The link no longer works");
});
on($("renew"), "click", () => $("sure").showModal());
on($("keep-key"), "click", () => $("sure").close());
on($("renew-surely"), "click", async () => {
  $("sure").close();
  $("new-key").value = (await call("POST", "key")).key;
  $("new-key").hidden = false;
  toast("The old keys no longer work");
});
for (const id of ["guests-link", "new-key"]) on($(id), "focus", () => $(id).select());
