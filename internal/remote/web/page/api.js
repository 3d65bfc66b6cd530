// Talks to the screen.

import { $ } from "./common.js";

export const unreachable = "the screen cannot be reached";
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

// request throws an Error that has the status, unless there was no answer.
export async function request(path, options = {}) {
  const wait = new AbortController();
  setTimeout(() => wait.abort(), longestWait);
  const headers = { ...authorization(), ...options.headers };
  const response = await fetch("api/" + path, { signal: wait.signal, ...options, headers })
    .catch(() => { throw new Error(unreachable); });
  setClock(response);
  if (!response.ok) {
    const { error = unreachable } = await response.json().catch(() => ({}));
    throw Object.assign(new Error(error), { status: response.status });
  }
  return response;
}

// call tells the screen when a change was asked for, so that it is not made if it comes late.
export async function call(method, path, body) {
  if (!$("offline").hidden) throw new Error(unreachable);
  const headers = method === "GET" ? {} : { "Fxdemo-Tapped": Math.round(performance.now() + clockOffset) };
  return (await request(path, { method, headers, body: JSON.stringify(body) })).json();
}

// load shows a picture of the API's, with no flicker between it and the last, and returns its headers.
export async function load(img, path) {
  const response = await request(path), address = URL.createObjectURL(await response.blob());
  await new Promise(resolve => Object.assign(img, { onload: resolve, onerror: resolve, src: address }));
  URL.revokeObjectURL(address);
  return response.headers;
}

const longestStall = 120000; // longer than the screen may take to check a file

// post sends a file, and returns its error and its status, which is 0 if there was no answer.
export function post(path, file, progress) {
  return new Promise(resolve => {
    const request = new XMLHttpRequest(), form = new FormData(); // fetch tells of no progress
    let stall;
    const moved = () => {
      clearTimeout(stall);
      stall = setTimeout(() => request.abort(), longestStall);
    };
    form.append("file", file);
    request.open("POST", "api/" + path);
    for (const header of Object.entries(authorization())) request.setRequestHeader(...header);
    request.responseType = "json";
    request.upload.onprogress = event => {
      moved();
      progress(event.loaded / event.total);
    };
    request.onloadend = () => {
      clearTimeout(stall);
      const { status, response } = request;
      const error = status === 200 ? "" : response?.files?.[0].error ?? response?.error ?? unreachable;
      resolve({ status, error });
    };
    moved();
    request.send(form);
  });
}
