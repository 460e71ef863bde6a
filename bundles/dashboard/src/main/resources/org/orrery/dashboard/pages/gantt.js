// The element that shows a Gantt chart, and lets one zoom, point and step through it.

import { describe, isThin, layOut } from "./lanes.js";
import { html, nothing, render } from "./lib/lit/lit-html.js";
import { AXIS, GUTTER, paint } from "./painter.js";

const RIGHT_MARGIN = 28;
const ZOOM_STEP = 2;
const DEEPEST_ZOOM = 100_000;

/** How far beside a bar one may point, in pixels. */
const REACH = 2;

const LEGEND = {
  critical: "critical path",
  counted: "task",
  running: "running",
  failed: "failed",
  lost: "lost with its node",
  unused: "not used",
  expected: "still to come",
  planned: "as planned",
  transfer: "transfer",
};

/** @typedef {import("./lanes.js").Bar} Bar */

/**
 * A task's last attempt, or its place in the plan if it has had none.
 * @param {Bar[]} own
 */
const standsFor = (own) => own.findLast((bar) => !isThin(bar)) ?? own[0];

/** Fires `select` with a task's id. */
class Gantt extends HTMLElement {
  /** @type {Chart | undefined} */
  #chart;
  /** @type {import("./lanes.js").Layout} */
  #layout = { lanes: [], bars: [], height: 0, end: 0 };
  /** @type {string | undefined} */
  #selected;
  /** @type {Bar | undefined} */
  #pointed;
  #canvas = document.createElement("canvas");
  #frame = 0;
  #sizes = new ResizeObserver(() => this.#drawSoon());
  #scheme = matchMedia("(prefers-color-scheme: dark)");

  /** @type {import("d3").ZoomBehavior<HTMLCanvasElement, unknown>} */
  #zoom = d3.zoom();

  constructor() {
    super();
    // The wheel alone scrolls the page.
    this.#zoom
      .scaleExtent([1, DEEPEST_ZOOM])
      .filter((event) => (event.type === "wheel" ? event.ctrlKey : !event.button))
      .on("zoom", () => this.#drawSoon());
    this.#canvas.tabIndex = 0;
    this.#canvas.role = "application";
    this.#canvas.ariaLabel = "Gantt chart. Arrow keys choose a task; plus, minus and 0 zoom.";
    this.#canvas.addEventListener("keydown", (event) => this.#press(event));
    this.#canvas.addEventListener("click", (event) => this.#select(this.#barAt(event)));
    this.#canvas.addEventListener("mousemove", (event) => this.#point(this.#barAt(event)));
    this.#canvas.addEventListener("mouseleave", () => this.#point(undefined));
    this.#scheme.onchange = () => this.#drawSoon();
    d3.select(this.#canvas).call(this.#zoom);
  }

  /** @param {string} _id tells one job from the next, which starts zoomed out */
  set subject(_id) {
    this.#fit();
  }

  /** @param {Chart} chart */
  set chart(chart) {
    if (chart !== this.#chart) {
      this.#chart = chart;
      this.#layout = layOut(chart);
      this.#drawSoon();
    }
  }

  /** @param {string | undefined} task */
  set selected(task) {
    this.#selected = task;
    this.#drawSoon();
  }

  connectedCallback() {
    this.#sizes.observe(this);
  }

  disconnectedCallback() {
    this.#sizes.disconnect();
  }

  get #x() {
    const whole = d3.scaleLinear(
      [0, this.#layout.end || 1],
      [GUTTER, this.clientWidth - RIGHT_MARGIN],
    );
    return d3.zoomTransform(this.#canvas).rescaleX(whole);
  }

  /** The bar that stands for the selected task. */
  get #current() {
    const own = this.#layout.bars.filter(
      (bar) => bar.task === this.#selected && bar.kind !== "transfer",
    );
    return standsFor(own);
  }

  #drawSoon() {
    cancelAnimationFrame(this.#frame);
    this.#frame = requestAnimationFrame(() => this.#draw());
  }

  #draw() {
    const chart = this.#chart;
    if (!chart || !this.isConnected) {
      return;
    }
    this.#caption();
    /** @type {[[number, number], [number, number]]} */
    const plot = [
      [GUTTER, 0],
      [this.clientWidth - RIGHT_MARGIN, 1],
    ];
    this.#zoom.extent(plot).translateExtent(plot);
    const marks = [
      { seconds: chart.deadlineSeconds ?? Number.NaN, label: "deadline", colour: "failed" },
      {
        seconds: chart.state === "running" ? chart.seconds : Number.NaN,
        label: "now",
        colour: "text",
      },
    ].filter((mark) => mark.seconds <= this.#layout.end);
    paint(this.#canvas, this.clientWidth, {
      layout: this.#layout,
      x: this.#x,
      marks,
      selected: this.#selected,
    });
  }

