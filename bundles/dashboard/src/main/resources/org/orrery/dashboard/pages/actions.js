// What operators do: its buttons, its confirmation, and the word on how it went.

import { read, route } from "./api.js";
import { pollAll, watch } from "./feeds.js";
import { html, nothing } from "./lib/lit/lit-html.js";
import { refresh } from "./screen.js";

const NOTICE_MILLIS = 5000;

/**
 * @typedef {object} Action
 * @property {string} label
 * @property {() => Promise<unknown>} perform
 * @property {string} done what is said afterwards
 * @property {string} [question] asked first, if it cannot be undone
 */

/** @type {Action | undefined} */
let proposed;

/** @type {{text: string, isFailure: boolean} | undefined} */
let notice;

/** @returns {Badge | undefined} */
export function caller() {
  const address = route`caller`;
  // It never changes, so it is asked for once.
  return watch(address, async (known) => known ?? read(address)).data;
}

export const mayOperate = () => caller()?.role === "operator";

/**
 * Readers get no buttons.
 * @param {Action} action
 * @param {string} [subject] tells it from the like buttons of other rows
 */
export const button = (action, subject) =>
  mayOperate()
    ? html`<button aria-label=${subject ? `${action.label} ${subject}` : nothing}
        @click=${() => (action.question ? propose(action) : carryOut(action))}>${action.label}</button>`
    : nothing;

/** @param {Action} action */
export async function carryOut(action) {
  tell(`${action.label}…`, false);
  try {
    await action.perform();
    const told = tell(action.done, false);
    setTimeout(() => notice === told && dismiss(), NOTICE_MILLIS);
  } catch (error) {
    tell(`${action.label}: ${/** @type {Error} */ (error).message}`, true);
  }
  pollAll();
}

/** The parts of the page that actions use. */
export const overlays = () => html`
  <dialog id="confirm" aria-labelledby="question" @close=${decide}>
    <form method="dialog">
      <p id="question">${proposed?.question}</p>
      <footer><button value="no">Go back</button><button value="yes" class="danger">${proposed?.label}</button></footer>
    </form>
  </dialog>
  <div role="status" class="notices">
    ${
      notice
        ? html`<p class=${notice.isFailure ? "failure" : nothing}>${notice.text}
      ${notice.isFailure ? html`<button @click=${dismiss}>Dismiss</button>` : nothing}</p>`
        : nothing
    }
  </div>`;

/** @param {string} id */
export const dialog = (id) => /** @type {HTMLDialogElement} */ (document.getElementById(id));

/** @param {Action} action */
function propose(action) {
  proposed = action;
  refresh();
  dialog("confirm").returnValue = "no";
  dialog("confirm").showModal();
}

function decide() {
  if (proposed && dialog("confirm").returnValue === "yes") {
    carryOut(proposed);
  }
}

/**
 * @param {string} text
 * @param {boolean} isFailure
 */
function tell(text, isFailure) {
  notice = { text, isFailure };
  refresh();
  return notice;
}

function dismiss() {
  notice = undefined;
  refresh();
}
