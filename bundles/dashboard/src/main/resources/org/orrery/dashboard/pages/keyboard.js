// Keeps the focus where someone without a mouse would want it.

import { here, place } from "./places.js";

/** A view's address is its name, and a job's id. A task's id may follow. */
const VIEW_NAMES = 2;

let shown = place(...here().slice(0, VIEW_NAMES));

/** @type {HTMLElement | SVGElement | undefined} the link that the task's panel was opened by */
let opener;

/** @param {string} selector */
const element = (selector) => /** @type {HTMLElement | null} */ (document.querySelector(selector));

addEventListener("keydown", (event) => {
  if (element("input:focus, dialog[open]")) {
    return;
  }
  if (event.key === "/" && element("input[type=search]")) {
    event.preventDefault();
    element("input[type=search]")?.focus();
  } else if (event.key === "Escape" && element("aside")) {
    location.hash = shown;
  }
});

addEventListener("hashchange", () => {
  const before = shown;
  const link = element("a:focus");
  shown = place(...here().slice(0, VIEW_NAMES));
  if (shown !== before) {
    // As on a page that has just been loaded, Tab goes on from the start of what is new.
    element("main")?.focus({ preventScroll: true });
    scrollTo(0, 0);
    opener = undefined;
  } else if (here().length === VIEW_NAMES) {
    opener?.focus();
    opener = undefined;
  } else if (link) {
    opener = link.closest("aside") ? opener : link;
    requestAnimationFrame(() => element("aside")?.focus({ preventScroll: true }));
  }
});
