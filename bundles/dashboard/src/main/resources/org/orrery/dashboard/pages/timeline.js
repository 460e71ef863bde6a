// The view of what has happened: losses, takeovers, re-maps and the comings and goings of jobs.

import { read, route } from "./api.js";
import { watch } from "./feeds.js";
import { moment } from "./format.js";
import { html, nothing, svg } from "./lib/lit/lit-html.js";
import { jobLink } from "./places.js";
import { badge, card, empty, table, turnTo, whenLoaded } from "./widgets.js";

const MOST_OF_A_KIND = 500;
const WIDTH = 1200;
const GUTTER = 90;
const ROW = 24;
const LEAST_SPAN_MILLIS = 60_000;

/** @type {Record<EventKind, string>} */
const KINDS = {
  loss: "loss",
  remap: "re-map",
  mapper: "mapper",
  node: "node",
  scheduler: "scheduler",
  job: "job",
};

/** @typedef {ClusterEvent & {at: Date}} Dated */

let showsJobs = true;

/**
 * A mapper knows only its own term, so the page keeps what earlier ones have told it. Their ages are
 * dated by this machine's clock, since the nodes' may disagree.
 * @returns {import("./feeds.js").Feed<Dated[]>}
 */
export const events = () =>
  watch(route`events`, async (known = []) => {
    /** @type {{events: ClusterEvent[]}} */
    const log = await read(route`events?after=${known.at(-1)?.id ?? ""}`);
    const seen = new Set(known.map((event) => event.id));
    const news = log.events
      .filter((event) => !seen.has(event.id))
      .map((event) => ({ ...event, at: new Date(Date.now() - 1000 * event.ageSeconds) }));
    const all = [...known, ...news];
    const kept = new Set(
      d3.groups(all, (event) => event.kind).flatMap(([, ofKind]) => ofKind.slice(-MOST_OF_A_KIND)),
    );
    return all.filter((event) => kept.has(event));
  });

export function timelineView() {
  const toggle = () => {
    showsJobs = !showsJobs;
    turnTo("Events", 0);
  };
  return html`
    <div class="heading">
      <h1>Timeline</h1>
      <label class="tools"><input type="checkbox" .checked=${showsJobs} @change=${toggle}> Show jobs’ starts and ends</label>
    </div>
    ${whenLoaded(events(), (all) => {
      const shown = all.filter((event) => showsJobs || event.kind !== "job");
      return shown.length
        ? [card("Over time", strip(shown)), card("Latest first", list(shown))]
        : empty("Nothing has happened yet.");
    })}`;
}

/** @param {Dated[]} shown */
function strip(shown) {
  const kinds = /** @type {EventKind[]} */ (Object.keys(KINDS)).filter(
    (kind) => showsJobs || kind !== "job",
  );
  const now = Date.now();
  const first = Math.min(
    now - LEAST_SPAN_MILLIS,
    d3.min(shown, (event) => event.at.getTime()) ?? now,
  );
  const x = d3.scaleTime([first, now], [GUTTER + 10, WIDTH - 30]);
  /** @param {EventKind} kind */
  const y = (kind) => (kinds.indexOf(kind) + 0.5) * ROW;
  const bottom = kinds.length * ROW;
  const label = d3.timeFormat(now - first > 86_400_000 ? "%b %d %H:%M" : "%H:%M:%S");
  return html`
    <div class="scroll">
      <svg class="strip" viewBox="0 0 ${WIDTH} ${bottom + ROW}" role="img" aria-label="The events of the table, by kind and time">
        ${x.ticks(8).map((tick) => svg`<path d="M${x(tick)},0V${bottom}"/><text class="tick" x=${x(tick)} y=${bottom + ROW / 2}>${label(tick)}</text>`)}
        ${kinds.map((kind) => svg`<path d="M${GUTTER},${y(kind)}H${WIDTH}"/><text y=${y(kind)}>${KINDS[kind]}</text>`)}
        ${shown.map((event) => svg`<circle cx=${x(event.at)} cy=${y(event.kind)} r="6" data-state=${KINDS[event.kind]}><title>${event.text}</title></circle>`)}
      </svg>
    </div>`;
}

/** @param {Dated[]} shown */
const list = (shown) =>
  table("Events", shown.toReversed(), (event) => event.id, [
    { title: "Time", cell: ({ at }) => moment(at) },
    { title: "Kind", cell: (event) => badge(KINDS[event.kind]) },
    { title: "What happened", kind: "prose", cell: (event) => event.text },
    {
      title: "Job",
      cell: (event) =>
        event.kind === "job" || event.kind === "remap" ? jobLink(event.subject) : nothing,
    },
  ]);
