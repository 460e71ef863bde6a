// Paints a Gantt chart. A canvas takes tens of thousands of bars in its stride, as elements would not.

import { shortened } from "./format.js";
import { isThin } from "./lanes.js";

export const GUTTER = 96;
export const AXIS = 24;

const FONT = "12px system-ui, sans-serif";
const LETTER_WIDTH = 6.8;
const LEAST_LABEL_HEIGHT = 14;
const LEAST_LABEL_LETTERS = 7;
const TICK_SPACING = 90;

/** @type {Record<string, number>} */
const LAYERS = { expected: -1, critical: 1 };

/**
 * @typedef {object} Scene
 * @property {import("./lanes.js").Layout} layout
 * @property {import("d3").ScaleLinear<number, number>} x
 * @property {{seconds: number, label: string, colour: string}[]} marks
 * @property {string | undefined} selected a task's id
 */

/**
 * @param {HTMLCanvasElement} canvas
 * @param {number} width
 * @param {Scene} scene
 */
export function paint(canvas, width, scene) {
  const height = AXIS + scene.layout.height;
  canvas.width = width * devicePixelRatio;
  canvas.height = height * devicePixelRatio;
  canvas.style.height = `${height}px`;
  const pen = /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d"));
  pen.scale(devicePixelRatio, devicePixelRatio);
  pen.translate(0, AXIS);
  pen.font = FONT;
  pen.textBaseline = "middle";
  const style = getComputedStyle(canvas);
  /** @type {Record<string, string>} */
  const colours = {};
  /** @param {string} name */
  const colour = (name) => (colours[name] ??= style.getPropertyValue(`--${name}`));

  paintFrame(pen, width, scene, colour);
  pen.rect(GUTTER, -AXIS, width, height);
  pen.clip();
  paintBars(pen, width, scene, colour);
  paintMarks(pen, scene, colour);
}

/** @typedef {(pen: CanvasRenderingContext2D, width: number, scene: Scene, colour: (name: string) => string) => void} Layer */

/** @type {Layer} */
function paintFrame(pen, width, { layout, x, marks }, colour) {
  let labelledTo = Number.NEGATIVE_INFINITY;
  for (const [index, lane] of layout.lanes.entries()) {
    pen.fillStyle = colour(index % 2 ? "card" : "page");
    pen.fillRect(0, lane.y, width, lane.height);
  }
  pen.fillStyle = colour("text");
  for (const lane of layout.lanes) {
    const middle = lane.y + lane.height / 2;
    if (middle - labelledTo >= LEAST_LABEL_HEIGHT) {
      pen.fillText(shortened(lane.node, 15), 6, middle, GUTTER - 10);
      labelledTo = middle;
    }
  }
  const [from, until] = x.domain();
  const [unit, name] =
    until - from > 18_000 ? [3600, "h"] : until - from > 600 ? [60, "min"] : [1, "s"];
  const scale = d3.scaleLinear([from / unit, until / unit], x.range());
  const ticks = (width - GUTTER) / TICK_SPACING;
  const label = scale.tickFormat(ticks, "~f");
  pen.textAlign = "center";
  for (const tick of scale.ticks(ticks)) {
    pen.fillStyle = colour("line");
    pen.fillRect(Math.round(scale(tick)), -4, 1, layout.height + 4);
    pen.fillStyle = colour("muted");
    if (marks.every((mark) => Math.abs(x(mark.seconds) - scale(tick)) > TICK_SPACING / 2)) {
      pen.fillText(`${label(tick)} ${name}`, scale(tick), -AXIS / 2 - 1);
    }
  }
  pen.textAlign = "left";
}

/** @type {Layer} */
function paintBars(pen, width, { layout, x, selected }, colour) {
  /** @type {number[][]} */
  const outlines = [];
  // The critical path is painted last, so that it shows among bars thinner than a pixel.
  const ordered = d3.sort(layout.bars, (bar) => LAYERS[bar.kind] ?? 0);
  for (const bar of ordered) {
    const [start, finish] = [
      Math.max(GUTTER - 2, x(bar.start)),
      Math.min(width + 2, x(bar.finish)),
    ];
    if (finish < start) {
      continue;
    }
    const length =
      finish - start > 3
        ? finish - start - 1
        : Math.max(bar.kind === "counted" || bar.kind === "planned" ? 1 : 2, finish - start);
    const height = bar.height > 4 ? bar.height - 2 : bar.height;
    pen.fillStyle = colour(bar.kind);
    pen.fillRect(start, bar.y, length, height);
    const letters = Math.floor((length - 8) / LETTER_WIDTH);
    if (
      !isThin(bar) &&
      height >= LEAST_LABEL_HEIGHT &&
      letters >= Math.min(LEAST_LABEL_LETTERS, bar.task.length)
    ) {
      pen.fillStyle = colour(bar.kind === "expected" ? "text" : "on-bar");
      pen.fillText(shortened(bar.task, letters), start + 4, bar.y + height / 2 + 1, length - 8);
    }
    if (bar.task === selected) {
      outlines.push([start, bar.y, length, height]);
    }
  }
  pen.strokeStyle = colour("text");
  pen.lineWidth = 2;
  for (const [left, top, length, height] of outlines) {
    pen.strokeRect(left, top, length, height);
  }
}

/**
 * @param {CanvasRenderingContext2D} pen
 * @param {Scene} scene
 * @param {(name: string) => string} colour
 */
function paintMarks(pen, { layout, x, marks }, colour) {
  pen.textAlign = "center";
  for (const mark of marks) {
    pen.fillStyle = colour(mark.colour);
    pen.fillRect(x(mark.seconds) - 1, -4, 2, layout.height + 4);
    pen.fillText(mark.label, x(mark.seconds), -AXIS / 2 - 1);
  }
}
