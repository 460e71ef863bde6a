// The view of nodes and links.

import { button, carryOut, mayOperate } from "./actions.js";
import { order, route } from "./api.js";
import { byName, bytes, count, percent, seconds } from "./format.js";
import { html, nothing, svg } from "./lib/lit/lit-html.js";
import { mesh } from "./mesh.js";
import { isOpen } from "./states.js";
import { badge, card, empty, facts, gauge, muted, problems, table } from "./widgets.js";

const SAMPLES = 60;

/** @type {Map<string, number[]>} */
const loadsByNode = new Map();

/** @type {ClusterView | undefined} */
let sampled;

/**
 * Keeps each node's load, for its trend.
 * @param {ClusterView | undefined} cluster
 */
export function remember(cluster) {
  for (const node of cluster === sampled ? [] : (cluster?.nodes ?? [])) {
    const loads = [
      ...(loadsByNode.get(node.id) ?? []),
      node.vitals?.load.now.utilisation ?? Number.NaN,
    ];
    loadsByNode.set(node.id, loads.slice(-SAMPLES));
  }
  sampled = cluster;
}

/** @param {ClusterView} cluster */
export function clusterView(cluster) {
  const present = cluster.nodes.filter((node) => node.state !== "lost");
  const annexes = present.flatMap((node) => node.annexes);
  const open = cluster.jobs.filter((job) => isOpen(job.state));
  return html`
    <div class="heading"><h1>Cluster</h1></div>
    ${problems(cluster.problems)}
    ${facts([
      ["Nodes in reach", `${present.length} of ${cluster.nodes.length}`],
      [
        "Running",
        `${count(
          d3.sum(present, (node) => node.running) - d3.sum(annexes, (annex) => annex.queued),
          "task",
        )} on ${count(
          d3.sum(present, (node) => node.slots) + d3.sum(annexes, (annex) => annex.offers.slots),
          "slot",
        )}`,
      ],
      ["Open jobs", open.length],
      ["Mapper", cluster.mapper],
      ["Scheduler", mayOperate() ? schedulerChoice(cluster) : cluster.scheduler],
    ])}
    ${card("Nodes", nodes(cluster))}
    ${annexes.length ? card("Annexes", annexTable(annexes)) : nothing}
    <div class="pair">${card("Network", mesh(cluster))}${card("Links", links(cluster.links))}</div>`;
}

/** @param {ClusterView} cluster */
function schedulerChoice(cluster) {
  /** @param {SubmitEvent} event */
  const choose = (event) => {
    event.preventDefault();
    const name = new FormData(/** @type {HTMLFormElement} */ (event.target)).get("name");
    carryOut({
      label: "Switch",
      perform: () => order("PUT", route`scheduler`, JSON.stringify({ name })),
      done: `Plans are now made by ${name}`,
    });
  };
  const others = cluster.schedulers.filter((name) => name !== cluster.scheduler);
  return html`
    <form class="inline" @submit=${choose}>
      <span id="scheduler">${cluster.scheduler}</span>
      ${
        others.length === 0
          ? nothing
          : html`
        <select name="name" aria-label="Another scheduler" required>
          <option value="">another…</option>${others.map((name) => html`<option>${name}</option>`)}
        </select>
        <button>Switch</button>`
      }
    </form>`;
}

/** @param {ClusterView} cluster */
const nodes = (cluster) =>
  table(
    "Nodes",
    cluster.nodes.toSorted((one, other) => byName(one.id, other.id)),
    (node) => node.id,
    [
      {
        title: "Node",
        cell: (node) =>
          html`<strong>${node.id}</strong> ${node.id === cluster.mapper ? muted("mapper") : nothing}`,
      },
      {
        title: "State",
        cell: (node) => badge(node.state === "up" && node.draining ? "draining" : node.state),
      },
      {
        title: "Tasks / slots",
        cell: (node) =>
          occupancy(
            node.running - d3.sum(node.annexes, (annex) => annex.running + annex.queued),
            node.slots,
          ),
      },
      { title: "Other load", cell: load },
      {
        title: "Forecast",
        cell: ({ vitals }) =>
          vitals &&
          html`${percent(vitals.load.expected.utilisation)} ${muted(vitals.load.forecaster)}`,
      },
      {
        title: "Free memory",
        kind: "figure",
        cell: ({ vitals }) => vitals && bytes(vitals.freeMemoryBytes),
      },
      {
        title: "Free disk",
        kind: "figure",
        cell: ({ vitals }) => vitals && bytes(vitals.freeDiskBytes),
      },
      { title: "Notes", kind: "prose", cell: (node) => muted(notes(node).join(" · ")) },
      {
        title: "",
        kind: "figure",
        cell: (node) => (node.state === "lost" ? nothing : button(drain(node), node.id)),
      },
    ],
  );

