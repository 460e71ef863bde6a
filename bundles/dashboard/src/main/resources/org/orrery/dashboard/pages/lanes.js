// Lays a chart out as bars in a lane for each node: attempts, and below them the plan and transfers.

import { byName, bytes, seconds } from "./format.js";
import { isOpen } from "./states.js";

/** The height that rows shrink to fit, as far as they can. */
const AIMED_HEIGHT = 560;

/** Browsers draw nothing on a canvas that is much taller. */
const MOST_HEIGHT = 8000;
const TALLEST_ROW = 24;
const LEAST_ROW = 6;

/** The heights of other rows, and of the space around a lane, as shares of an attempt's. */
const THIN = 0.3;
const PADDING = 0.35;
const MOST_TRANSFER_ROWS = 3;

/** A plan that proved far too long is cut off at this many times the job's time, or it would squeeze what happened into a corner. */
const PLAN_SHOWN = 1.5;

/** Nodes' clocks and rounding make bars that follow each other overlap by about this. */
const SLACK_SECONDS = 0.005;

/** @type {Record<Bar["kind"], string>} */
const REMARKS = {
  critical: "on the critical path",
  expected: "still to come",
  planned: "planned",
  transfer: "",
  running: "running",
  counted: "",
  failed: "failed",
  lost: "lost",
  unused: "not used",
};

/**
 * @typedef {object} Bar
 * @property {string} task
 * @property {Fate | "critical" | "expected" | "planned" | "transfer"} kind
 * @property {string} node
 * @property {number} start
 * @property {number} finish
 * @property {Haul} [haul]
 * @property {number} y
 * @property {number} height
 *
 * @typedef {{node: string, y: number, height: number}} Lane
 * @typedef {{lanes: Lane[], bars: Bar[], height: number, end: number}} Layout
 */

/**
 * @param {Chart} chart
 * @returns {Layout}
 */
export function layOut(chart) {
  const bars = barsOf(chart).sort(
    (one, other) => one.start - other.start || one.finish - other.finish,
  );
  const lanes = d3.groups(bars, (bar) => bar.node).sort(([one], [other]) => byName(one, other));
  // In rows of attempts at first, since their height depends on how many there are.
  let y = 0;
  const placed = lanes.map(([node, own]) => {
    const top = y;
    y += PADDING;
    /** @param {Bar["kind"]} kind */
    const only = (kind) => own.filter((bar) => bar.kind === kind);
    const attempts = own.filter((bar) => !isThin(bar) && bar.kind !== "expected");
    // What is still to come shares the rows of the attempts, or a plan that has slipped would double them.
    const rows = Math.max(1, pack(attempts, y, 1), pack(only("expected"), y, 1));
    y += rows;
    y += pack(only("planned"), y, THIN, rows + 1);
    y += pack(only("transfer"), y, THIN, MOST_TRANSFER_ROWS);
    y += PADDING;
    return { node, y: top, height: y - top };
  });
  const row = Math.min(TALLEST_ROW, Math.max(LEAST_ROW, AIMED_HEIGHT / y), MOST_HEIGHT / y);
  for (const each of [...placed, ...bars]) {
    each.y *= row;
    each.height *= row;
  }
  return {
    lanes: placed,
    bars,
    height: y * row,
    end: Math.max(
      chart.seconds,
      d3.max(bars, (bar) =>
        bar.kind === "planned" && !isOpen(chart.state)
          ? Math.min(bar.finish, PLAN_SHOWN * chart.seconds)
          : bar.finish,
      ) ?? 0,
    ),
  };
}

/** @param {Bar} bar */
export const isThin = (bar) => bar.kind === "planned" || bar.kind === "transfer";

/** @param {Bar} bar */
export function describe({ task, kind, node, start, finish, haul }) {
  const when = `from ${seconds(start)} for ${seconds(finish - start)}`;
  if (haul) {
    return `${bytes(haul.bytes)} for ${task}, ${haul.from} → ${node}, ${when}`;
  }
  const remark = REMARKS[kind];
  return `${task} on ${node}, ${when}${remark ? `; ${remark}` : ""}`;
}

/**
 * @param {Chart} chart
 * @returns {Bar[]}
 */
function barsOf(chart) {
  const critical = new Set(chart.account.path.map((step) => chart.tasks[step.task].runs[step.run]));
  return chart.tasks.flatMap(({ id, state, planned, runs }) => {
    /** @type {(kind: Bar["kind"], span: Planned, haul?: Haul) => Bar[]} */
    const bars = (kind, { nodes, startSeconds, finishSeconds }, haul) =>
      nodes.map((node) => ({
        task: id,
        kind,
        node,
        start: startSeconds,
        finish: finishSeconds,
        haul,
        y: 0,
        height: 0,
      }));
    return [
      ...(planned
        ? bars(
            state === "waiting" && planned.startSeconds >= chart.seconds ? "expected" : "planned",
            planned,
          )
        : []),
      ...runs.flatMap((run) => [
        ...bars(run.fate === "counted" && critical.has(run) ? "critical" : run.fate, run),
        ...run.hauls.flatMap((haul) =>
          bars("transfer", { ...haul, nodes: run.nodes.slice(0, 1) }, haul),
        ),
      ]),
    ];
  });
}

/**
 * Puts each bar in the first row that is free at its start, and returns the height of all the rows.
 * @param {Bar[]} bars in the order of their starts
 * @param {number} top
 * @param {number} height of one row
 * @param {number} [mostRows] beyond which bars share the last
 */
function pack(bars, top, height, mostRows = Number.POSITIVE_INFINITY) {
  /** @type {number[]} */
  const ends = [];
  for (const bar of bars) {
    const free = ends.findIndex((end) => end <= bar.start + SLACK_SECONDS);
    const row = Math.min(mostRows - 1, free < 0 ? ends.length : free);
    ends[row] = Math.max(ends[row] ?? 0, bar.finish);
    bar.y = top + row * height;
    bar.height = height;
  }
  return ends.length * height;
}
