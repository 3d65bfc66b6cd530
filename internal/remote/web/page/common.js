// What every part of the page uses. Text only ever enters it through textContent.
// All of the page must run in Safari 15, which is the last on many phones that are still in use.

export const $ = id => document.getElementById(id);
export const clone = id => $(id).content.firstElementChild.cloneNode(true);
export const sleep = ms => new Promise(resolve => setTimeout(resolve, ms));
export const number = n => n.toLocaleString("en");
export const counted = (n, noun) => `${number(n)} ${noun}${n === 1 ? "" : "s"}`;
export const sentence = text => text.charAt(0).toUpperCase() + text.slice(1);
export const isShown = id => $(id).offsetParent !== null;

// write leaves alone a text that has not changed, which a screen reader would say again.
export function write(id, text) {
  if ($(id).textContent !== text) $(id).textContent = text;
}

let toastEnds;
// toast says something for a moment, and may offer to undo it, or another action.
export function toast(text, { undo, offer = undo && ["Undo", undo], bad = false } = {}) {
  const end = () => {
    $("toast").replaceChildren();
    clearTimeout(toastEnds);
  };
  end();
  $("toast").className = bad ? "is-bad" : "";
  $("toast").append(Object.assign(document.createElement("span"), { textContent: text }));
  if (offer) {
    const [textContent, action] = offer;
    on($("toast").appendChild(Object.assign(document.createElement("button"), { textContent })), "click", () => {
      end();
      return action();
    });
  }
  toastEnds = setTimeout(end, offer || bad ? 8000 : 4000);
}

// The second half of a double tap would undo the first, or hit whatever that has brought under the finger.
const doubleTap = { time: 500, reach: 32 };
let tapped = { timeStamp: -Infinity };
addEventListener("click", event => {
  if (!event.detail || !event.target.closest("button:not(.repeats)")) return; // a key has no detail
  const near = Math.hypot(event.clientX - tapped.clientX, event.clientY - tapped.clientY) < doubleTap.reach;
  if (near && event.timeStamp - tapped.timeStamp < doubleTap.time) {
    event.preventDefault();
    event.stopPropagation();
  } else {
    tapped = event;
  }
}, { capture: true });

// on runs an action of the user's, and says why if it fails.
export function on(element, event, action) {
  element.addEventListener(event, async e => {
    if (event === "submit") e.preventDefault();
    try {
      await action(e);
    } catch (error) {
      toast(sentence(error.message), { bad: true });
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
  let last = Promise.resolve(), next = null;
  return () => next ??= last = last.then(() => {
    next = null;
    return work().catch(() => {});
  });
}

export function entry(name, note) {
  const item = clone("entry");
  item.firstElementChild.textContent = name;
  item.lastElementChild.textContent = sentence(note);
  return item;
}

const shortList = 5;

// fillList shows the first rows of a list, and a button for the rest. One that scrolled would cut its rows off.
export function fillList(id, rows) {
  const list = $(id), more = list.nextElementSibling;
  list.replaceChildren(...rows);
  rows.forEach((row, i) => row.classList.toggle("is-more", i >= shortList));
  more.textContent = `Show all ${number(rows.length)}`;
  more.hidden = rows.length <= shortList || list.classList.contains("is-whole");
  more.onclick = () => {
    list.classList.add("is-whole");
    list.focus({ preventScroll: true });
    more.hidden = true;
  };
}

// copy selects an element's text and copies it. navigator.clipboard is only for pages that come over TLS.
export function copy(element, done) {
  getSelection().selectAllChildren(element);
  toast(document.execCommand("copy") ? done : "It is selected: copy it from there");
}

// Safari has dialogs from 15.4. Before, the style sheet makes one of an open element.
export function openDialog(id) {
  if ($(id).showModal) $(id).showModal();
  else $(id).setAttribute("open", "");
}

export function closeDialogs() {
  for (const dialog of document.querySelectorAll("dialog[open]")) {
    if (dialog.close) dialog.close();
    else dialog.removeAttribute("open");
  }
}
for (const button of document.querySelectorAll("dialog .cancel")) on(button, "click", closeDialogs);

// place is where the user is. It outlasts a reload, in a browser that stores anything.
export const place = { scroll: {}, find: "", order: "", hidden: false, page: 0 };
try {
  Object.assign(place, JSON.parse(sessionStorage.place ?? "{}"));
  addEventListener("pagehide", () => sessionStorage.place = JSON.stringify(place));
} catch {}
