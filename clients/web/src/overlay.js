// What is drawn over the water, in cells: sources, probes, the ruler, and shapes being made.
import { svg } from "./dom.js";
import { distance } from "./setup.js";

/**
 * @typedef {import("./setup.js").Point} Point
 * @typedef {import("./setup.js").Oscillator} Oscillator
 */

export const PROBE_COLOURS = [
  "#ffd166",
  "#ff8fa3",
  "#8ef0b0",
  "#c9a7ff",
  "#7fd4ff",
  "#ffa85c",
  "#f2f2f2",
  "#c3e75a",
];

/** Something of a fixed size on the screen, at a cell. @param {Point} point @param {string} kind @param {SVGElement[]} parts */
function pin({ x, y }, kind, ...parts) {
  return svg("g", { transform: `translate(${x} ${y})` }, svg("g", { class: `pin ${kind}` }, ...parts));
}

/** @param {Point[]} points @param {Record<string, string | number>} attributes */
export function polyline(points, attributes) {
  return svg("polyline", { points: points.map(({ x, y }) => `${x},${y}`).join(" "), ...attributes });
}

/** @param {Point} point */
export const handle = (point) => pin(point, "handle", svg("circle", { r: 4 }));

/** @param {Point} from @param {Point} to */
export function ruler(from, to) {
  const middle = { x: (from.x + to.x) / 2, y: (from.y + to.y) / 2 };
  const label = pin(middle, "label", svg("text", { y: -12 }, `${distance(from, to).toFixed(1)} cells`));
  return [
    polyline([from, to], { class: "halo" }),
    polyline([from, to], { class: "thin" }),
    handle(from),
    handle(to),
    label,
  ];
}

/** @param {Oscillator} oscillator @param {boolean} selected */
export function sourceMarker(oscillator, selected) {
  const { x, y, x1, y1, shiftX, shiftY, travel } = oscillator;
  const kind = selected ? "source selected" : "source";
  const marker = svg("g", { class: kind });
  if (travel > 0)
    marker.append(polyline([oscillator, { x: x + shiftX, y: y + shiftY }], { class: "thin dashed" }));
  const body = svg("g", travel > 0 ? { "data-moving": oscillator.index } : {});
  if (x !== x1 || y !== y1) body.append(polyline([oscillator, { x: x1, y: y1 }], { class: "thin" }));
  body.append(pin({ x: (x + x1) / 2, y: (y + y1) / 2 }, kind, svg("circle", { r: 4 })));
  marker.append(body);
  return marker;
}

/** @param {import("./setup.js").Probe} probe @param {boolean} selected */
export function probeMarker(probe, selected) {
  const colour = PROBE_COLOURS[probe.index];
  return pin(
    probe,
    selected ? "probe selected" : "probe",
    svg("path", { d: "M0 0 -7 -11a9 9 0 1 1 14 0z", fill: colour }),
    svg("text", { y: -12.5 }, String(probe.index + 1)),
  );
}

export class Overlay {
  /** How many cells one CSS pixel spans. */
  cellsPerPixel = 1;
  markers = svg("g", {});
  ruler = svg("g", {});
  sketch = svg("g", { class: "sketch" });
  #cursor = svg("g", { class: "cursor" });

  /** @param {HTMLCanvasElement} canvas */
  constructor(canvas) {
    // The half cell puts whole coordinates at the centres of cells.
    const attributes = {
      viewBox: `-0.5 -0.5 ${canvas.width} ${canvas.height}`,
      class: "overlay",
      "aria-hidden": "true",
    };
    this.element = svg("svg", attributes, this.markers, this.ruler, this.sketch, this.#cursor);
    new ResizeObserver(() => {
      this.cellsPerPixel = canvas.width / Math.max(canvas.clientWidth, 1);
      this.element.style.setProperty("--cells-per-pixel", String(this.cellsPerPixel));
    }).observe(canvas);
  }

  /** @param {(index: number) => Point} travelled how far each moving source is from its start */
  moveSources(travelled) {
    for (const body of this.markers.querySelectorAll("[data-moving]")) {
      const { x, y } = travelled(Number(body.getAttribute("data-moving")));
      body.setAttribute("transform", `translate(${x} ${y})`);
    }
  }

  /** @param {Point} point */
  showCursor(point) {
    const cross = { d: "M-12 0h8M4 0h8M0 -12v8M0 4v8" };
    this.#cursor.replaceChildren(
      pin(point, "", svg("path", { ...cross, class: "halo" }), svg("path", { ...cross, class: "thin" })),
    );
  }
}
