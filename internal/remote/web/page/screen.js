// What is on the screen now, and the buttons under it.

import { call, load } from "./api.js";
import { $, clone, closeDialogs, counted, isShown, label, on, openDialog, single, toast, write } from "./common.js";
import { setHidden, waking } from "./file.js";

const fadeTime = 4000; // after a change, the picture is fetched more often for this long
const reactionTime = 400; // a tap so soon after the preview changed may have been meant for the one before
const restAfterHiding = 1000; // for the preview to move on
const slideTime = 1000; // for which the volume's slider is the finger's, and not the screen's

let status = {}, changed = 0, fetched = 0, slid = -Infinity;
// The preview lags behind the screen. Its name and its Hide are for what it shows.
let preview = { scene: "", files: [], since: 0, before: [] }, hidden = { ids: [], at: -Infinity };

function describe(scene) {
  const name = scene || (status.asleep ? "The screen is asleep" : "Nothing to show");
  write("scene", name);
  $("live").alt = "On the screen: " + name;
}

const hideable = files => files.filter(({ id }) => !hidden.ids.includes(id));

const look = single(async () => {
  fetched = performance.now();
  const headers = await load($("live"), "screen.jpg?small");
  const { scene, files } = JSON.parse(decodeURIComponent(headers.get("Fxdemo-Shows")));
  if (JSON.stringify(files) !== JSON.stringify(preview.files)) {
    preview = { files, since: performance.now(), before: hideable(preview.files) };
    hidden.ids = hidden.ids.filter(id => files.some(file => file.id === id));
  }
  describe(preview.scene = scene);
  $("hide").disabled = !hideable(files).length;
});

function follow() {
  const now = performance.now(), behind = now - changed < fadeTime || preview.scene !== status.scene;
  const rest = behind ? 400 : status.asleep || status.paused ? 10000 : 2000;
  if (isShown("live") && !document.hidden && $("offline").hidden && now - fetched >= rest) look();
}

function whyAsleep({ byHours, until } = {}) {
  if (byHours) return until ? `These are its off hours, until ${until}.` : "These are its off hours, which never end.";
  return until ? `It was put to sleep, and wakes at ${until}.` : "It was put to sleep, until you wake it.";
}

export function show(latest) {
  status = latest;
  changed = performance.now();
  if (!$("live").src) describe(status.scene);
  const count = status.count ? counted(status.count, "scene") + " in the show" : "No pictures to show";
  write("count", status.asleep ? whyAsleep(status.night) : status.outside ? "Outside its hours: " + status.outside : count);
  $("asleep").hidden = !status.asleep;
  label($("pause"), ...status.paused ? ["Play", "play"] : ["Pause", "pause"]);
  label($("sleep"), ...status.dark ? ["Wake", "sun"] : ["Sleep", "moon"]);
  $("sound").hidden = !status.audible;
  if (performance.now() - slid > slideTime) $("volume").value = status.volume;
  $("saying").hidden = !status.message;
  write("said", status.message);
  write("standing", status.standing ? `Then “${status.standing}” comes back.` : "");
  write("unsay", status.standing ? "Clear both" : "Clear");
  follow();
}

async function hide(file) {
  hidden = { ids: [...hidden.ids, file.id], at: performance.now() };
  const forget = () => {
    hidden.ids = hidden.ids.filter(id => id !== file.id);
    $("hide").disabled = !hideable(preview.files).length;
  };
  $("hide").disabled = !hideable(preview.files).length;
  const undo = async () => {
    await setHidden(file, false).finally(forget);
    await call("POST", `files/${file.id}/show`).catch(() => {}); // a screen in step with others cannot
  };
  await setHidden(file, true, undo).catch(error => {
    forget();
    throw error;
  });
}

function askWhich(files) {
  $("candidates").replaceChildren(...files.map(file => {
    const choice = clone("candidate");
    choice.querySelector("span").textContent = file.name;
    choice.setAttribute("aria-label", "Hide " + file.name);
    load(choice.querySelector("img"), `files/${file.id}/thumbnail.jpg`).catch(() => {}); // its name is left
    on(choice, "click", () => {
      closeDialogs();
      return hide(file);
    });
    return choice;
  }));
  openDialog("which");
}

// tell gives a command. A screen that sleeps shows nothing of it, so then the page says what became of it.
async function tell(outcome, ...command) {
  const { dark } = await call("POST", ...command);
  if (dark) toast("The screen is asleep" + outcome, { offer: waking });
}

on($("hide"), "click", () => {
  const now = performance.now(), earlier = now - preview.since < reactionTime ? preview.before : [];
  const files = [...new Map([...earlier, ...hideable(preview.files)].map(file => [file.id, file])).values()];
  if (now - hidden.at < restAfterHiding || !files.length) return;
  return files.length === 1 ? hide(files[0]) : askWhich(files);
});
for (const way of ["previous", "next"]) on($(way), "click", () => tell(", so it has not moved", way));
on($("pause"), "click", () => status.paused ? tell(", and will play when it wakes", "play") : tell(", and will wake paused", "pause"));
on($("sleep"), "click", () => call("POST", status.dark ? "wake" : "sleep"));
on($("volume"), "input", () => slid = performance.now());
on($("volume"), "change", () => call("POST", "settings", { volume: $("volume").value }).catch(error => {
  $("volume").value = status.volume;
  throw error;
}));
on($("message"), "submit", async () => {
  if (!$("words").value.trim()) throw new Error("type a message first");
  const message = { text: $("words").value, for: $("length").value, at: $("at").value };
  await tell(", and shows no message until it wakes", "message", message);
  $("words").value = "";
});
on($("unsay"), "click", async () => {
  await call("POST", "message", { text: "" });
  $("say").focus();
});
setInterval(follow, 200);
