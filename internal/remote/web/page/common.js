// What every part of the page uses. Text only ever enters it through textContent.

export const $ = id => document.getElementById(id);
export const clone = id => $(id).content.firstElementChild.cloneNode(true);
export const sleep = ms => new Promise(resolve => setTimeout(resolve, ms));
export const counted = (n, noun) => `${n.toLocaleString("en")} ${noun}${n === 1 ? "" : "s"}`;
export const sentence = text => text.charAt(0).toUpperCase() + text.slice(1);
export const isShown = id => $(id).offsetParent !== null;
export const unreachable = "the screen cannot be reached";

// request throws an Error that has the status, unless there was no answer.
export async function request(path, options = {}) {
  const response = await fetch("api/" + path, { signal: AbortSignal.timeout(15000), ...options })
    .catch(() => { throw new Error(unreachable); });
  if (!response.ok) {
    const { error = unreachable } = await response.json().catch(() => ({}));
    throw Object.assign(new Error(error), { status: response.status });
  }
  return response;
}

export async function call(method, path, body) {
  return (await request(path, { method, body: JSON.stringify(body) })).json();
}

// load shows a picture of the API's, with no flicker between it and the last.
export async function load(img, path, options) {
  const picture = await (await request(path, options)).blob();
  img.onload = () => URL.revokeObjectURL(img.src);
  img.src = URL.createObjectURL(picture);
}

let toastEnds;
export function toast(text) {
  $("toast").textContent = sentence(text);
  clearTimeout(toastEnds);
  toastEnds = setTimeout(() => $("toast").textContent = "", 4000);
}

// on runs an action of the user's, and says why if it fails.
export function on(element, event, action) {
  element.addEventListener(event, async e => {
    if (event === "submit") e.preventDefault();
    try {
      await action(e);
    } catch (error) {
      toast(error.message);
    }
  });
}

// label gives a button without words its name and its icon.
export function label(button, name, icon) {
  button.setAttribute("aria-label", name);
  button.title = name;
  button.querySelector("use").setAttribute("href", "#i-" + icon);
}

// single returns a trigger for work that never overlaps itself, and runs once more
// if it was triggered meanwhile. Its failures are an outage, which main.js reports.
export function single(work) {
  let running = false, wanted = false;
  return async () => {
    wanted = true;
    if (running) return;
    for (running = true; wanted;) {
      wanted = false;
      await work().catch(() => {});
    }
    running = false;
  };
}

export function entry(name, note) {
  const item = clone("entry");
  item.firstElementChild.textContent = name;
  item.lastElementChild.textContent = sentence(note);
  return item;
}
