// What is on the screen now, and the buttons under it.

import { $, call, counted, isShown, label, load, on, single, toast } from "./common.js";

const fadeTime = 4000; // after a change, the picture is fetched more often for this long

let status = {}, changed = 0, fetched = 0;

const look = single(async () => {
  fetched = performance.now();
  await load($("live"), "screen.jpg?small");
});

function follow() {
  const now = performance.now();
  const rest = now - changed < fadeTime ? 400 : status.asleep || status.paused ? 10000 : 2000;
  if (isShown("live") && !document.hidden && $("offline").hidden && now - fetched >= rest) look();
}

export function show(latest) {
  status = latest;
  changed = performance.now();
  const scene = status.scene || (status.asleep ? "The screen is asleep" : "Nothing to show");
  $("scene").textContent = scene;
  $("live").alt = "On the screen: " + scene;
  $("count").textContent = status.count ? counted(status.count, "scene") + " in the show" : "No pictures yet";
  $("asleep").hidden = !status.asleep;
  $("hide").disabled = !status.file;
  label($("pause"), ...status.paused ? ["Play", "play"] : ["Pause", "pause"]);
  label($("sleep"), ...status.asleep ? ["Wake", "sun"] : ["Sleep", "moon"]);
  $("saying").hidden = !status.message;
  $("said").textContent = status.message;
  follow();
}

on($("previous"), "click", () => call("POST", "previous"));
on($("next"), "click", () => call("POST", "next"));
on($("pause"), "click", () => call("POST", status.paused ? "play" : "pause"));
on($("sleep"), "click", () => call("POST", status.asleep ? "wake" : "sleep"));
on($("hide"), "click", async () => {
  await call("POST", `files/${status.file}/hide`);
  toast("Hidden. Pictures can bring it back.");
});
on($("message"), "submit", async () => {
  await call("POST", "message", { text: $("words").value, for: $("length").value });
  $("words").value = "";
});
on($("unsay"), "click", async () => {
  await call("POST", "message", { text: "" });
  $("say").focus();
});
setInterval(follow, 200);
