// The dashboard's frame: the way between its views, and the word on how fresh they are.

import { caller, overlays } from "./actions.js";
import { route } from "./api.js";
import { clusterView, remember } from "./cluster.js";
import { settle, watch } from "./feeds.js";
import { seconds } from "./format.js";
import { jobView } from "./job.js";
import { jobsView } from "./jobs.js";
import "./keyboard.js";
import { html, nothing } from "./lib/lit/lit-html.js";
import { missionsView } from "./missions.js";
import { here, place } from "./places.js";
import { pluginsView } from "./plugins.js";
import { refresh, show } from "./screen.js";
import { events, timelineView } from "./timeline.js";
import { whenLoaded } from "./widgets.js";

/** @type {{name: string, title: string, view: (cluster: ClusterView, names: string[]) => unknown}[]} */
const VIEWS = [
  { name: "cluster", title: "Cluster", view: clusterView },
  {
    name: "jobs",
    title: "Jobs",
    view: (cluster, [id, task]) => (id ? jobView(cluster, id, task) : jobsView(cluster)),
  },
  { name: "missions", title: "Missions", view: missionsView },
  { name: "plugins", title: "Plug-ins", view: pluginsView },
  { name: "timeline", title: "Timeline", view: timelineView },
];

function page() {
  const [name, ...names] = here();
  const current = VIEWS.find((each) => each.name === name) ?? VIEWS[0];
  /** @type {import("./feeds.js").Feed<ClusterView>} */
  const cluster = watch(route`cluster`);
  // These two are followed in every view, since the cluster keeps little of the past.
  events();
  remember(cluster.data);
  const content = whenLoaded(cluster, (status) => current.view(status, names));
  const user = caller();
  const stale = settle().filter((feed) => feed.isStale && !feed.speaksForItself);
  document.title = `${stale.length ? "(stale) " : ""}${names[0] ?? current.title} · Orrery`;
  return html`
    <header class="top">
      <span class="brand"><img src="icon.svg" alt="">Orrery</span>
      <nav aria-label="Views">
        ${VIEWS.map((each) => html`<a href=${place(each.name)} aria-current=${each === current ? "page" : nothing}>${each.title}</a>`)}
      </nav>
      <span class="who">${user?.role === "reader" ? `${user.name}, who can only look` : user?.name}</span>
      <span class="pulse" data-state=${stale.length ? "suspect" : "up"}>${stale.length ? "Stale" : "Live"}</span>
    </header>
    ${stale.length ? staleness(stale) : nothing}
    <main tabindex="-1" class=${stale.length ? "stale" : nothing}>${content}</main>
    ${overlays()}`;
}

/** @param {import("./feeds.js").Feed<unknown>[]} stale */
function staleness(stale) {
  const age = (performance.now() - Math.min(...stale.map((feed) => feed.freshAt))) / 1000;
  const cause = stale.find((feed) => feed.error)?.error?.message ?? "the cluster is slow to answer";
  return html`
    <p class="staleness">
      <span role="alert"><strong>This data is stale:</strong> ${cause}</span>
      <span>Last updated ${age < 100 ? `${Math.round(age)} s` : seconds(age)} ago. Still trying.</span>
    </p>`;
}

addEventListener("hashchange", refresh);
setInterval(refresh, 1000);
show(page);