  #caption() {
    const kinds = new Set(/** @type {string[]} */ (this.#layout.bars.map((bar) => bar.kind)));
    const bar = this.#pointed ?? this.#current;
    const hint = kinds.size
      ? "Point at a bar, or use the arrow keys. Ctrl and the wheel zoom, and dragging pans."
      : "Nothing has been planned or run.";
    render(
      html`
        ${this.#canvas}
        <div class="caption">
          <span aria-live="polite" class=${bar ? nothing : "muted"}>${bar ? describe(bar) : hint}</span>
          <span class="switches">
            <button aria-label="Zoom in" @click=${() => this.#zoomBy(ZOOM_STEP)}>+</button>
            <button aria-label="Zoom out" @click=${() => this.#zoomBy(1 / ZOOM_STEP)}>−</button>
            <button @click=${() => this.#fit()}>Fit</button>
          </span>
        </div>
        <ul class="legend">
          ${Object.entries(LEGEND)
            .filter(([kind]) => kinds.has(kind))
            .map(([kind, words]) => html`<li data-bar=${kind}>${words}</li>`)}
        </ul>`,
      this,
    );
  }

  /** @param {MouseEvent} event */
  #barAt({ offsetX, offsetY }) {
    const x = this.#x;
    const y = offsetY - AXIS;
    const near = this.#layout.bars.filter(
      (bar) =>
        y >= bar.y &&
        y < bar.y + bar.height &&
        offsetX >= Math.max(GUTTER, x(bar.start)) - REACH &&
        offsetX <= x(bar.finish) + REACH,
    );
    return d3.least(near, (bar) => Math.max(x(bar.start) - offsetX, offsetX - x(bar.finish), 0));
  }

  /** @param {Bar | undefined} bar */
  #point(bar) {
    if (bar !== this.#pointed) {
      this.#pointed = bar;
      this.#canvas.style.cursor = bar ? "pointer" : "";
      this.#caption();
    }
  }

  /** @param {Bar | undefined} bar */
  #select(bar) {
    if (bar) {
      const x = this.#x;
      const [from, until] = x.domain();
      if (bar.finish < from || bar.start > until) {
        const unzoomed = d3.zoomTransform(this.#canvas).invertX(x(bar.start));
        this.#zoom.translateTo(d3.select(this.#canvas), unzoomed, 0);
      }
      this.#pointed = undefined;
      this.selected = bar.task;
      this.dispatchEvent(new CustomEvent("select", { detail: bar.task }));
    }
  }

  /** @param {KeyboardEvent} event */
  #press(event) {
    /** @type {Record<string, () => void>} */
    const keys = {
      ArrowLeft: () => this.#select(this.#neighbour(-1, 0)),
      ArrowRight: () => this.#select(this.#neighbour(1, 0)),
      ArrowUp: () => this.#select(this.#neighbour(0, -1)),
      ArrowDown: () => this.#select(this.#neighbour(0, 1)),
      "+": () => this.#zoomBy(ZOOM_STEP),
      "=": () => this.#zoomBy(ZOOM_STEP),
      "-": () => this.#zoomBy(1 / ZOOM_STEP),
      0: () => this.#fit(),
    };
    if (keys[event.key] && !event.ctrlKey && !event.altKey && !event.metaKey) {
      event.preventDefault();
      keys[event.key]();
    }
  }

  /**
   * The next task in the lane, or the nearest in the next lane.
   * @param {number} later
   * @param {number} lower
   */
  #neighbour(later, lower) {
    const { bars } = this.#layout;
    const current = this.#current;
    // One bar stands for each task, so that no step comes back to the same.
    const last = d3.rollup(
      bars.filter((bar) => bar.kind !== "transfer"),
      standsFor,
      (bar) => bar.task,
    );
    const stops = bars.filter((bar) => last.get(bar.task) === bar);
    if (!current) {
      return stops[0];
    }
    const nodes = this.#layout.lanes
      .map((lane) => lane.node)
      .filter((node) => stops.some((bar) => bar.node === node));
    const lane = stops.filter((bar) => bar.node === nodes[nodes.indexOf(current.node) + lower]);
    return lower
      ? d3.least(lane, (bar) => Math.abs(bar.start - current.start))
      : lane[lane.indexOf(current) + later];
  }

  /** @param {number} factor */
  #zoomBy(factor) {
    const focus = this.#current;
    const [left, right] = this.#x.range();
    const at = focus ? this.#x((focus.start + focus.finish) / 2) : Number.NaN;
    this.#zoom.scaleBy(d3.select(this.#canvas), factor, [
      at >= left && at <= right ? at : (left + right) / 2,
      0,
    ]);
  }

  #fit() {
    this.#zoom.transform(d3.select(this.#canvas), d3.zoomIdentity);
  }
}

customElements.define("orrery-gantt", Gantt);
