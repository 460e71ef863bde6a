// The view of one job.

import { criticalPath, deadline, timeSpent } from "./account.js";
import { read, route } from "./api.js";
import { watch } from "./feeds.js";
import { number, seconds } from "./format.js";
import { isOpen } from "./states.js";
import "./gantt.js";
import { graph } from "./graph.js";
import { jobButton } from "./jobs.js";
import { html, nothing } from "./lib/lit/lit-html.js";
import { place, taskLink } from "./places.js";
import { refresh } from "./screen.js";
import { taskPanel } from "./task.js";
import { narrowTo, tasksCard } from "./tasks.js";
import { badge, card, facts, gauge, muted, problems, whenLoaded } from "./widgets.js";

const DRAWINGS = ["Gantt chart", "Graph"];

/** The chart of a large job is asked for less often. */
const NOTABLE_AGE_SECONDS = 3;

let drawing = DRAWINGS[0];

/**
 * @param {ClusterView} cluster
 * @param {string} id
 * @param {string | undefined} selected a task's id
 */
export function jobView(cluster, id, selected) {
  const address = route`jobs/${id}/chart`;
  /** @type {import("./feeds.js").Feed<Chart>} */
  const feed = watch(address, async (last) => (last?.state === "done" ? last : read(address)));
  const summary = cluster.jobs.find((job) => job.id === id);
  const state = feed.data?.state ?? summary?.state;
  if (summary && summary.state !== state) {
    feed.hurry();
  }
  const hasEnded = state && !isOpen(state);
  return html`
    <div class="heading">
      <h1>${feed.data?.name ?? summary?.name ?? id}</h1>
      ${state ? badge(state) : nothing}<code>${id}</code>
      <span class="tools">
        ${hasEnded ? html`<a class="button" href=${route`jobs/${id}/results.zip`} download="${id}.zip">Download results</a>` : nothing}
        ${state ? jobButton(id, state) : nothing}
      </span>
    </div>
    ${!feed.data && summary ? facts([progress(summary.tasksDone, summary.tasksTotal, summary.state), ["Time", seconds(summary.seconds)]]) : nothing}
    ${whenLoaded(feed, (chart) => details(chart, id, selected, hasEnded ? 0 : (performance.now() - feed.freshAt) / 1000))}`;
}

/**
 * @param {Chart} chart
 * @param {string} id
 * @param {string | undefined} selected
 * @param {number} age of the chart in seconds, if the job may have gone on since
 */
function details(chart, id, selected, age) {
  /** @param {string} task */
  const link = (task) => taskLink(id, task);
  /** @param {CustomEvent<string>} event */
  const select = (event) => location.replace(place("jobs", id, event.detail));
  const picture =
    drawing === DRAWINGS[0]
      ? html`<orrery-gantt .subject=${id} .chart=${chart} .selected=${selected} @select=${select}></orrery-gantt>`
      : graph(
          chart,
          selected,
          (task) => place("jobs", id, task),
          (group) => narrowTo(id, group),
        );
  return html`
    ${problems(chart.remarks)}
    ${facts(figures(chart))}
    <div class=${selected ? "beside" : nothing}>
      <div>
        ${card(drawing, picture, [age > NOTABLE_AGE_SECONDS ? muted(`as of ${Math.round(age)} s ago`) : nothing, switches()])}
        ${tasksCard(chart, id, link)}
        ${timeSpent(chart)}
        ${criticalPath(chart, link)}
      </div>
      ${selected ? taskPanel(id, selected) : nothing}
    </div>`;
}

const switches = () => html`
  <span class="switches">${DRAWINGS.map(
    (name) => html`
    <button aria-pressed=${name === drawing} @click=${() => {
      drawing = name;
      refresh();
    }}>${name}</button>`,
  )}
  </span>`;

/**
 * @param {number} done
 * @param {number} total
 * @param {JobState} state
 * @returns {[string, unknown]}
 */
const progress = (done, total, state) => [
  "Tasks done",
  gauge(done / total, `${number(done)} / ${number(total)}`, state),
];

/**
 * @param {Chart} chart
 * @returns {[string, unknown][]}
 */
function figures(chart) {
  /** @param {TaskState} state */
  const inState = (state) => chart.tasks.filter((task) => task.state === state).length;
  const open = chart.tasks.filter((task) => isOpen(task.state));
  // Tasks that are over may have had their places in plans that were given up long ago.
  const last = chart.account.path.slice(-1).map((step) => chart.tasks[step.task]);
  const planned = d3.max(open.length ? open : last, (task) => task.planned?.finishSeconds);

  /** @type {[string, unknown][]} */
  const all = [
    progress(inState("done"), chart.tasks.length, chart.state),
    ["Running", inState("running") && number(inState("running"))],
    ["Waiting", inState("waiting") && number(inState("waiting"))],
    ["Failed", inState("failed") && number(inState("failed"))],
    ["Time", seconds(chart.seconds)],
    ["Planned end", planned && seconds(planned)],
    ["Deadline", deadline(chart)],
  ];
  return all.filter(([, value]) => value);
}
