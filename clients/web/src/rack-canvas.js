// The rack's canvas: shows what the core paints, at the display's own resolution.
import { element } from "./dom.js";

/** More than the eye gains from, and enough that confetti keeps its frame rate. */
const MOST_PIXELS = 2_400_000;
const TICK_MS = 1000 / 60;
/** How far the animation may run from the ticks that have been played. */
const MOST_DRIFT_TICKS = 3;

/** @typedef {{ x: number, y: number, width: number, height: number }} Box */

export class RackCanvas {
  canvas = element("canvas");
  #core;
  #context;
  #pixels = 0;
  /** The size to take at the next frame, or null. @type {{ width: number, height: number } | null} */
  #wanted = null;
  #tick = 0;
  #time = 0;

  /** @param {import("./view.js").ViewContext} context */
  constructor({ core, signal }) {
    this.#core = core;
    this.#context = /** @type {CanvasRenderingContext2D} */ (this.canvas.getContext("2d", { alpha: false }));
    const observer = new ResizeObserver(() => this.#measure());
    observer.observe(this.canvas);
    signal.addEventListener("abort", () => observer.disconnect());
    // The first also tells of a new pixel ratio; the second, of a canvas that a phone has discarded.
    addEventListener("resize", () => this.#measure(), { signal });
    this.canvas.addEventListener("contextrestored", () => this.#measure());
  }

  #measure() {
    const { width, height } = this.canvas.getBoundingClientRect();
    const ratio = Math.min(devicePixelRatio, Math.sqrt(MOST_PIXELS / (width * height)));
    /** @param {number} length */
    const pixels = (length) => Math.max(Math.round(length * ratio), 1);
    this.#wanted = { width: pixels(width), height: pixels(height) };
  }

  /** @returns {boolean} whether the size has changed, and so the bottles' places */
  fit() {
    if (!this.#pixels) this.#measure();
    if (!this.#wanted) return false;
    Object.assign(this.canvas, this.#wanted);
    this.#wanted = null;
    this.#pixels = this.#core.exports.rack_resize(this.canvas.width, this.canvas.height);
    return true;
  }

  /** Where a bottle stands, in shares of the canvas. @param {number} bottle @returns {Box} */
  placeOf(bottle) {
    const { x, y, width, height } = this.#core.read("rack_report_place", bottle);
    const { width: across, height: down } = this.canvas;
    return { x: x / across, y: y / down, width: width / across, height: height / down };
  }

  /**
   * Ticks are whole and come unevenly, so the animation has a clock of its own that leans to them.
   * @param {import("./view.js").Frame} frame
   */
  #advance({ time, tick }) {
    const free = this.#tick + (time - this.#time) / TICK_MS;
    const leaning = free + (tick - free) * 0.1;
    this.#tick = Math.min(Math.max(leaning, tick - MOST_DRIFT_TICKS), tick + MOST_DRIFT_TICKS);
    this.#time = time;
  }

  /** @param {import("./view.js").Frame} frame @param {number[]} view what rack_draw() takes after the tick */
  draw(frame, view) {
    this.#advance(frame);
    const { width, height } = this.canvas;
    const changed = this.#core.read("rack_draw", this.#tick, ...view);
    const pixels = this.#core.bytes(this.#pixels, width * height * 4);
    this.#core.check(changed.status);
    if (!changed.width) return;
    const image = new ImageData(pixels, width, height);
    this.#context.putImageData(image, 0, 0, changed.x, changed.y, changed.width, changed.height);
  }
}
