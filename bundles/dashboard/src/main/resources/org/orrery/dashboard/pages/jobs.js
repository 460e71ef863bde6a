// The list of jobs, and the form that submits one.

import { button, dialog, mayOperate } from "./actions.js";
import { order, read, route } from "./api.js";
import { pollAll } from "./feeds.js";
import { number, seconds } from "./format.js";
import { html, nothing } from "./lib/lit/lit-html.js";
import { jobLink, place } from "./places.js";
import { refresh } from "./screen.js";
import { isOpen } from "./states.js";
import { badge, card, empty, gauge, problems, table, turnTo, typed } from "./widgets.js";

let filter = "";

/** The id stays until a job has been accepted under it, so that trying again makes no second one. */
let submission = { suffix: randomSuffix(), isUnderWay: false, trouble: "" };

/** @param {ClusterView} cluster */
export function jobsView(cluster) {
  const jobs = cluster.jobs
    .filter((job) => `${job.id} ${job.name} ${job.state}`.toLowerCase().includes(filter))
    .reverse();
  /** @param {Event} event */
  const narrow = (event) => {
    filter = typed(event).toLowerCase();
    turnTo("Jobs", 0);
  };
  return html`
    <div class="heading">
      <h1>Jobs</h1>
      ${mayOperate() ? html`<button class="primary" @click=${() => dialog("submit").showModal()}>Submit a job</button>${form()}` : nothing}
    </div>
    ${card(
      "Latest first",
      jobs.length === 0 ? empty(filter ? "No job matches." : "There are no jobs yet.") : list(jobs),
      html`<input type="search" placeholder="Filter ( / )" aria-label="Filter jobs" value=${filter} @input=${narrow}>`,
    )}`;
}

/** @param {JobSummary[]} jobs */
const list = (jobs) =>
  table("Jobs", jobs, (job) => job.id, [
    { title: "Job", cell: (job) => jobLink(job.id) },
    { title: "Name", kind: "prose", cell: (job) => job.name },
    { title: "State", cell: (job) => badge(job.state) },
    { title: "Priority", cell: (job) => job.priority },
    {
      title: "Tasks done",
      cell: (job) =>
        gauge(
          job.tasksDone / job.tasksTotal,
          `${number(job.tasksDone)} / ${number(job.tasksTotal)}`,
          job.state,
        ),
    },
    { title: "Time", kind: "figure", cell: (job) => seconds(job.seconds) },
    { title: "", kind: "figure", cell: (job) => jobButton(job.id, job.state) },
  ]);

/**
 * What can be done to a job in this state.
 * @param {string} id
 * @param {JobState} state
 */
export function jobButton(id, state) {
  if (isOpen(state)) {
    const question = `Cancel ${id}? Its running tasks are stopped. A retry keeps what is done.`;
    return button(
      {
        label: "Cancel job",
        question,
        perform: () => order("POST", route`jobs/${id}/cancel`),
        done: `${id} was cancelled`,
      },
      id,
    );
  }
  const perform = async () => {
    const { job } = await read(route`jobs/${id}/glance`);
    await order("POST", route`jobs/${id}/rounds/${job.round}/retry`);
  };
  return state === "done"
    ? nothing
    : button({ label: "Retry", perform, done: `${id} runs again` }, id);
}

const form = () => html`
  <dialog id="submit" aria-label="Submit a job">
    <form @submit=${submit}>
      <h2>Submit a job</h2>
      <label>Job file <input type="file" name="job" required></label>
      <label>Files that it ships <input type="file" name="file" multiple>
        <small>Those that lie beside it. A job that ships folders takes <code>orrery submit</code>.</small></label>
      <label>Parameters <textarea name="set" rows="3" placeholder="KEY=VALUE, one on each line"></textarea></label>
      ${problems(submission.trouble ? [submission.trouble] : [])}
      <footer>
        <button type="button" @click=${() => dialog("submit").close()}>Close</button>
        <button class="primary" aria-disabled=${submission.isUnderWay}>${submission.isUnderWay ? "Submitting…" : "Submit"}</button>
      </footer>
    </form>
  </dialog>`;

/** @param {SubmitEvent} event */
async function submit(event) {
  event.preventDefault();
  if (submission.isUnderWay) {
    return;
  }
  const filled = new FormData(/** @type {HTMLFormElement} */ (event.target));
  const job = /** @type {File} */ (filled.get("job"));
  const sent = new FormData();
  sent.append("job", job);
  for (const file of filled.getAll("file").filter((each) => each instanceof File && each.name)) {
    sent.append("file", file);
  }
  for (const line of String(filled.get("set"))
    .split(/\r?\n/)
    .filter((each) => each.trim())) {
    sent.append("set", line);
  }
  const id = `${job.name.match(/\w[\w-]{0,23}/)?.[0] ?? "job"}-${submission.suffix}`;
  submission = { ...submission, isUnderWay: true, trouble: "" };
  refresh();
  try {
    await order("POST", route`jobs/${id}`, sent);
    submission = { suffix: randomSuffix(), isUnderWay: false, trouble: "" };
    location.hash = place("jobs", id);
    pollAll();
  } catch (error) {
    submission = {
      ...submission,
      isUnderWay: false,
      trouble: /** @type {Error} */ (error).message,
    };
  }
  refresh();
}

function randomSuffix() {
  return crypto.getRandomValues(new Uint32Array(1))[0].toString(16).padStart(8, "0");
}
