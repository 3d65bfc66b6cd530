// Sends files one by one, so that they arrive in order and each has its own answer.

import { post, request } from "./api.js";
import { $, counted, entry, number, on, sentence, single, sleep, write } from "./common.js";

const retryAfter = 1500;
const mostTries = 5; // of one file while the screen does answer, since then the network is not to blame

let allowed = {}, batch = [];

export function allow(access) {
  allowed = access ?? {};
  $("sending").hidden = !allowed.uploads;
  $("receipt").hidden = Boolean(access) || !batch.length;
}

function showProgress() {
  const sum = of => batch.reduce((total, upload) => total + of(upload), 0);
  const done = sum(upload => upload.done), failed = sum(upload => Boolean(upload.error)), sent = done - failed;
  const outcome = `${counted(sent, "file")} sent${failed ? `, ${failed} refused` : ""}`;
  write("sent", done < batch.length ? `Sending ${done + 1} of ${batch.length}…` : outcome);
  const weight = upload => upload.file.size + 1;
  $("progress").value = sum(upload => weight(upload) * (upload.done ? 1 : upload.part)) / sum(weight);
  write("arrived", `${number(sent)} of your ${counted(batch.length, "file")} had arrived.`);
  if (done === batch.length) {
    $("arrivals").replaceChildren(...batch.map(({ row }) => row.cloneNode(true)));
  }
}

// reached waits until the screen answers. It returns an answer for the upload only if its key has ended.
async function reached(note) {
  for (;;) {
    await sleep(retryAfter);
    const status = await request("access").then(() => 200, error => error.status);
    if (status === 200) return null;
    if (status === 401) return { status };
    note("waiting for the network…");
  }
}

async function deliver(upload, note) {
  if (upload.file.size > allowed.largest) return { error: `it is too large: the limit is ${allowed.largest / 1e9} GB` };
  for (let tries = 1; ;) {
    // With "once", the screen keeps one copy of a file whose answer was lost on the way.
    const answer = await post("pictures?once", upload.file, part => {
      upload.part = part;
      note(part < 1 ? `${Math.floor(100 * part)}%` : "checking…");
    });
    const busy = answer.status === 429, lost = [0, 502, 503, 504].includes(answer.status);
    if (!busy && (!lost || tries++ === mostTries)) return answer;
    note(busy ? "waiting for its turn…" : "trying again…");
    const ended = await reached(text => {
      tries = 1;
      note(text);
    });
    if (ended) return ended;
  }
}

function finish(upload, error) {
  Object.assign(upload, { done: true, error });
  upload.row.className = error ? "bad" : "good";
  upload.row.lastElementChild.textContent = sentence(error || "sent");
}

const sendAll = single(async () => {
  for (const upload of batch) {
    if (upload.done) continue;
    const { status, error } = await deliver(upload, text => {
      upload.row.lastElementChild.textContent = sentence(text);
      showProgress();
    });
    if (status === 401) {
      for (const left of batch.filter(({ done }) => !done)) finish(left, "not sent: the link was withdrawn");
    } else {
      finish(upload, error);
      if (error) $("uploads").prepend(upload.row); // where it is seen
    }
    showProgress();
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

for (const chooser of [$("chosen"), $("documents")]) {
  on(chooser, "change", () => {
    add([...chooser.files]);
    chooser.value = "";
  });
}
on(document, "dragover", event => event.preventDefault());
on(document, "drop", event => {
  event.preventDefault();
  add([...event.dataTransfer.files]);
});
on(window, "beforeunload", event => batch.some(upload => !upload.done) && event.preventDefault());
