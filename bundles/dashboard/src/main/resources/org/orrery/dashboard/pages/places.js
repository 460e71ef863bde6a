// The addresses of the dashboard's views, which can be bookmarked and gone back to.

import { html } from "./lib/lit/lit-html.js";

/** @param {string[]} names */
export const place = (...names) => `#/${names.map(encodeURIComponent).join("/")}`;

/** The names in the address of the view that is shown. */
export function here() {
  try {
    return location.hash.split("/").slice(1).map(decodeURIComponent);
  } catch {
    return [];
  }
}

/** @param {string} id */
export const jobLink = (id) => html`<a href=${place("jobs", id)}>${id}</a>`;

/**
 * @param {string} job
 * @param {string} task
 */
export const taskLink = (job, task) => html`<a href=${place("jobs", job, task)}>${task}</a>`;
