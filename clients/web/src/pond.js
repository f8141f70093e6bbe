// The view of a pond: joins its picture, its input, and the tools and panels round them.
import { linkPanel } from "./chrome.js";
import { element, iconButton } from "./dom.js";
import { Input } from "./input.js";
import { Overlay, probeMarker, sourceMarker } from "./overlay.js";
import { Picture } from "./picture.js";
import { Probes } from "./probes.js";
import { acceptDrops, settingsControls } from "./settings.js";
import { clamp, readSetup } from "./setup.js";
import { Toolbar } from "./toolbar.js";

/** @typedef {import("./setup.js").Point} Point */

const DESCRIPTION = "The water. Arrow keys move the cursor, and Enter or Space uses the tool there.";

export class Pond {
  /** Null until the first keyframe, and until then nothing takes input. */
  setup = /** @type {import("./setup.js").Setup} */ (/** @type {unknown} */ (null));
  /** @type {{ op: "oscillator" | "probe", index: number } | null} */
  selection = null;
  #context;
  #picture;
  #frame;
  #probes;
  #settings;
  #settingsPanel;
  #toolbar;
  #input;
  /** @type {Map<number, Point>} */
  #travelled = new Map();
  #fillButton = iconButton("fill", "Fill the window", () => this.#toggleFill());
  /** The visitor's choice, once there is one. @type {boolean | undefined} */
  #fill;

  /** @param {import("./view.js").ViewContext} context */
  constructor(context) {
    this.#context = context;
    this.core = context.core;
    this.hello = context.hello;
    this.send = context.send;
    this.say = context.say;
    this.signal = context.signal;

    this.#picture = new Picture(context);
    const { canvas } = this.#picture;
    Object.assign(canvas, { id: "water", tabIndex: 0, role: "application", ariaLabel: DESCRIPTION });
    this.overlay = new Overlay(canvas);
    this.#frame = element("div", { className: "pond" }, canvas, this.overlay.element);
    this.#frame.style.setProperty("--ratio", String(canvas.width / canvas.height));
    this.#input = new Input(
      canvas,
      () => this.#toolbar.tool,
      (point) => this.overlay.showCursor(point),
    );
    this.#probes = new Probes(this);
    this.#settings = settingsControls(this);
    const openSettings = iconButton("settings", "Settings", () => {});
    this.#fillButton.classList.add("quiet");
    this.#toolbar = new Toolbar(this, [this.#fillButton, openSettings]);
    this.#settingsPanel = panel("Settings", this.#settings.element, openSettings);
  }

  canEdit = () => this.hello.role === "admin" || (this.hello.role === "play" && !this.setup.locked);

  /** The nearest cell inside the outer ring of wall. @param {Point} point */
  inside = ({ x, y }) => ({ x: clamp(x, 1, this.hello.width - 2), y: clamp(y, 1, this.hello.height - 2) });

  /** How far a source had moved from its start at the last frame. @param {number} index */
  travelled = (index) => this.#travelled.get(index) ?? { x: 0, y: 0 };

  /** @param {Pond["selection"]} selection */
  select(selection) {
    this.selection = selection;
    this.#refresh();
  }

  /** Ends whatever a tool was in the middle of. @param {import("./input.js").Tool} tool */
  putDown(tool) {
    this.#input.cancelAll();
    tool.abandon?.();
    this.#refresh();
  }

  setupChanged() {
    const before = this.setup;
    this.setup = readSetup(this.core);
    this.#travelled.clear();
    this.core.exports.picture_invalidate();
    this.#refresh();
    if (!before) this.#appear();
    else if (this.hello.role === "play" && before.locked !== this.setup.locked) {
      this.say(
        this.setup.locked ? "The admin has locked this world." : "The admin lets you edit this world.",
      );
    }
  }

  sampler() {
    return this.setup?.probes.length > 0 ? this.#probes.sample : null;
  }

  /** @param {import("./view.js").Frame} frame */
  draw({ changed, previewing }) {
    if (!previewing) this.#picture.want(this.setup.images);
    this.#picture.draw(changed);
    this.#probes.draw();
    for (const { index, travel } of this.setup.oscillators) {
      if (travel > 0) this.#travelled.set(index, this.core.read("pond_report_travelled", index));
    }
    this.overlay.moveSources(this.travelled);
  }

  inspect() {
    const { pond_height, pond_steps } = this.core.exports;
    const shownImages = [...this.#picture.composed];
    return { ...readSetup(this.core), steps: pond_steps(), shownImages, heightAt: pond_height };
  }

  #appear() {
    const { stage, dock, panels, signal } = this.#context;
    stage.append(this.#frame);
    dock.append(...this.#toolbar.elements);
    panels.append(this.#settingsPanel, this.#probes.element);
    this.#toolbar.addShortcuts();
    acceptDrops(this, stage);
    addEventListener("resize", () => this.#layOut(), { signal });
  }

  #refresh() {
    /** @param {string} op @param {{ index: number }} marker */
    const selected = (op, { index }) => this.selection?.op === op && this.selection.index === index;
    this.overlay.markers.replaceChildren(
      ...this.setup.oscillators.map((source) => sourceMarker(source, selected("oscillator", source))),
      ...this.setup.probes.map((probe) => probeMarker(probe, selected("probe", probe))),
    );
    for (const part of [this.#toolbar, this.#settings, this.#probes]) part.refresh();
    this.#frame.classList.toggle("paused", Boolean(this.setup.paused));
    this.#layOut();
  }

  /** A tank is shown whole, clear of the controls. Scenery runs under them, and fills an upright phone. */
  #layOut() {
    const scenery = Boolean(this.setup.images[0]) && !this.setup.absorbing;
    const upright = innerHeight > innerWidth && this.hello.width > this.hello.height;
    const fill = this.#fill ?? (scenery && upright);
    this.#frame.classList.toggle("scenery", scenery);
    this.#frame.classList.toggle("fill", fill);
    this.#fillButton.ariaPressed = String(fill);
  }

  #toggleFill() {
    this.#fill = this.#fillButton.ariaPressed !== "true";
    this.#layOut();
  }
}

/** @param {string} title @param {HTMLElement} content @param {HTMLElement} opener */
function panel(title, content, opener) {
  const close = iconButton("close", "Close", () => {});
  close.classList.add("close");
  const section = element(
    "section",
    { className: "panel", ariaLabel: title },
    element("h2", {}, title),
    close,
    content,
  );
  linkPanel(opener, section);
  return section;
}
