// Where a job's time went, and its critical path.

import { bytes, count, number, percent, seconds } from "./format.js";
import { html, nothing } from "./lib/lit/lit-html.js";
import { isOpen } from "./states.js";
import { badge, card, gauge, muted, table } from "./widgets.js";

/** @type {{key: keyof Shares, title: string, meaning: string}[]} */
const SHARES = [
  { key: "runningSeconds", title: "Running", meaning: "the tasks of the critical path" },
  { key: "transferSeconds", title: "Transfers", meaning: "their files were on the way" },
  { key: "queuedSeconds", title: "Queued", meaning: "their nodes ran this job’s other tasks" },
  { key: "repeatedSeconds", title: "Repeated", meaning: "attempts that failed or were lost" },
  {
    key: "otherSeconds",
    title: "Other",
    meaning: "planning, messages, other jobs, noticing a loss",
  },
];

/** @param {Chart} chart */
export function timeSpent(chart) {
  const { account } = chart;
  if (account.nodes.length === 0) {
    return nothing;
  }

  const parts = [
    ...SHARES.map((share) => ({ ...share, time: account.shares[share.key] })),
    {
      key: "closingSeconds",
      title: isOpen(chart.state) ? "Waiting" : "Closing",
      meaning: "after the last attempt",
      time: account.closingSeconds,
    },
  ].filter((part) => part.time > 0);
  const busiest = d3.max(account.nodes, (use) => use.usefulSeconds) || 1;
  return card(
    chart.kind === "plan" ? "Where the time goes" : "Where the time went",
    html`
      ${
        parts.length === 0
          ? nothing
          : html`
        <div class="stack" aria-hidden="true">${parts.map((part) => html`<span data-share=${part.key} .style=${`flex-grow: ${(1000 * part.time) / chart.seconds}`}></span>`)}</div>
        <dl class="shares">${parts.map(
          (part) => html`
          <div data-share=${part.key}>
            <dt>${part.title}</dt>
            <dd><strong>${seconds(part.time)}</strong> ${percent(part.time / chart.seconds)}${muted(part.meaning)}</dd>
          </div>`,
        )}
        </dl>`
      }
      ${table("Work of each node", account.nodes, (use) => use.node, [
        { title: "Node", cell: (use) => use.node },
        {
          title: "Useful work",
          cell: (use) => gauge(use.usefulSeconds / busiest, seconds(use.usefulSeconds), "done"),
        },
        { title: "In vain", kind: "figure", cell: (use) => orDash(use.wastedSeconds) },
        { title: "Attempts", kind: "figure", cell: (use) => number(use.runs) },
        {
          title: "Fetched",
          kind: "figure",
          cell: (use) => (use.fetchedBytes ? bytes(use.fetchedBytes) : muted("–")),
        },
      ])}`,
  );
}

/**
 * @param {Chart} chart
 * @param {(task: string) => unknown} link
 */
export function criticalPath({ account, tasks, state }, link) {
  /** @param {Step} step */
  const run = (step) => tasks[step.task].runs[step.run];
  return account.path.length === 0
    ? nothing
    : card(
        state === "running" ? "Critical path so far" : "Critical path",
        table("Critical path", account.path, (step) => step.task, [
          { title: "Task", kind: "prose", cell: (step) => link(tasks[step.task].id) },
          { title: "Node", cell: (step) => run(step).nodes.join(", ") },
          { title: "Start", kind: "figure", cell: (step) => seconds(run(step).startSeconds) },
          ...SHARES.map(({ key, title }) => ({
            title,
            kind: /** @type {const} */ ("figure"),
            cell: (/** @type {Step} */ step) => orDash(step.shares[key]),
          })),
        ]),
        muted(`${count(account.path.length, "task")}, each the last input of the next`),
      );
}

/** @param {Chart} chart */
export const deadline = ({ deadlineSeconds: limit, seconds: taken }) =>
  limit && html`${seconds(limit)} ${taken > limit ? badge("missed") : nothing}`;

/** @param {number} time */
const orDash = (time) => (time >= 0.005 ? seconds(time) : muted("–"));
