// The view of what is installed, and of the upgrades that have changed it.

import { route } from "./api.js";
import { watch } from "./feeds.js";
import { byName, count, moment } from "./format.js";
import { html, nothing } from "./lib/lit/lit-html.js";
import { badge, card, empty, muted, table, whenLoaded } from "./widgets.js";

/** @param {ClusterView} cluster */
export function pluginsView(cluster) {
  /** @type {import("./feeds.js").Feed<{upgrades: UpgradeView[]}>} */
  const feed = watch(route`upgrades`);
  return html`
    <div class="heading"><h1>Plug-ins</h1></div>
    ${card("Installed", installed(cluster))}
    ${card(
      "Upgrades",
      whenLoaded(feed, ({ upgrades }) =>
        upgrades.length
          ? rollouts(upgrades)
          : empty(html`There have been none. <code>orrery upgrade FILE</code> rolls one out.`),
      ),
    )}`;
}

/** @param {ClusterView} cluster */
function installed(cluster) {
  const nodes = cluster.nodes.filter((node) => node.state !== "lost");
  const all = nodes.flatMap((node) =>
    Object.entries(node.plugins).flatMap(([kind, names]) =>
      names.map((name) => ({ kind, name, node: node.id })),
    ),
  );
  const kinds = d3
    .groups(
      all,
      (each) => each.kind,
      (each) => each.name,
    )
    .sort(([one], [other]) => byName(one, other));
  /** @type {(kind: string, name: string, holders: {node: string}[]) => Html} */
  const chip = (kind, name, holders) => html`
    <span class="chip">${name}
      ${kind === "scheduler" && name === cluster.scheduler ? badge("in use") : nothing}
      ${holders.length < nodes.length ? muted(`only on ${holders.length > 4 ? count(holders.length, "node") : holders.map((each) => each.node).join(", ")}`) : nothing}
    </span>`;
  return table("Installed", kinds, ([kind]) => kind, [
    { title: "Kind", cell: ([kind]) => kind },
    {
      title: "On every node in reach, unless it says otherwise",
      kind: "prose",
      cell: ([kind, names]) => names.map(([name, holders]) => chip(kind, name, holders)),
    },
  ]);
}

/** @param {UpgradeView[]} upgrades */
const rollouts = (upgrades) =>
  table("Upgrades", upgrades.toReversed(), (each) => each.id, [
    { title: "No.", kind: "figure", cell: (each) => each.number },
    {
      title: "Change",
      kind: "prose",
      cell: ({ upgrade }) => `${upgrade.undoes ? "rollback of " : ""}${upgrade.name}`,
    },
    {
      title: "State",
      cell: (each) => html`${badge(each.state)} ${each.inForce ? muted("in force") : nothing}`,
    },
    {
      title: "Ordered",
      cell: ({ upgrade }) => html`${moment(new Date(upgrade.at))} ${muted(`by ${upgrade.by}`)}`,
    },
    {
      title: "How it went",
      kind: "prose",
      cell: (each) => html`
        ${each.cause ? html`<p class="failure">${each.cause}</p>` : nothing}
        ${each.nodes.map((part) => html`<span class="chip" title=${part.cause ?? nothing}>${part.id} ${muted(part.away ? "away" : (part.stage ?? "waiting"))}</span>`)}`,
    },
  ]);
