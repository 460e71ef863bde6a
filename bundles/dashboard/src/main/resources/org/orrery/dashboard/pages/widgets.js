// What views are made of. lit puts every value into the page as text.

import { number } from "./format.js";
import { repeat } from "./lib/lit/directives/repeat.js";
import { html, nothing } from "./lib/lit/lit-html.js";
import { refresh } from "./screen.js";

const PAGE_ROWS = 25;

/** @type {Map<string, number>} */
const pageByTable = new Map();

/**
 * @template T
 * @typedef {{title: string, cell: (row: T) => unknown, kind?: "figure" | "prose"}} Column
 */

/** @param {string} state */
export const badge = (state) => html`<span class="badge" data-state=${state}>${state}</span>`;

/** @param {unknown} text */
export const muted = (text) => html`<span class="muted">${text}</span>`;

/** @param {unknown} text */
export const empty = (text) => html`<p class="empty">${text}</p>`;

/** @param {string[]} lines */
export const problems = (lines) =>
  lines.length === 0
    ? nothing
    : html`<ul class="problems">${lines.map((line) => html`<li>${line}</li>`)}</ul>`;

/**
 * A bar beside the words that say the same.
 * @param {number} share
 * @param {string} words
 * @param {string} [state]
 */
export const gauge = (share, words, state = "running") => html`
  <span class="gauge" data-state=${state}>
    <span class="track" aria-hidden="true"><span .style=${`width: ${100 * Math.min(1, share)}%`}></span></span>${words}
  </span>`;

/**
 * @param {string} title
 * @param {unknown} body
 * @param {unknown} [tools]
 */
export const card = (title, body, tools = nothing) => html`
  <section class="card" aria-label=${title}>
    <header><h2>${title}</h2>${tools}</header>
    ${body}
  </section>`;

/** @param {[string, unknown][]} pairs */
export const facts = (pairs) =>
  html`<dl class="facts">${pairs.map(([name, value]) => html`<div><dt>${name}</dt><dd>${value}</dd></div>`)}</dl>`;

/**
 * A table that shows a page of its rows at a time. A row keeps its elements, and so the focus, when others come and go.
 * @template T
 * @param {string} name
 * @param {T[]} rows
 * @param {(row: T) => unknown} key
 * @param {Column<T>[]} columns
 */
export function table(name, rows, key, columns) {
  const last = Math.max(0, Math.ceil(rows.length / PAGE_ROWS) - 1);
  const page = Math.min(last, pageByTable.get(name) ?? 0);
  const shown = rows.slice(page * PAGE_ROWS, (page + 1) * PAGE_ROWS);
  /** @type {(label: string, to: number) => Html} */
  const turn = (label, to) => html`
    <button aria-disabled=${to < 0 || to > last} @click=${() => turnTo(name, Math.max(0, to))}>${label}</button>`;
  return html`
    <div class="scroll">
      <table aria-label=${name}>
        <thead><tr>${columns.map(({ title, kind }) => html`<th class=${kind ?? nothing}>${title}</th>`)}</tr></thead>
        <tbody>${repeat(shown, key, (row) => cells(row, columns))}</tbody>
      </table>
    </div>
    ${
      last === 0
        ? nothing
        : html`
      <footer>
        ${muted(`${number(page * PAGE_ROWS + 1)}–${number(page * PAGE_ROWS + shown.length)} of ${number(rows.length)}`)}
        ${turn("Previous", page - 1)}${turn("Next", page + 1)}
      </footer>`
    }`;
}

/**
 * @param {string} name of a table
 * @param {number} page from 0
 */
export function turnTo(name, page) {
  pageByTable.set(name, page);
  refresh();
}

/**
 * @template T
 * @param {T} row
 * @param {Column<T>[]} columns
 */
const cells = (row, columns) =>
  html`<tr>${columns.map(({ cell, kind }) => html`<td class=${kind ?? nothing}>${cell(row)}</td>`)}</tr>`;

/**
 * The value of the input or choice that an event is of.
 * @param {Event} event
 */
export const typed = (event) => /** @type {HTMLInputElement} */ (event.target).value;

/**
 * A view of a feed's data, or why there is none.
 * @template T
 * @param {import("./feeds.js").Feed<T>} feed
 * @param {(data: T) => unknown} view
 */
export const whenLoaded = (feed, view) =>
  feed.data === undefined ? empty(feed.error?.message ?? "Loading…") : view(feed.data);
