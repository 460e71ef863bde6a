// A report: the chart that stands in the page, drawn as the dashboard would.

import { criticalPath, deadline, timeSpent } from "./account.js";
import { number, seconds } from "./format.js";
import "./gantt.js";
import { html, nothing } from "./lib/lit/lit-html.js";
import { refresh, show } from "./screen.js";
import { tasksCard } from "./tasks.js";
import { badge, card, facts } from "./widgets.js";

const KINDS = { run: "Run", plan: "Plan", simulation: "Simulation", mission: "Simulated mission" };

/** @type {Chart} */
const chart = JSON.parse(document.getElementById("chart")?.textContent ?? "");

/** @type {string | undefined} */
let selected;

/** @param {string} task */
function select(task) {
  selected = task;
  refresh();
}

/** @param {string} task */
function link(task) {
  const reveal = () => {
    select(task);
    document.querySelector("canvas")?.focus();
  };
  return html`<button class="link" @click=${reveal}>${task}</button>`;
}

function page() {
  const hasRun = chart.kind === "run" || chart.kind === "simulation";

  /** @type {[string, unknown][]} */
  const figures = [
    [chart.kind === "plan" ? "Makespan" : "Time", seconds(chart.seconds)],
    [chart.kind === "mission" ? "Attempts" : "Tasks", number(chart.tasks.length)],
    ["Nodes used", number(chart.account.nodes.length)],
    ["Work", seconds(d3.sum(chart.account.nodes, (use) => use.usefulSeconds))],
    ["Deadline", deadline(chart)],
  ];
  return html`
    <main>
      <p class="muted">Orrery · ${KINDS[chart.kind]}</p>
      <div class="heading"><h1>${chart.name}</h1>${hasRun ? badge(chart.state) : nothing}</div>
      <ul class="remarks">${chart.remarks.map((remark) => html`<li>${remark}</li>`)}</ul>
      ${facts(figures.filter(([, value]) => value))}
      ${card("Gantt chart", html`<orrery-gantt .chart=${chart} .selected=${selected} @select=${(/** @type {CustomEvent<string>} */ event) => select(event.detail)}></orrery-gantt>`)}
      ${timeSpent(chart)}
      ${criticalPath(chart, link)}
      ${tasksCard(chart, "", link)}
    </main>`;
}

document.title = `${chart.name} · ${KINDS[chart.kind]} · Orrery`;
show(page);
