// One task: why it waits, how each attempt went, and the logs.

import { request, route } from "./api.js";
import { watch } from "./feeds.js";
import { bytes, seconds } from "./format.js";
import { html, nothing } from "./lib/lit/lit-html.js";
import { place, taskLink } from "./places.js";
import { refresh } from "./screen.js";
import { badge, muted, whenLoaded } from "./widgets.js";

const TAIL_BYTES = 32_000;
const MOST_INPUTS = 8;

/** @type {{assignment: string, node: string} | undefined} */
let chosen;

/**
 * @param {string} job
 * @param {string} id
 */
export function taskPanel(job, id) {
  /** @type {import("./feeds.js").Feed<TaskView>} */
  const feed = watch(route`jobs/${job}/tasks/${id}`);
  return html`
    <aside class="card" aria-label="Task" tabindex="-1">
      <header><h2>${id}</h2><a class="button" href=${place("jobs", job)}>Close</a></header>
      ${whenLoaded(feed, (task) => details(job, task))}
    </aside>`;
}

/**
 * @param {string} job
 * @param {TaskView} task
 */
function details(job, task) {
  const { planned, inputs } = task;
  const counting = task.history.find((each) => each.accepted) ?? task.history.at(-1);
  const picked = task.history.find((each) => each.assignment === chosen?.assignment);
  const source = picked
    ? chosen
    : counting && { assignment: counting.assignment, node: counting.where.node };
  return html`
    <p>${badge(task.state)} ${task.reason}</p>
    ${task.notes.map((note) => html`<p>${note}</p>`)}
    ${task.without.length ? html`<p>It went without ${task.without.join(", ")}.</p>` : nothing}
    ${
      inputs.length === 0
        ? nothing
        : html`
      <p>Reads ${inputs.slice(0, MOST_INPUTS).map((input, index) => html`${index ? ", " : ""}${taskLink(job, input)}`)}
        ${inputs.length > MOST_INPUTS ? `and ${inputs.length - MOST_INPUTS} more` : nothing}</p>`
    }
    ${planned ? html`<p>Planned on ${planned.nodes.join(", ")} from ${seconds(planned.startSeconds)} to ${seconds(planned.finishSeconds)}</p>` : nothing}
    ${task.history.toReversed().map((each) => attempt(each, task.history.length > 1 || each.members.length > 1, source))}
    ${source ? [log(job, source, "stdout", "Standard output"), log(job, source, "stderr", "Standard error")] : nothing}`;
}

/**
 * @param {AttemptView} view
 * @param {boolean} hasOtherLogs
 * @param {typeof chosen} source of the logs that are shown
 */
function attempt(view, hasOtherLogs, source) {
  const { assignment, outcome, estimate } = view;
  /** @param {Peer} member */
  const pick = ({ node }) => html`
    <button aria-pressed=${source?.assignment === assignment && source.node === node}
      @click=${() => {
        chosen = { assignment, node };
        refresh();
      }}>Logs on ${node}</button>`;
  return html`
    <section class="attempt">
      <h3>Attempt ${view.number} on ${view.annex ?? view.members.map((member) => member.node).join(", ")} ${muted(view.mode)}</h3>
      <p>${outcome ? "Ran" : "Has run"} for ${seconds(view.seconds)}${estimate ? `, of ${seconds(estimate.seconds)} expected` : nothing}.
        ${view.annex ? `It has spent ${seconds(view.queuedSeconds)} in the queue.` : nothing}
        ${outcome?.failure ? html`<strong class="failure">${outcome.failure}</strong>` : nothing}</p>
      ${view.hauls.map((haul) => html`<p>Fetched ${bytes(haul.bytes)} from ${haul.from} in ${seconds(haul.finishSeconds - haul.startSeconds)}.</p>`)}
      <p>${muted(view.grounds)}</p>
      ${hasOtherLogs ? html`<span class="switches">${view.members.map(pick)}</span>` : nothing}
    </section>`;
}

/**
 * @param {string} job
 * @param {{assignment: string, node: string}} source
 * @param {string} stream
 * @param {string} title
 */
function log(job, { assignment, node }, stream, title) {
  const whole = route`jobs/${job}/attempts/${assignment}/${stream}?node=${node}`;
  const feed = watch(whole, async () => {
    const tail = await (await request(`${whole}&tail=${TAIL_BYTES}`)).arrayBuffer();
    return { text: new TextDecoder().decode(tail), isCut: tail.byteLength === TAIL_BYTES };
  });
  // A log that is out of reach with its node makes nothing else on the page stale.
  feed.speaksForItself = true;
  const { text, isCut } = feed.data ?? { text: "", isCut: false };
  const trouble = feed.error?.message ?? (feed.isStale ? `${node} is slow to answer` : "");
  const remark = trouble ? `stale: ${trouble}` : !text && (feed.data ? "empty" : "loading…");
  return html`
    <h3>${title} ${remark ? muted(remark) : nothing}
      ${isCut ? html`${muted(`the last ${bytes(TAIL_BYTES)} of`)} <a href=${whole} download="${stream}.txt">the log</a>` : nothing}</h3>
    ${text ? html`<div class="log" tabindex="0" role="group" aria-label=${title}><pre>${text}</pre></div>` : nothing}`;
}
