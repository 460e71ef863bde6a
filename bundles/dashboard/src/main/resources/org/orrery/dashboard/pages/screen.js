// The page is one function of all that is known, which is rendered again after each change.

import { render } from "./lib/lit/lit-html.js";

/** @type {() => void} */
let draw = () => {};
let isDue = false;

/** @param {() => Html} page */
export function show(page) {
  draw = () => {
    const focused = document.activeElement;
    render(page(), document.body);
    // An element that moves, as a task's row does when it starts, loses the focus.
    if (document.activeElement === document.body && focused instanceof HTMLElement) {
      focused.focus({ preventScroll: true });
    }
  };
  draw();
}

/** Renders the page soon, once for any number of calls. */
export function refresh() {
  if (!isDue) {
    isDue = true;
    queueMicrotask(() => {
      isDue = false;
      draw();
    });
  }
}
