// Talks to the screen.

import { $ } from "./common.js";

const unreachable = "the screen cannot be reached";
const unanswered = "the screen did not answer, so it is not known whether that was done";
const longestWait = 15000;

// The key of the link that opened the page goes with every request, for a browser that keeps no cookie.
export const credentials = { key: "", scanned: false };
export const authorization = () => credentials.key ? { Authorization: "Bearer " + credentials.key } : {};

let clockOffset; // from this page's clock to the screen's

// A slow answer makes the screen's clock seem behind, so only a large step back is believed.
function setClock(response) {
  const offset = parseInt(response.headers.get("Fxdemo-Time")) - performance.now();
  if (!isNaN(offset) && !(offset < clockOffset && offset > clockOffset - longestWait)) clockOffset = offset;
}

// isLost reports whether there was no answer, or only a proxy's.
export const isLost = status => !status || [502, 503, 504].includes(status);

// request throws an Error that has the status, unless there was no answer.
export async function request(path, { within = longestWait, ...options } = {}) {
  const wait = new AbortController();
  setTimeout(() => wait.abort(), within);
  const headers = { ...authorization(), ...options.headers };
  const response = await fetch("api/" + path, { signal: wait.signal, ...options, headers })
    .catch(() => { throw new Error(unreachable); });
  setClock(response);
  if (!response.ok) {
    const { error = unreachable } = await response.json().catch(() => ({}));
    throw Object.assign(new Error(error), { status: isLost(response.status) ? undefined : response.status });
  }
  return response;
}

// call tells the screen when a change was asked for, so that it is not made if it comes late.
export async function call(method, path, body) {
  if (!$("offline").hidden) throw new Error(unreachable);
  const headers = method === "GET" ? {} : { "Fxdemo-Tapped": Math.round(performance.now() + clockOffset) };
  return request(path, { method, headers, body: JSON.stringify(body) }).then(response => response.json()).catch(error => {
    throw error.status || method === "GET" ? error : new Error(unanswered);
  });
}

// load shows a picture of the API's, with no flicker between it and the last, and returns its headers.
export async function load(img, path) {
  const response = await request(path), address = URL.createObjectURL(await response.blob());
  await new Promise(resolve => Object.assign(img, { onload: resolve, onerror: resolve, src: address }));
  URL.revokeObjectURL(address);
  return response.headers;
}
