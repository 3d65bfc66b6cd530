// Gets one file to the screen, over a network that may drop or die without a word.

import { authorization, isLost, request } from "./api.js";
import { sleep } from "./common.js";

const askAfter = 2000, longestStall = 8000, retryAfter = 1000;
const mostTries = 5; // while the screen does answer, since then the network is not to blame

// A question is given up soon, as the connection that it takes may be dead too.
const ask = path => request(path, { within: longestStall / 2 }).then(response => response.json());

// post returns the status and the body of the answer. The status is 0 if there was none.
function post(path, once, file, progress) {
  return new Promise(resolve => {
    const sending = new XMLHttpRequest(), form = new FormData(); // fetch tells of no progress
    let moved = performance.now();
    // A file that stands still may be in a queue on the way, or being checked. Only the screen can tell.
    const watch = setInterval(() => {
      const still = performance.now() - moved;
      if (still > longestStall) sending.abort();
      else if (still > askAfter) ask("uploads/" + once).then(({ alive }) => alive && (moved = performance.now()), () => {});
    }, askAfter / 2);
    form.append("file", file);
    sending.open("POST", `api/${path}?once=${once}`);
    for (const header of Object.entries(authorization())) sending.setRequestHeader(...header);
    sending.responseType = "json";
    sending.upload.onprogress = event => {
      moved = performance.now();
      progress(event.loaded / event.total);
    };
    sending.onloadend = () => {
      clearInterval(watch);
      resolve({ status: sending.status, body: sending.response });
    };
    sending.send(form);
  });
}

// send tries until the screen has answered, and returns the status, the answer's fields and any error. If an
// earlier try may have arrived all the same, it says so with unsure. Note is told how things stand.
export async function send(path, file, note) {
  const once = crypto.getRandomValues(new Uint32Array(3)).join("-"); // by which the screen knows it again
  let unsure = false;
  for (let tries = 1; ;) {
    const { status, body } = await post(path, once, file, part => {
      note(part < 1 ? `${Math.floor(100 * part)}%` : "checking…", part);
    });
    const lost = isLost(status) || status === 200 && !body;
    if (!lost && status !== 429) {
      const answer = { ...body, ...body?.files?.[0], status, unsure: unsure && status === 401 };
      return status === 200 ? answer : { error: `the answer was ${status}`, ...answer };
    }
    unsure ||= lost;
    if (lost && tries++ === mostTries) return { unsure, error: "the screen did not answer" };
    note(lost ? "trying again…" : "waiting for its turn…");
    for (;;) {
      await sleep(retryAfter);
      const failure = await ask("access").then(() => null, error => error);
      if (!failure) break;
      if (failure.status === 401) return { status: 401, unsure, error: failure.message };
      tries = 1;
      note("waiting for the network…");
    }
  }
}
