// The frame loop: plays the ticks that are due, and has the view draw them.
import { Sync } from "./core.js";
import { messageOf } from "./dom.js";
import { Pacer, Strain } from "./pacing.js";

/** With no frame for this long, the tab is hidden or the frame is scrolled out of sight. */
const UNSEEN_AFTER_MS = 250;
/** After this long unseen, leave the server and the battery in peace. */
const REST_AFTER_MS = 60_000;
const PLAYING_FOR_MS = 10_000;
const LEAST_BUDGET_MS = 10;
const MOST_BUDGET_MS = 100;
const MOST_TICKS_AT_ONCE = 16;

export class Player {
  /** Running totals, for the statistics. */
  totals = { ticks: 0, frames: 0, workMs: 0 };
  /** @type {import("./view.js").View | null} */
  #view = null;
  #core;
  #feed;
  #pacer = new Pacer();
  #strain = new Strain();
  #lastFrame = performance.now();
  #lastFrameEnd = this.#lastFrame;
  #breatherEnd = 0;
  #lastTouch = -Infinity;
  #msPerTick = 1;
  #changed = true;
  #resting = false;
  #shown = { keyframes: 0, setupVersion: 0 };

  /** @param {import("./core.js").Core} core @param {import("./feed.js").Feed} feed */
  constructor(core, feed) {
    this.#core = core;
    this.#feed = feed;
    requestAnimationFrame((time) => this.#frame(time));
    setInterval(() => this.#restIfUnseen(), 1000);
    // A frozen page runs no script, so its messages would pile up in the socket.
    document.addEventListener("freeze", () => this.#rest());
  }

  /** Call for each new connection too, as its keyframes count from zero. @param {import("./view.js").View | null} view */
  show(view) {
    this.#view = view;
    this.#strain = new Strain();
    this.#shown = { keyframes: 0, setupVersion: 0 };
  }

  touched() {
    this.#lastTouch = performance.now();
  }

  /** @param {boolean} replaced */
  received(replaced) {
    this.#changed ||= replaced;
    const start = performance.now();
    const unseen = document.hidden || start - this.#lastFrameEnd > UNSEEN_AFTER_MS;
    if (!unseen || start < this.#breatherEnd) return;
    this.#play(this.#core.progress().queued, LEAST_BUDGET_MS);
    // Were a slow device to play at every message, its backlog would build in the socket, unnoticed.
    const spent = performance.now() - start;
    if (spent >= LEAST_BUDGET_MS) this.#breatherEnd = start + 2 * spent;
  }

  /** @param {number} time */
  #frame(time) {
    requestAnimationFrame((next) => this.#frame(next));
    const elapsed = Math.max(time - this.#lastFrame, 0);
    this.#lastFrame = time;
    if (this.#resting && !document.hidden) this.#wake();
    const { sync, queued } = this.#core.progress();
    if (!this.#view || sync === Sync.none || document.hidden) return;

    const start = performance.now();
    const due = this.#pacer.due(queued, elapsed, time - this.#lastTouch < PLAYING_FOR_MS);
    this.#play(due, Math.min(Math.max(elapsed / 2, LEAST_BUDGET_MS), MOST_BUDGET_MS));
    this.#draw(this.#view, time);
    this.totals.frames++;
    this.#lastFrameEnd = performance.now();
    this.totals.workMs += this.#lastFrameEnd - start;
  }

  /** @param {import("./view.js").View} view @param {number} time */
  #draw(view, time) {
    try {
      const { tick, sync } = this.#noteChanges();
      const previewing = sync !== Sync.exact && !this.#feed.snapshots;
      view.draw({ time, tick, previewing, changed: this.#changed });
      this.#changed = false;
    } catch (error) {
      this.#view = null;
      this.#feed.stop(`This world cannot be shown: ${messageOf(error)}.`);
      throw error;
    }
  }

  /** Stops when the budget is spent, so that a backlog never freezes the page. @param {number} ticks @param {number} budgetMs */
  #play(ticks, budgetMs) {
    const deadline = performance.now() + budgetMs;
    try {
      for (let left = ticks, now = performance.now(); left > 0 && now < deadline; now = performance.now()) {
        const affordable = Math.ceil((deadline - now) / this.#msPerTick);
        const played = this.#playRun(Math.min(left, affordable, MOST_TICKS_AT_ONCE));
        this.#msPerTick = Math.max((performance.now() - now) / played, 0.01);
        left -= played;
      }
    } catch (error) {
      this.#feed.fault(error);
    }
    if (this.#strain.hopeless(this.#core.progress().queued, performance.now())) this.#feed.fallBack();
  }

  /** @param {number} most @returns {number} how many it played */
  #playRun(most) {
    const before = this.#noteChanges();
    const sample = this.#view?.sampler?.();
    const ticks = sample ? 1 : most;
    this.#core.play(ticks);
    const after = this.#noteChanges();
    this.#changed ||= !before.still || !after.still;
    this.totals.ticks += ticks;
    sample?.(after.tick);
    return ticks;
  }

  /** Tells the view of any new setup, and returns the core's progress. */
  #noteChanges() {
    const progress = this.#core.progress();
    const replaced = progress.keyframes !== this.#shown.keyframes;
    if (this.#view && (replaced || progress.setupVersion !== this.#shown.setupVersion)) {
      this.#shown = progress;
      this.#changed = true;
      this.#view.setupChanged?.(replaced);
    }
    return progress;
  }

  #restIfUnseen() {
    const recording = Boolean(this.#view?.sampler?.());
    if (performance.now() - this.#lastFrame > REST_AFTER_MS && !recording) this.#rest();
  }

  #rest() {
    if (["closed", "refused"].includes(this.#feed.connection.state)) return;
    this.#resting = true;
    this.#feed.close();
  }

  #wake() {
    this.#resting = false;
    this.#feed.open();
  }
}
