// Painting walls and slow water, and erasing them, in five shapes.
import { choice, field, shownIf, slider } from "./controls.js";
import { element, svg } from "./dom.js";
import { handle, polyline } from "./overlay.js";
import { distance } from "./setup.js";
import { trail } from "./trail.js";

/**
 * @typedef {import("./setup.js").Point} Point
 * @typedef {import("./input.js").Gesture} Gesture
 * @typedef {"wall" | "slow" | "erase"} Material
 */

const SHAPES = { brush: "Brush", line: "Line", rectangle: "Box", disc: "Disc", polygon: "Polygon" };
const BRUSH_GAP_MS = 50;
const MOST_CORNERS = 256;
const MOST_RADIUS = 1024;
const CLOSING_PIXELS = 12;

/** @param {Point[]} points */
const pairs = (points) => points.map(({ x, y }) => [x, y]);

/** @param {Point} from @param {Point} to */
const ends = (from, to) => ({ x0: from.x, y0: from.y, x1: to.x, y1: to.y });

/** @param {Point} centre @param {Point} rim */
const radiusOf = (centre, rim) => Math.min(Math.max(Math.round(distance(centre, rim)), 1), MOST_RADIUS);

/** The shapes made by one drag: the fields of each one's command, and its sketch. */
const DRAGGED = {
  /** @param {Point} from @param {Point} to @param {number} radius */
  line: (from, to, radius) => ({
    fields: { ...ends(from, to), radius },
    sketch: polyline([from, to], { class: "broad", "stroke-width": 2 * radius }),
  }),
  /** @param {Point} from @param {Point} to */
  rectangle: (from, to) => ({
    fields: ends(
      { x: Math.min(from.x, to.x), y: Math.min(from.y, to.y) },
      { x: Math.max(from.x, to.x), y: Math.max(from.y, to.y) },
    ),
    sketch: polyline([from, { x: to.x, y: from.y }, to, { x: from.x, y: to.y }, from], { class: "area" }),
  }),
  /** @param {Point} from @param {Point} to */
  disc: (from, to) => ({
    fields: { ...from, radius: radiusOf(from, to) },
    sketch: svg("circle", { cx: from.x, cy: from.y, r: radiusOf(from, to), class: "area" }),
  }),
};

export class PaintTool {
  /** @type {keyof typeof SHAPES} */
  shape = "brush";
  radius = 4;
  speed = 0.6;
  /** Of the polygon being made. @type {Point[]} */
  #corners = [];
  #pond;
  #material;

  /** @param {import("./pond.js").Pond} pond @param {Material} material */
  constructor(pond, material) {
    this.#pond = pond;
    this.#material = material;
    if (material !== "wall") this.radius = 16;
    const changeShape = () => pond.putDown(this);
    const percent = (/** @type {number} */ share) => `${Math.round(share * 100)}%`;
    const speeds = { min: 0.25, max: 0.95, step: 0.05, format: percent };
    this.options = [
      choice("Shape", SHAPES, field(this, "shape", changeShape)),
      shownIf(
        () => ["brush", "line"].includes(this.shape),
        slider("Size", { min: 1, max: 60 }, field(this, "radius")),
      ),
      shownIf(() => material === "slow", slider("Wave speed", speeds, field(this, "speed"))),
      shownIf(
        () => this.shape === "polygon",
        element("span", { className: "hint" }, "Tap each corner, then the first again"),
      ),
    ];
  }

  drags() {
    return this.shape in DRAGGED;
  }

  /** @param {Point} point @returns {Gesture} */
  press(point) {
    if (this.shape === "brush") return this.#brush(point);
    if (this.shape === "polygon")
      return { move: (to) => this.hover(to), release: (to) => this.#addCorner(to) };
    return this.#drag(this.shape, point);
  }

  /** @param {Point} point */
  hover(point) {
    if (this.#corners.length === 0) return;
    this.#sketch(polyline([...this.#corners, point], { class: "area" }), ...this.#corners.map(handle));
  }

  abandon() {
    this.#corners = [];
    this.#sketch();
  }

  /** @param {SVGElement[]} parts */
  #sketch(...parts) {
    this.#pond.overlay.sketch.replaceChildren(...parts);
  }

  /** @param {Record<string, unknown>} shape @param {boolean} [join] whether one undo takes it back with the last edit */
  #paint(shape, join = false) {
    const { send } = this.#pond;
    const erase = this.#material === "erase";
    if (this.#material === "slow") send({ op: "slow", ...shape, speed: this.speed, join });
    else send({ op: "wall", ...shape, erase, join });
    if (erase) send({ op: "slow", ...shape, speed: 1, join: true });
  }

  /** @param {Point} start */
  #brush(start) {
    const { radius } = this;
    this.#paint({ shape: "brush", points: pairs([start]), radius });
    return trail(start, BRUSH_GAP_MS, (run) =>
      this.#paint({ shape: "brush", points: pairs(run), radius }, true),
    );
  }

  /** @param {keyof typeof DRAGGED} shape @param {Point} from @returns {Gesture} */
  #drag(shape, from) {
    return {
      move: (to) => this.#sketch(DRAGGED[shape](from, to, this.radius).sketch),
      cancel: () => this.#sketch(),
      release: (to) => {
        this.#sketch();
        if (distance(from, to) > 0) this.#paint({ shape, ...DRAGGED[shape](from, to, this.radius).fields });
        else this.#pond.say("Drag to draw this shape.");
      },
    };
  }

  /** A tap on the first corner or the last closes the polygon, so a double click does too. @param {Point} point */
  #addCorner(point) {
    const corners = this.#corners;
    const reach = CLOSING_PIXELS * this.#pond.overlay.cellsPerPixel;
    const atEnd = [corners[0], corners.at(-1)].some((corner) => corner && distance(corner, point) < reach);
    if (!atEnd) corners.push(point);
    this.hover(point);
    if (corners.length < 3 || (!atEnd && corners.length < MOST_CORNERS)) return;
    this.#paint({ shape: "polygon", points: pairs(corners) });
    this.abandon();
  }
}
