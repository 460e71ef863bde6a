// The view of missions: how full their buffers are, and how their applications keep to their deadlines.

import { route } from "./api.js";
import { watch } from "./feeds.js";
import { bytes, number, seconds } from "./format.js";
import { html, nothing } from "./lib/lit/lit-html.js";
import { jobLink } from "./places.js";
import { badge, card, empty, gauge, muted, problems, table, whenLoaded } from "./widgets.js";

/** A buffer, or a response time, that is nearer to its limit than this gets a warning's colour. */
const NEAR = 0.8;
const MOST_RUNS = 3;

export function missionsView() {
  /** @type {import("./feeds.js").Feed<{missions: MissionView[]}>} */
  const feed = watch(route`missions`);
  return html`
    <div class="heading"><h1>Missions</h1></div>
    ${whenLoaded(feed, ({ missions }) => (missions.length ? missions.map(mission) : empty(html`There are no missions. <code>orrery mission start FILE</code> starts one.`)))}`;
}

/** @param {MissionView} view */
const mission = (view) =>
  card(
    view.name,
    html`${problems(view.problems)}${applications(view)}${view.buffers.length ? buffers(view) : nothing}`,
    html`${muted(`buffers peaked at ${bytes(view.peakBufferBytes)}`)}${badge(view.state)}`,
  );

/** @param {number} share of a limit */
const mood = (share) => (share >= 1 ? "failed" : share > NEAR ? "suspect" : "done");

/** @param {number} count of something that should not happen */
const mishaps = (count) =>
  count ? html`<strong class="failure">${number(count)}</strong>` : muted(0);

/** @param {MissionView} view */
const applications = (view) =>
  table(`Applications of ${view.name}`, view.applications, (each) => each.id, [
    { title: "Application", cell: (each) => html`<strong>${each.id}</strong>` },
    { title: "Priority", cell: (each) => each.priority },
    { title: "Runs", kind: "figure", cell: (each) => number(each.runs) },
    { title: "Failed", kind: "figure", cell: (each) => mishaps(each.failedRuns) },
    { title: "Items waiting", kind: "figure", cell: (each) => number(each.waiting) },
    {
      title: "Mean response",
      kind: "figure",
      cell: (each) => (each.runs ? seconds(each.meanResponseSeconds) : muted("–")),
    },
    { title: "Worst response / deadline", cell: worst },
    { title: "Missed", kind: "figure", cell: (each) => mishaps(each.missedDeadlines) },
    {
      title: "Now",
      kind: "prose",
      cell: (each) =>
        html`${each.running.slice(0, MOST_RUNS).map((id) => html`${jobLink(id)} `)}${each.running.length ? nothing : muted(each.waitsFor && `waits for ${each.waitsFor}`)}`,
    },
  ]);

/** @param {ApplicationView} application */
function worst({ runs, worstResponseSeconds, deadlineSeconds }) {
  const time = runs ? seconds(worstResponseSeconds) : "–";
  if (deadlineSeconds === null) {
    return html`${time} ${muted("/ none")}`;
  }
  const share = worstResponseSeconds / deadlineSeconds;
  return gauge(share, `${time} / ${seconds(deadlineSeconds)}`, mood(share));
}

/** @param {MissionView} view */
const buffers = (view) =>
  table(`Buffers of ${view.name}`, view.buffers, (each) => each.id, [
    { title: "Buffer", cell: (each) => html`<strong>${each.id}</strong>` },
    {
      title: "Items / limit",
      cell: ({ items, limit }) =>
        gauge(items / limit, `${number(items)} / ${number(limit)}`, mood(items / limit)),
    },
    { title: "Size", kind: "figure", cell: (each) => bytes(each.bytes) },
    { title: "Arrived", kind: "figure", cell: (each) => number(each.arrived) },
    { title: "Dropped", kind: "figure", cell: (each) => mishaps(each.dropped) },
    { title: "Out of reach", kind: "figure", cell: (each) => mishaps(each.outOfReach) },
  ]);
