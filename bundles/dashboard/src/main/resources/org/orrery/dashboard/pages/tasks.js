// The table of a job's tasks, which also says all that the charts do.

import { seconds } from "./format.js";
import { html, nothing } from "./lib/lit/lit-html.js";
import { badge, card, empty, muted, table, turnTo, typed } from "./widgets.js";

/** What needs attention comes first. */
const STATES = ["failed", "stopping", "running", "waiting", "cancelled", "skipped", "done"];

/** @typedef {{label: string, members: number[]}} Group */

/** @type {{subject: string, text: string, group?: Group}} */
let filter = { subject: "", text: "" };

/**
 * Shows only the tasks of a group, or with none all again.
 * @param {string} subject
 * @param {Group} [group]
 */
export function narrowTo(subject, group) {
  filter = { subject, text: "", group };
  turnTo("Tasks", 0);
  /** @type {HTMLElement | null} */ (document.querySelector("input[type=search]"))?.focus();
}

/**
 * @param {Chart} chart
 * @param {string} subject tells this chart from others
 * @param {(task: string) => unknown} link
 */
export function tasksCard(chart, subject, link) {
  if (filter.subject !== subject) {
    filter = { subject, text: "" };
    turnTo("Tasks", 0);
  }
  const words = filter.text.toLowerCase().split(/\s+/);
  const tasks = (filter.group?.members.map((place) => chart.tasks[place]) ?? chart.tasks)
    .filter((task) =>
      words.every((word) => `${task.id} ${task.state} ${nodes(task)}`.toLowerCase().includes(word)),
    )
    .sort((one, other) => STATES.indexOf(one.state) - STATES.indexOf(other.state));
  /** @param {Event} event */
  const narrow = (event) => {
    filter.text = typed(event);
    turnTo("Tasks", 0);
  };
  return card(
    "Tasks",
    tasks.length === 0
      ? empty("No task matches.")
      : table("Tasks", tasks, (task) => task.id, columns(chart, link)),
    html`
      ${filter.group ? html`<button @click=${() => narrowTo(subject)}>Only ${filter.group.label} ✕</button>` : nothing}
      <input type="search" placeholder="Name, state or node" aria-label="Filter tasks" .value=${filter.text} @input=${narrow}>`,
  );
}

/** @param {ChartTask} task */
const nodes = (task) =>
  ((task.state === "waiting" ? task.planned : task.runs.at(-1))?.nodes ?? []).join(", ");

/** @param {Planned | null | undefined} span */
const length = (span) => span && seconds(span.finishSeconds - span.startSeconds);

/**
 * @param {Chart} chart
 * @param {(task: string) => unknown} link
 */
function columns(chart, link) {
  const isPlan = chart.kind === "plan";
  /** @type {(import("./widgets.js").Column<ChartTask> | false)[]} */
  const all = [
    { title: "Task", kind: "prose", cell: (task) => link(task.id) },
    !isPlan && { title: "State", cell: (task) => badge(task.state) },
    {
      title: "Node",
      cell: (task) => (task.state === "waiting" ? muted(nodes(task)) : nodes(task)),
    },
    {
      title: "Start",
      kind: "figure",
      cell: (task) => task.runs.slice(-1).map((run) => seconds(run.startSeconds)),
    },
    { title: isPlan ? "Takes" : "Took", kind: "figure", cell: (task) => length(task.runs.at(-1)) },
    chart.tasks.some((task) => task.planned) && {
      title: "Planned",
      kind: "figure",
      cell: (task) => muted(length(task.planned)),
    },
    chart.tasks.some((task) => task.runs.length > 1) && {
      title: "Attempts",
      kind: "figure",
      cell: (task) => task.runs.length,
    },
    chart.tasks.some((task) => task.reason) && {
      title: "Why",
      kind: "prose",
      cell: (task) => task.reason,
    },
  ];
  return all.filter((column) => column !== false);
}
