// The heights at the probes: a sample for every tick in which time runs, a live plot, and CSV.
import { button, download, element } from "./dom.js";
import { PROBE_COLOURS } from "./overlay.js";

/**
 * @typedef {import("./setup.js").Probe} Probe
 * @typedef {{ tick: number, step: number, probes: Probe[], heights: number[] }} Sample
 */

const KEPT_SAMPLES = 30 * 60 * 60;
const TRIMMED_AT_ONCE = 3600;
const PLOTTED_SAMPLES = 240;
const LEAST_RANGE = 32;
/** On a phone held sideways the plot would hide the tank, so it starts folded. */
const SHORT_WINDOW_PIXELS = 500;

/** A probe that has been moved gets a new column, as it measures something else. @param {Probe} probe */
const columnOf = ({ index, x, y }) => `probe${index + 1}_x${x}_y${y}`;

/** @param {Sample[]} samples */
function toCsv(samples) {
  const layouts = [...new Set(samples.map(({ probes }) => probes))];
  const columns = [...new Set(layouts.flat().map(columnOf))];
  const places = new Map(
    layouts.map((probes) => [probes, columns.map((name) => probes.map(columnOf).indexOf(name))]),
  );
  const rows = samples.map(({ tick, step, probes, heights }) => [
    tick,
    step,
    ...(places.get(probes) ?? []).map((at) => heights[at]),
  ]);
  return [["tick", "step", ...columns], ...rows].map((row) => `${row.join(",")}\r\n`).join("");
}

export class Probes {
  /** @type {Sample[]} */
  #samples = [];
  #pond;
  #plot = element("canvas", { className: "plot", role: "img", ariaLabel: "Heights at the probes over time" });
  #summary = element("span", { className: "hint" });
  #details;
  #stale = true;

  /** @param {import("./pond.js").Pond} pond */
  constructor(pond) {
    this.#pond = pond;
    const save = () =>
      download(`${pond.hello.world}-probes.csv`, new Blob([toCsv(this.#samples)], { type: "text/csv" }));
    const clear = () => {
      this.#samples = [];
      this.refresh();
    };
    const buttons = element(
      "div",
      { className: "buttons" },
      this.#summary,
      button("Clear", clear),
      button("Export CSV", save),
    );
    this.#details = element(
      "details",
      { open: innerHeight > SHORT_WINDOW_PIXELS },
      element("summary", {}, "Probes"),
      this.#plot,
      buttons,
    );
    this.element = element("section", { className: "panel probes", hidden: true }, this.#details);
    new ResizeObserver(() => (this.#stale = true)).observe(this.#plot);
  }

  refresh() {
    this.element.hidden = this.#pond.setup.probes.length === 0 && this.#samples.length === 0;
    this.#stale = true;
  }

  /** @param {number} tick */
  sample = (tick) => {
    const { probes } = this.#pond.setup;
    const { pond_steps, pond_height } = this.#pond.core.exports;
    const step = pond_steps();
    if (probes.length === 0 || step === this.#samples.at(-1)?.step) return;
    this.#samples.push({ tick, step, probes, heights: probes.map(({ x, y }) => pond_height(x, y)) });
    if (this.#samples.length > KEPT_SAMPLES + TRIMMED_AT_ONCE) this.#samples.splice(0, TRIMMED_AT_ONCE);
    this.#stale = true;
  };

  draw() {
    if (!this.#stale || this.element.hidden || !this.#details.open) return;
    this.#stale = false;
    const recent = this.#samples.slice(-PLOTTED_SAMPLES);
    const peak = Math.max(LEAST_RANGE, ...recent.flatMap(({ heights }) => heights.map(Math.abs)));
    const range = 2 ** Math.ceil(Math.log2(peak));
    const summary =
      recent.length > 0 ? `±${range}, ${Math.ceil(this.#samples.length / 60)} s kept` : "No exact ticks yet";
    if (this.#summary.textContent !== summary) this.#summary.textContent = summary;

    const context = this.#clearPlot();
    for (const { index } of recent.at(-1)?.probes ?? []) this.#trace(context, recent, index, range);
  }

  #clearPlot() {
    const plot = this.#plot;
    const [width, height] = [plot.clientWidth, plot.clientHeight].map((size) =>
      Math.round(size * devicePixelRatio),
    );
    if (plot.width !== width || plot.height !== height) Object.assign(plot, { width, height });
    const context = /** @type {CanvasRenderingContext2D} */ (plot.getContext("2d"));
    context.clearRect(0, 0, width, height);
    context.fillStyle = "#ffffff30";
    context.fillRect(0, height >> 1, width, 1);
    context.lineWidth = 1.5 * devicePixelRatio;
    context.lineJoin = "round";
    return context;
  }

  /** @param {CanvasRenderingContext2D} context @param {Sample[]} recent @param {number} index @param {number} range */
  #trace(context, recent, index, range) {
    const { width, height } = this.#plot;
    context.strokeStyle = PROBE_COLOURS[index];
    context.beginPath();
    recent.forEach(({ probes, heights }, at) => {
      const value = heights[probes.findIndex((probe) => probe.index === index)];
      const x = (at + PLOTTED_SAMPLES - recent.length) / (PLOTTED_SAMPLES - 1);
      if (value !== undefined) context.lineTo(x * width, (0.5 - (0.48 * value) / range) * height);
    });
    context.stroke();
  }
}
