// Sends files one by one, so that they arrive in order and each has its own answer.

import { $, counted, entry, on, sentence, single, sleep, unreachable } from "./common.js";

const longestStall = 120000; // longer than the screen may take to check a file

let allowed = {}, batch = [];

export function allow(access) {
  allowed = access;
  $("sending").hidden = !access.uploads;
}

function post(file, progress) {
  return new Promise(resolve => {
    const request = new XMLHttpRequest(), form = new FormData(); // fetch tells of no progress
    let stall;
    const moved = () => {
      clearTimeout(stall);
      stall = setTimeout(() => request.abort(), longestStall);
    };
    form.append("file", file);
    request.open("POST", "api/pictures");
    request.responseType = "json";
    request.upload.onprogress = event => {
      moved();
      progress(event.loaded / event.total);
    };
    request.onloadend = () => {
      clearTimeout(stall);
      const { status, response } = request;
      resolve({ status, error: status === 200 ? "" : response?.files?.[0].error ?? response?.error ?? unreachable });
    };
    moved();
    request.send(form);
  });
}

function showProgress() {
  const sum = of => batch.reduce((total, upload) => total + of(upload), 0);
  const done = sum(upload => upload.done), refused = sum(upload => Boolean(upload.error));
  const text = done < batch.length ? `Sending ${done + 1} of ${batch.length}…` : `${counted(done - refused, "file")} sent${refused ? `, ${refused} refused` : ""}`;
  if ($("sent").textContent !== text) $("sent").textContent = text;
  $("progress").value = sum(upload => (upload.file.size + 1) * (upload.done ? 1 : upload.part)) / sum(upload => upload.file.size + 1);
}

async function send(upload) {
  const note = text => {
    upload.row.lastElementChild.textContent = sentence(text);
    showProgress();
  };
  let answer = upload.file.size > allowed.largest && { error: `it is too large: the limit is ${allowed.largest / 1e9} GB` };
  while (!answer || answer.status === 429) {
    if (answer) await sleep(2000); // the screen is busy with others
    answer = await post(upload.file, part => {
      upload.part = part;
      note(part < 1 ? `${Math.floor(100 * part)}%` : "checking…");
    });
  }
  Object.assign(upload, { done: true, error: answer.error });
  upload.row.className = upload.error ? "bad" : "good";
  if (upload.error) $("uploads").prepend(upload.row); // where it is seen
  note(upload.error || "sent");
}

const sendAll = single(async () => {
  for (const upload of batch) {
    if (!upload.done) await send(upload);
  }
});

function add(files) {
  if (!files.length || !allowed.uploads) return;
  if (batch.every(upload => upload.done)) {
    batch = [];
    $("uploads").replaceChildren();
  }
  for (const file of files) {
    batch.push({ file, part: 0, done: false, row: $("uploads").appendChild(entry(file.name, "waiting")) });
  }
  $("batch").hidden = false;
  showProgress();
  sendAll();
}

on($("chosen"), "change", () => {
  add([...$("chosen").files]);
  $("chosen").value = "";
});
on(document, "dragover", event => event.preventDefault());
on(document, "drop", event => {
  event.preventDefault();
  add([...event.dataTransfer.files]);
});
on(window, "beforeunload", event => batch.some(upload => !upload.done) && event.preventDefault());
