// Pairs the page, and keeps it in touch with the screen.

import { credentials, request } from "./api.js";
import { $, closeDialogs, copy, on, sentence, sleep, write } from "./common.js";
import * as file from "./file.js";
import * as pictures from "./pictures.js";
import * as screen from "./screen.js";
import * as settings from "./settings.js";
import * as tabs from "./tabs.js";
import * as uploads from "./uploads.js";

const longestSilence = 12000; // the screen says something every five seconds
const isIOS = /iPhone|iPad/.test(navigator.userAgent);

let offered = null, attempt = new AbortController(), edition;

const keyIn = link => new URLSearchParams(link.slice(link.indexOf("#") + 1)).get("key") ?? "";

function offer(key, scanned) {
  offered = { key: key.replace(/[^ -~]/g, "?"), scanned }; // a header takes no other letters
  Object.assign(credentials, offered);
  attempt.abort();
}

// takeKey leaves the key in neither the address bar nor the tab's history.
function takeKey() {
  const key = keyIn(location.hash);
  history.replaceState(history.state, "", location.pathname);
  if (key) offer(key, true);
}

function showState(state) {
  if ($("state").textContent !== state) $("state").textContent = $("state").dataset.state = state;
  $("offline").hidden = state !== "Offline";
}

// forget leaves nothing of the show on a phone that has been shut out.
function forget() {
  closeDialogs();
  for (const img of document.querySelectorAll("img[src^='blob:']")) img.removeAttribute("src");
  for (const id of ["toast", "candidates"]) $(id).replaceChildren();
  write("guests-link", "");
}

// dropOldKeys leaves on the page no key but the one that has just been seen to work.
function dropOldKeys() {
  if ($("new-key").textContent !== credentials.key) write("new-key", "");
  if (keyIn($("own-link").textContent) !== credentials.key) write("own-link", "");
  if (!credentials.key) $("scanned").hidden = true;
}

function showAccess(access) {
  const owner = access && !access.guest, wasOwner = document.body.classList.contains("is-owner");
  $("pairing").hidden = Boolean(access);
  $("screen").hidden = !access;
  $("tabs").hidden = $("pictures").hidden = $("settings").hidden = !owner;
  document.body.classList.toggle("is-guest", Boolean(access?.guest));
  document.body.classList.toggle("is-owner", Boolean(owner));
  if (!owner || !$("offline").hidden) showState("");
  if (wasOwner && !owner) forget();
  dropOldKeys();
  uploads.allow(access);
  if (access) {
    document.title = $("name").textContent = access.name;
    settings.allow(access);
    file.allow(access);
  }
  tabs.open();
}

function showUnsaved(unsaved = "") {
  const [, what = "", cause = ""] = unsaved.match(/^(.*?): (.*)/s) ?? [];
  $("unsaved").hidden = !unsaved;
  write("unsaved-what", sentence(what.replace(/, ([^,]*)$/, " and $1")));
  write("unsaved-cause", sentence(cause));
}

function show(status) {
  showState(status.asleep ? "Asleep" : status.paused ? "Paused" : "Playing");
  showUnsaved(status.unsaved);
  screen.show(status);
  pictures.mark(status);
  if (status.edition !== edition) tabs.refresh();
  edition = status.edition;
}

// listen reads the events itself, as an EventSource cannot tell silence from an outage.
async function listen(signal, heard) {
  const reader = (await request("events", { signal })).body.getReader(), decoder = new TextDecoder();
  for (let text = ""; ;) {
    const { done, value } = await reader.read();
    if (done) return;
    heard();
    const events = (text + decoder.decode(value, { stream: true })).split("\n\n");
    text = events.pop();
    const latest = events.filter(event => event.startsWith("data: ")).pop();
    if (latest) show(JSON.parse(latest.slice("data: ".length)));
  }
}

// visit lasts as long as one connection, and returns how long to wait before the next.
async function visit(signal, heard) {
  const trying = offered, { key, scanned } = credentials;
  try {
    const access = await (await request(key && scanned ? "access?scanned" : "access", { method: "POST", signal })).json();
    if (trying) $("scanned").hidden = !(scanned && isIOS);
    // Coming back with the cookie alone shows that it was kept. On iOS, only a later visit does.
    if (trying && !isIOS) fetch("api/access", { method: "POST" }).catch(() => {});
    if (offered === trying) offered = null;
    $("key").value = $("pairing-error").textContent = "";
    showAccess(access);
    if (access.guest) return 5000;
    edition = undefined;
    await listen(signal, heard);
    return 200;
  } catch (error) {
    if (error.status !== 401) {
      if (!signal.aborted) showState("Offline");
      return 1500;
    }
    if (trying) $("pairing-error").textContent = "That key or link does not work here.";
    if (offered === trying) offered = null;
    if (credentials.key === key) credentials.key = "";
    if (!key) showAccess(null);
    return key ? 0 : 5000; // a cookie may still be good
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
      watchdog = setTimeout(() => {
        showState("Offline");
        current.abort();
      }, longestSilence);
    };
    heard();
    const pause = await visit(current.signal, heard);
    clearTimeout(watchdog);
    await Promise.race([sleep(pause), aborted]);
  }
}

on($("pair"), "submit", () => {
  const typed = $("key").value.trim();
  offer(typed.includes("#key=") ? keyIn(typed) : typed, false);
});
on($("key"), "input", () => write("pairing-error", ""));
on($("reveal"), "click", () => {
  const revealed = $("key").type === "password";
  $("key").type = revealed ? "text" : "password";
  write("reveal", revealed ? "Hide the key" : "Show the key");
});
// The window of iOS's Code Scanner forgets its cookies. Its Safari button passes on the address alone.
on($("to-safari"), "click", () => {
  history.replaceState(history.state, "", "#" + new URLSearchParams({ key: credentials.key }));
  write("own-link", location.href);
  copy($("own-link"), "Copied. Now tap the compass, or paste it in Safari.");
});
on($("stay"), "click", () => {
  $("scanned").hidden = true;
  history.replaceState(history.state, "", location.pathname);
});
on(window, "hashchange", takeKey);
on(document, "visibilitychange", () => attempt.abort());
takeKey();
keepInTouch();