/**
 * @param {number} tasks
 * @param {number} slots
 */
const occupancy = (tasks, slots) => gauge(tasks / Math.max(1, slots), `${tasks} / ${slots}`);

/** @param {AnnexView[]} all */
const annexTable = (all) =>
  table("Annexes", all, (annex) => annex.id, [
    { title: "Annex", cell: (annex) => html`<strong>${annex.id}</strong>` },
    { title: "Tasks / slots", cell: (annex) => occupancy(annex.running, annex.offers.slots) },
    { title: "Queued", kind: "figure", cell: (annex) => String(annex.queued) },
    { title: "Expected wait", kind: "figure", cell: (annex) => seconds(annex.queueSeconds) },
    {
      title: "Notes",
      kind: "prose",
      cell: (annex) =>
        muted(
          [annex.closedBecause, annex.labels.toSorted(byName).join(", ")]
            .filter(Boolean)
            .join(" · "),
        ),
    },
  ]);

/**
 * The trend so far, which goes on dashed to the forecast.
 * @param {NodeView} node
 */
function load({ id, vitals }) {
  if (!vitals) {
    return nothing;
  }
  const loads = loadsByNode.get(id) ?? [];
  const y = d3.scaleLinear([0, 1], [21, 1]).clamp(true);
  const x = d3.scaleLinear([loads.length - SAMPLES, loads.length - 1], [0, 75]);
  const trend = d3.line().defined(([, level]) => Number.isFinite(level))(
    loads.map((share, index) => [x(index), y(share)]),
  );
  return html`
    <span class="gauge">
      <svg class="trend" viewBox="0 0 90 22" aria-hidden="true">${svg`
        <path d=${trend ?? ""}/>
        <path class="forecast" d="M75,${y(vitals.load.now.utilisation)}L90,${y(vitals.load.expected.utilisation)}"/>`}
      </svg>${percent(vitals.load.now.utilisation)}
    </span>`;
}

/** @param {NodeView} node */
function notes(node) {
  const battery = node.vitals?.battery;
  const isEmpty = node.running === 0 && node.toHandOver === 0;
  return [
    node.draining && node.state !== "lost"
      ? isEmpty
        ? "empty, and can be switched off"
        : "finishing and handing over"
      : node.closedBecause,
    typeof battery === "number" && `battery ${percent(battery)}`,
    ...Object.entries(node.offers.devices).map(([kind, how]) => `${how} ${kind}`),
    node.labels.toSorted(byName).join(", "),
  ].filter(Boolean);
}

/**
 * @param {NodeView} node
 * @returns {import("./actions.js").Action}
 */
const drain = ({ id, draining }) => ({
  label: draining ? "Resume" : "Drain",
  perform: () => order(draining ? "DELETE" : "PUT", route`nodes/${id}/drain`),
  done: draining ? `${id} takes work again` : `${id} takes no new work`,
});

/** @param {LinkView[]} all */
const links = (all) =>
  all.length === 0
    ? empty("No rate is known yet. Nodes measure their links as they use them.")
    : table("Links", all, (link) => `${link.one} ${link.other}`, [
        { title: "Between", cell: (link) => `${link.one} – ${link.other}` },
        { title: "Bandwidth", kind: "figure", cell: (link) => `${bytes(link.bytesPerSecond)}/s` },
        { title: "Source", cell: (link) => muted(link.estimator ?? "settings") },
      ]);
