// A job as a graph, which dagre lays out.

import { number, shortened } from "./format.js";
import { outline } from "./groups.js";
import { html, nothing, svg } from "./lib/lit/lit-html.js";
import { empty, muted } from "./widgets.js";

const BOX_HEIGHT = 40;
const LETTER_WIDTH = 7.2;
const MOST_LETTERS = 24;

/** A graph shrinks this far to fit, and beyond that is scrolled. */
const LEAST_SCALE = 0.75;

/** A group is in the first of these states that any of its tasks is in. */
const STATES = ["failed", "running", "stopping", "waiting", "cancelled", "skipped", "done"];

/** @typedef {import("./tasks.js").Group} Group */

/** @type {{key: string, picture: ReturnType<typeof layOut>} | undefined} */
let latest;

/**
 * @param {Chart} chart
 * @param {string | undefined} selected
 * @param {(task: string) => string} placeOf
 * @param {(group: Group) => void} open
 */
export function graph({ tasks }, selected, placeOf, open) {
  if (tasks.length === 0) {
    return empty("The job’s tasks are not known.");
  }
  // A job's graph never changes, so it is laid out once.
  const key = placeOf(tasks[0].id);
  if (latest?.key !== key) {
    latest = { key, picture: layOut(tasks) };
  }
  const { boxes, arrows, width, height } = latest.picture;
  return html`
    <div class="scroll graph">
      <svg viewBox="0 0 ${width} ${height}" role="group" aria-label="The job’s graph" .style=${`min-width: ${LEAST_SCALE * width}px; max-width: ${width}px`}>
        <marker id="tip" viewBox="0 0 8 8" refX="8" refY="4" markerWidth="7" markerHeight="7" orient="auto"><path d="M0,0L8,4L0,8z"/></marker>
        ${arrows.map((path) => svg`<path class="edge" d=${path} marker-end="url(#tip)"/>`)}
        ${boxes.map((each) => {
          const members = each.group.members.map((place) => tasks[place]);
          /** @param {Event} event */
          const show = (event) => {
            if (members.length > 1) {
              event.preventDefault();
              open(each.group);
            }
          };
          const isSelected = members.some((task) => task.id === selected);
          return svg`<a href=${placeOf(members[0].id)} @click=${show} aria-current=${isSelected}>${box(each, members)}</a>`;
        })}
      </svg>
    </div>
    ${boxes.length < tasks.length ? html`<p>${muted("Like tasks share a box. Choose one to list them below.")}</p>` : nothing}`;
}

/**
 * @param {{label: string, x: number, y: number, width: number}} place
 * @param {ChartTask[]} members
 */
function box({ label, x, y, width }, members) {
  const state = STATES.find((each) => members.some((task) => task.state === each));
  const done = members.filter((task) => task.state === "done").length;
  const where = members[0].runs.at(-1)?.nodes.join(", ");
  const words =
    members.length > 1
      ? `${number(done)} / ${number(members.length)} done`
      : `${state}${where && state !== "waiting" ? ` · ${where}` : ""}`;
  return svg`
    <g transform="translate(${x - width / 2},${y - BOX_HEIGHT / 2})" data-state=${state}>
      <title>${label}: ${members.length > 1 ? words : (members[0].reason ?? words)}</title>
      <rect width=${width} height=${BOX_HEIGHT} rx="6"/>
      ${members.length > 1 ? svg`<rect class="progress" x="4" y=${BOX_HEIGHT - 5} width=${((width - 8) * done) / members.length} height="3"/>` : nothing}
      <text x=${width / 2} y="13">${shortened(label, MOST_LETTERS)}</text>
      <text x=${width / 2} y="27" class="small">${shortened(words, Math.floor(width / 5.6))}</text>
    </g>`;
}

/** @param {ChartTask[]} tasks */
function layOut(tasks) {
  const { groups, edges } = outline(tasks);
  const sketch = new dagre.graphlib.Graph().setGraph({
    rankdir: "LR",
    nodesep: 10,
    edgesep: 4,
    ranksep: 64,
    marginx: 6,
    marginy: 6,
  });
  const labels = groups.map(({ label, members }) =>
    members.length === 1 ? tasks[members[0]].id : label,
  );
  for (const [index, label] of labels.entries()) {
    const letters = Math.max(
      groups[index].members.length > 1 ? 16 : 11,
      Math.min(MOST_LETTERS, label.length),
    );
    sketch.setNode(`${index}`, { width: letters * LETTER_WIDTH + 16, height: BOX_HEIGHT });
  }
  for (const [from, to] of edges) {
    sketch.setEdge(`${from}`, `${to}`, {});
  }
  dagre.layout(sketch);
  return {
    boxes: groups.map((group, index) => ({
      ...sketch.node(`${index}`),
      group,
      label: labels[index],
    })),
    arrows: sketch
      .edges()
      .map((edge) => arrow(sketch.node(edge.v), sketch.edge(edge).points, sketch.node(edge.w))),
    width: sketch.graph().width ?? 0,
    height: sketch.graph().height ?? 0,
  };
}

/**
 * Leads from side to side. dagre aims at the middle of a box, which takes a steep edge through its neighbours.
 * @param {{x: number, y: number, width: number}} from
 * @param {{x: number, y: number}[]} points dagre's, which alternate between the gaps and the columns
 * @param {{x: number, y: number, width: number}} to
 */
function arrow(from, points, to) {
  const way = Math.sign(to.x - from.x);
  const passed = points.slice(1, -1).filter((_, index) => index % 2 === 1);
  const reach = (way * Math.min(from.width, to.width)) / 2;
  return d3.line().curve(d3.curveBumpX)([
    [from.x + (way * from.width) / 2, from.y],
    ...passed.flatMap(
      ({ x, y }) =>
        /** @type {[number, number][]} */ ([
          [x - reach, y],
          [x + reach, y],
        ]),
    ),
    [to.x - (way * to.width) / 2, to.y],
  ]);
}
