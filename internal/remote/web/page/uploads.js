// Sends files one by one, so that they arrive in order and each has its own answer.

import { $, counted, entry, fillList, number, on, sentence, single, write } from "./common.js";
import { send } from "./send.js";

let allowed = {}, batch = [];

export function allow(access) {
  allowed = access ?? {};
  $("sending").hidden = !allowed.uploads;
  $("receipt").hidden = Boolean(access) || !batch.length;
}

// Each upload ends with one of these as its outcome.
const outcomes = ["sent", "hidden", "refused", "unconfirmed"];

function showProgress() {
  const sum = of => batch.reduce((total, upload) => total + of(upload), 0);
  const [sent, ...others] = outcomes.map(outcome => sum(upload => upload.outcome === outcome));
  const done = sum(upload => Boolean(upload.outcome));
  const tally = [counted(sent, "file") + " sent", ...others.map((count, i) => count && `${number(count)} ${outcomes[i + 1]}`)];
  write("sent", done < batch.length ? `Sending ${done + 1} of ${batch.length}…` : tally.filter(Boolean).join(", "));
  const weight = upload => upload.file.size + 1;
  $("progress").value = sum(upload => weight(upload) * (upload.outcome ? 1 : upload.part)) / sum(weight);
  write("arrived", `${number(sent + others[0])} of your ${counted(batch.length, "file")} had arrived.`);
  if (done === batch.length) fillList("arrivals", batch.map(({ row }) => row.cloneNode(true)));
}

// showBatch lists first the files that did not go well, where they are seen.
function showBatch() {
  const rows = batch.map(({ row }) => row), isBad = row => row.classList.contains("bad");
  fillList("uploads", [...rows.filter(isBad), ...rows.filter(row => !isBad(row))]);
  showProgress();
}

function finish(upload, { error, unsure, hidden }) {
  const remedy = allowed.guest ? "" : ". Its eye, under Pictures, brings it back";
  const [outcome, note] = unsure ? ["unconfirmed", "it may or may not have arrived: " + error]
    : error ? ["refused", error] : hidden ? ["hidden", "not shown: this picture has been hidden" + remedy] : ["sent", "sent"];
  upload.outcome = outcome;
  upload.row.className = outcome === "sent" ? "good" : "bad";
  upload.row.lastElementChild.textContent = sentence(note);
}

function deliver(upload) {
  if (upload.file.size > allowed.largest) return { error: `it is too large: the limit is ${allowed.largest / 1e9} GB` };
  upload.row.classList.add("is-current");
  return send("pictures", upload.file, (note, part = upload.part) => {
    upload.part = part;
    upload.row.lastElementChild.textContent = sentence(note);
    showProgress();
  });
}

const sendAll = single(async () => {
  for (const upload of batch) {
    if (upload.outcome) continue;
    const answer = await deliver(upload);
    if (answer.status === 401) {
      if (answer.unsure) finish(upload, { unsure: true, error: "the link was withdrawn" });
      for (const left of batch.filter(({ outcome }) => !outcome)) finish(left, { error: "not sent: the link was withdrawn" });
    } else {
      finish(upload, answer);
    }
    showBatch();
  }
});

function add(files) {
  if (!files.length || !allowed.uploads) return;
  if (batch.every(upload => upload.outcome)) batch = [];
  for (const file of files) batch.push({ file, part: 0, outcome: "", row: entry(file.name, "waiting") });
  $("batch").hidden = false;
  showBatch();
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
on(window, "beforeunload", event => batch.some(upload => !upload.outcome) && event.preventDefault());
