// Changes tabs. Each is a step for the browser's Back, and keeps how far it was scrolled.

import { $, closeDialogs, isShown, on, place } from "./common.js";
import * as pictures from "./pictures.js";
import * as settings from "./settings.js";

const wide = matchMedia("(min-width: 60rem)");

let settled = null; // the tab whose place has been found again, and is now the user's to change

export function refresh() {
  return Promise.all([isShown("pictures") && pictures.refresh(), isShown("settings") && settings.refresh()]);
}

// open shows the tab that the browser's history has.
export async function open() {
  const name = $("tabs").hidden ? "screen" : history.state?.tab ?? "screen";
  const current = name === "screen" && wide.matches ? "pictures" : name;
  const arriving = name !== settled;
  document.body.dataset.tab = name;
  for (const tab of $("tabs").children) {
    if (tab.dataset.tab === current) tab.setAttribute("aria-current", "page");
    else tab.removeAttribute("aria-current");
  }
  if (!arriving) return refresh();
  pictures.release();
  const top = place.scroll[name] ?? 0;
  settled = null;
  scrollTo(0, top);
  const tooShort = scrollY < top - 1; // until its content has come
  await refresh();
  if (document.body.dataset.tab !== name) return;
  if (tooShort) scrollTo(0, top);
  settled = name;
}

for (const tab of $("tabs").children) {
  on(tab, "click", () => {
    if (tab.dataset.tab === document.body.dataset.tab) return scrollTo(0, 0);
    if (settled) place.scroll[settled] = scrollY;
    history.pushState({ tab: tab.dataset.tab }, "");
    return open();
  });
}
on(window, "popstate", () => {
  closeDialogs();
  return open();
});
on(window, "scroll", () => settled && (place.scroll[settled] = scrollY));
on(wide, "change", open);
history.scrollRestoration = "manual";
