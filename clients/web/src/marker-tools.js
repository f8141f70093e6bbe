// Placing, moving, tuning and removing oscillators and probes.
import { choice, field, shownIf, slider } from "./controls.js";
import { button, element } from "./dom.js";
import { probeMarker, sourceMarker } from "./overlay.js";
import { distance, WAVE_SPEED } from "./setup.js";

/**
 * @typedef {import("./pond.js").Pond} Pond
 * @typedef {import("./setup.js").Point} Point
 * @typedef {import("./setup.js").Oscillator} Oscillator
 * @typedef {import("./input.js").Gesture} Gesture
 */

const GRAB_PIXELS = 18;
const DRAG_PIXELS = 4;
const NEW = -1;

/** What the two tools share: a press on a marker selects and moves it, and one elsewhere makes another. @template {Point & { index: number }} M */
class MarkerTool {
  #kind;

  /**
   * @param {Pond} pond
   * @param {object} kind
   * @param {"oscillator" | "probe"} kind.op
   * @param {() => M[]} kind.all
   * @param {(marker: M) => Point} kind.grip
   * @param {(marker: M, by: Point) => M} kind.moved
   * @param {(marker: M) => Record<string, unknown>} kind.fields
   * @param {(marker: M, selected: boolean) => SVGElement} kind.draw
   */
  constructor(pond, kind) {
    this.pond = pond;
    this.#kind = kind;
  }

  selected() {
    const { selection } = this.pond;
    return this.#kind.all().find(({ index }) => selection?.op === this.#kind.op && selection.index === index);
  }

  abandon() {
    this.pond.select(null);
  }

