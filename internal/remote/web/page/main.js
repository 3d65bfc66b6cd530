// Pairs the page, keeps it in touch with the screen, and changes tabs.

import { $, isShown, on, request, sleep } from "./common.js";
import * as pictures from "./pictures.js";
import * as screen from "./screen.js";
import * as settings from "./settings.js";
import * as uploads from "./uploads.js";

const longestSilence = 12000; // the screen says something every five seconds
const wide = matchMedia("(min-width: 60rem)");

let offeredKey = "", attempt = new AbortController(), edition;

// takeKey leaves the key in neither the address bar nor the tab's history.
function takeKey() {
  offeredKey = new URLSearchParams(location.hash.slice(1)).get("key") ?? "";
  history.replaceState(null, "", location.pathname);
  attempt.abort();
}

function showState(state) {
  if ($("state").textContent !== state) $("state").textContent = $("state").dataset.state = state;
  $("offline").hidden = state !== "Offline";
}

function showAccess(access) {
  const owner = access && !access.guest;
  $("pairing").hidden = Boolean(access);
  $("screen").hidden = !access;
  $("tabs").hidden = $("pictures").hidden = $("settings").hidden = !owner;
  document.body.classList.toggle("is-guest", Boolean(access?.guest));
  if (!owner) {
    document.body.dataset.tab = "screen";
    showState("");
  }
  if (access) {
    document.title = $("name").textContent = access.name;
    uploads.allow(access);
    settings.allow(access);
  }
}

function refresh() {
  if (isShown("pictures")) pictures.refresh();
  if (isShown("settings")) settings.refresh();
}

function openTab(name) {
  document.body.dataset.tab = name;
  const current = name === "screen" && wide.matches ? "pictures" : name;
  for (const tab of $("tabs").children) {
    if (tab.dataset.tab === current) tab.setAttribute("aria-current", "page");
    else tab.removeAttribute("aria-current");
  }
  refresh();
}

// listen reads the events itself, as an EventSource cannot tell silence from an outage.
async function listen(heard) {
  const reader = (await request("events", { signal: attempt.signal })).body.pipeThrough(new TextDecoderStream()).getReader();
  for (let text = "", part; !(part = await reader.read()).done;) {
    heard();
    const events = (text + part.value).split("\n\n");
    text = events.pop();
    const latest = events.findLast(event => event.startsWith("data: "));
    if (!latest) continue;
    const status = JSON.parse(latest.slice("data: ".length));
    showState(status.asleep ? "Asleep" : status.paused ? "Paused" : "Playing");
    screen.show(status);
    pictures.mark(status.file);
    if (status.edition !== edition) refresh();
    edition = status.edition;
  }
}

// visit lasts as long as one connection, and returns how long to wait before the next.
async function visit(heard) {
  const key = offeredKey;
  try {
    const headers = key ? { Authorization: "Bearer " + key } : {};
    const access = await (await request("access", { method: "POST", headers, signal: attempt.signal })).json();
    if (offeredKey === key) offeredKey = "";
    $("key").value = $("pairing-error").textContent = "";
    showAccess(access);
    if (access.guest) return 5000;
    edition = undefined;
    await listen(heard);
    return 200;
  } catch (error) {
    if (error.status === 401) {
      if (offeredKey === key) offeredKey = "";
      if (key) $("pairing-error").textContent = "That key or link does not work here.";
      showAccess(null);
      return key ? 0 : 5000; // a cookie may still be good
    }
    if (!attempt.signal.aborted || attempt.signal.reason === "silence") showState("Offline");
    return 1500;
  }
}

async function keepInTouch() {
  for (;;) {
    const current = attempt = new AbortController();
    const aborted = new Promise(resolve => current.signal.onabort = resolve);
    if (document.hidden) { // a browser has few connections for all its tabs
      await aborted;
      continue;
    }
    let watchdog;
    const heard = () => {
      clearTimeout(watchdog);
      watchdog = setTimeout(() => current.abort("silence"), longestSilence);
    };
    heard();
    const pause = await visit(heard);
    clearTimeout(watchdog);
    await Promise.race([sleep(pause), aborted]);
  }
}

on($("pair"), "submit", () => {
  offeredKey = $("key").value.trim().replace(/[^ -~]/g, "?"); // a header takes no other letters
  attempt.abort();
});
for (const tab of $("tabs").children) {
  on(tab, "click", () => {
    openTab(tab.dataset.tab);
    scrollTo(0, 0);
  });
}
on(wide, "change", () => openTab(document.body.dataset.tab));
on(window, "hashchange", takeKey);
on(document, "visibilitychange", () => attempt.abort());
takeKey();
openTab("screen");
keepInTouch();
