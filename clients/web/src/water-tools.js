// The tools that leave the setup alone: the hand that ripples, and the ruler.
import { element } from "./dom.js";
import { ruler } from "./overlay.js";
import { clamp, distance } from "./setup.js";
import { trail } from "./trail.js";

/**
 * @typedef {import("./pond.js").Pond} Pond
 * @typedef {import("./toolbar.js").ToolWithOptions} Tool
 * @typedef {import("./setup.js").Point} Point
 */

const DROP_STRENGTH = -2400;
const STROKE_STRENGTH = -1400;
const STROKE_GAP_MS = 20;

/** Where a run turns most, if a straight stroke would miss that by more than `tolerance`. @param {Point[]} run @param {number} tolerance */
function corners(run, tolerance) {
  const [first, last] = [run[0], run[run.length - 1]];
  /** @param {Point} point */
  const detour = (point) => distance(first, point) + distance(point, last) - distance(first, last);
  const sharpest = run.reduce((best, point) => (detour(point) > detour(best) ? point : best));
  return detour(sharpest) > tolerance ? [first, sharpest, last] : [first, last];
}

/** @param {Pond} pond @returns {Tool} */
export function rippleTool({ hello, send, say }) {
  const radius = clamp(Math.round(Math.min(hello.width, hello.height) / 50), 5, 64);
  const wake = { op: "stroke", radius: Math.ceil(radius * 0.7), strength: STROKE_STRENGTH };

  /** @param {Point[]} run */
  const stroke = (run) => {
    const path = corners(run, wake.radius / 2);
    path.slice(1).forEach((to, at) => send({ ...wake, x0: path[at].x, y0: path[at].y, x1: to.x, y1: to.y }));
  };

  return {
    manyHands: true,
    press(point) {
      if (hello.role === "watch") {
        say("You are watching only. Ask for a link that can play.");
        return {};
      }
      send({ op: "drop", ...point, radius, strength: DROP_STRENGTH });
      return trail(point, STROKE_GAP_MS, stroke);
    },
  };
}

/** Each visitor's ruler is their own. @param {Pond} pond @returns {Tool} */
export function rulerTool({ overlay }) {
  const prompt = "Drag to measure";
  const reading = element("output", { className: "hint" }, prompt);
  const clear = () => {
    overlay.ruler.replaceChildren();
    reading.value = prompt;
  };
  return {
    options: [reading],
    drags: () => true,
    remove: clear,
    press(from) {
      /** @param {Point} to */
      const measure = (to) => {
        if (distance(from, to) === 0) return clear();
        overlay.ruler.replaceChildren(...ruler(from, to));
        const degrees = (Math.atan2(from.y - to.y, to.x - from.x) * 180) / Math.PI;
        reading.value = `${distance(from, to).toFixed(1)} cells at ${degrees.toFixed(1)}°`;
      };
      return { move: measure, release: measure, cancel: clear };
    },
  };
}