  remove() {
    const marker = this.selected();
    if (marker) this.pond.send({ op: this.#kind.op, index: marker.index, remove: true });
    this.abandon();
  }

  removeButton() {
    return shownIf(
      () => Boolean(this.selected()),
      button("Remove", () => this.remove()),
    );
  }

  /** @param {M} marker */
  place(marker) {
    const index = marker.index === NEW ? undefined : marker.index;
    return this.pond.send({ op: this.#kind.op, index, ...this.#kind.fields(marker) });
  }

  /** @param {Point} from @param {(to: Point) => M | null} make the new marker for a drag that ends there @returns {Gesture} */
  grabOrMake(from, make) {
    const { grip, all, moved, op } = this.#kind;
    const { cellsPerPixel } = this.pond.overlay;
    const [nearest] = [...all()].sort((a, b) => distance(grip(a), from) - distance(grip(b), from));
    const grabbed = nearest && distance(grip(nearest), from) <= GRAB_PIXELS * cellsPerPixel;
    this.pond.select(grabbed ? { op, index: nearest.index } : null);
    if (!grabbed) return this.#drag(make);
    return this.#drag((to) =>
      distance(from, to) > DRAG_PIXELS * cellsPerPixel
        ? moved(nearest, { x: to.x - from.x, y: to.y - from.y })
        : null,
    );
  }

  /** @param {(to: Point) => M | null} outcome @returns {Gesture} */
  #drag(outcome) {
    const { overlay, inside } = this.pond;
    const cancel = () => overlay.sketch.replaceChildren();
    return {
      cancel,
      move: (to) => {
        const marker = outcome(inside(to));
        if (marker) overlay.sketch.replaceChildren(this.#kind.draw(marker, true));
      },
      release: (to) => {
        cancel();
        const marker = outcome(inside(to));
        if (marker) this.place(marker);
      },
    };
  }
}

/** @param {Pond} pond @returns {import("./toolbar.js").ToolWithOptions} */
export function probeTool(pond) {
  const tool = new MarkerTool(pond, {
    op: "probe",
    all: () => pond.setup.probes,
    grip: (probe) => probe,
    moved: (probe, by) => ({ ...probe, ...pond.inside({ x: probe.x + by.x, y: probe.y + by.y }) }),
    fields: ({ x, y }) => ({ x, y }),
    draw: probeMarker,
  });
  const hint = element("span", { className: "hint" }, "Tap to place a probe; drag one to move it");
  return {
    options: [hint, tool.removeButton()],
    press: (from) => tool.grabOrMake(from, (to) => ({ ...to, index: NEW })),
    abandon: () => tool.abandon(),
    remove: () => tool.remove(),
  };
}

/** @param {Oscillator} oscillator */
function oscillatorFields({ x, y, x1, y1, shiftX, shiftY, travel, frequency, phase, strength }) {
  const line = x !== x1 || y !== y1 ? { x1, y1 } : {};
  const motion = travel > 0 ? { to_x: x + shiftX, to_y: y + shiftY, travel } : {};
  return { x, y, ...line, ...motion, frequency, phase, strength };
}

const KINDS = { point: "Point", line: "Line", moving: "Moving" };
/** A line pushes on many cells at once, and so needs far less on each. */
const STRENGTHS = { point: 3000, line: 60, moving: 3000 };
const RANGES = {
  frequency: {
    min: 0.5,
    max: 6,
    step: 0.1,
    format: (/** @type {number} */ hertz) => `${hertz.toFixed(1)} Hz`,
  },
  phase: { min: 0, max: 345, step: 15, format: (/** @type {number} */ degrees) => `${degrees}°` },
  strength: { min: 20, max: 4000, step: 20 },
  pace: {
    min: 0.1,
    max: 1.5,
    step: 0.05,
    format: (/** @type {number} */ pace) => `${pace.toFixed(2)}× wave`,
  },
};

/** @param {Pond} pond @returns {import("./toolbar.js").ToolWithOptions} */
export function sourceTool(pond) {
  const next = {
    kind: /** @type {keyof typeof KINDS} */ ("point"),
    frequency: 2,
    phase: 0,
    strength: STRENGTHS.point,
    pace: 0.4,
  };
  const tool = new MarkerTool(pond, {
    op: "oscillator",
    all: () => pond.setup.oscillators,
    grip: ({ index, x, y, x1, y1 }) => {
      const travelled = pond.travelled(index);
      return { x: (x + x1) / 2 + travelled.x, y: (y + y1) / 2 + travelled.y };
    },
    moved: (old, by) => ({ ...old, x: old.x + by.x, y: old.y + by.y, x1: old.x1 + by.x, y1: old.y1 + by.y }),
    fields: oscillatorFields,
    draw: sourceMarker,
  });

  /** @param {Point} from @param {Point} to @returns {Oscillator} */
  const make = (from, to) => {
    const { kind, pace, ...wave } = next;
    const start = kind === "point" ? to : pond.inside(from);
    const end = kind === "line" ? to : start;
    const goal = kind === "moving" ? to : start;
    const travel = Math.ceil(distance(start, goal) / (pace * WAVE_SPEED));
    const motion = { shiftX: goal.x - start.x, shiftY: goal.y - start.y, travel };
    return { index: NEW, ...start, x1: end.x, y1: end.y, ...motion, ...wave };
  };

  /** Tunes the selected source, or else the next one. @param {string} label @param {"frequency" | "phase" | "strength"} key */
  const tuner = (label, key) =>
    slider(label, RANGES[key], {
      get: () => (tool.selected() ?? next)[key],
      set(value) {
        const selected = tool.selected();
        next[key] = value;
        return selected && tool.place({ ...selected, [key]: value });
      },
    });

  const changeKind = () => {
    next.strength = STRENGTHS[next.kind];
    tool.abandon();
  };

  return {
    options: [
      choice("Kind of source", KINDS, field(next, "kind", changeKind)),
      tuner("Frequency", "frequency"),
      tuner("Phase", "phase"),
      tuner("Strength", "strength"),
      shownIf(
        () => next.kind === "moving" && !tool.selected(),
        slider("Pace", RANGES.pace, field(next, "pace")),
      ),
      tool.removeButton(),
    ],
    drags: () => next.kind !== "point",
    press: (from) => tool.grabOrMake(from, (to) => make(from, to)),
    abandon: () => tool.abandon(),
    remove: () => tool.remove(),
  };
}
