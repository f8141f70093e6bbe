// Turns mice, fingers, pens and the keyboard into gestures on cells.
import { clamp } from "./setup.js";

/**
 * @typedef {import("./setup.js").Point} Point
 *
 * @typedef {object} Gesture one press, until it is let go
 * @property {(point: Point) => void} [move]
 * @property {(point: Point) => void} [release]
 * @property {() => void} [cancel]
 *
 * @typedef {object} Tool
 * @property {(point: Point) => Gesture} press
 * @property {boolean} [manyHands] whether several presses may be under way at once
 * @property {() => boolean} [drags] whether a tap alone is of no use
 * @property {(point: Point) => void} [hover]
 * @property {() => void} [abandon] drops what is half made or selected
 * @property {() => void} [remove] deletes what is selected
 */

const KEYBOARD = -1;
const ARROWS = new Map([
  ["ArrowLeft", [-1, 0]],
  ["ArrowRight", [1, 0]],
  ["ArrowUp", [0, -1]],
  ["ArrowDown", [0, 1]],
]);
const KEY_STRIDES_ACROSS = 80;

export class Input {
  #canvas;
  #tool;
  #showCursor;
  /** By pointer. @type {Map<number, Gesture>} */
  #gestures = new Map();
  /** The keyboard's place. @type {Point} */
  #cursor;

  /** @param {HTMLCanvasElement} canvas @param {() => Tool} tool @param {(point: Point) => void} showCursor */
  constructor(canvas, tool, showCursor) {
    this.#canvas = canvas;
    this.#tool = tool;
    this.#showCursor = showCursor;
    this.#cursor = { x: canvas.width >> 1, y: canvas.height >> 1 };
    showCursor(this.#cursor);

    canvas.onpointerdown = (event) => {
      if (event.button !== 0) return;
      canvas.setPointerCapture(event.pointerId);
      this.#press(event.pointerId, this.#cellAt(event));
    };
    canvas.onpointermove = (event) => {
      const samples = event.getCoalescedEvents?.() ?? [];
      for (const sample of samples.length > 0 ? samples : [event])
        this.#move(event.pointerId, this.#cellAt(sample));
    };
    canvas.onpointerup = (event) => this.#release(event.pointerId, this.#cellAt(event));
    canvas.onpointercancel = (event) => this.#cancel(event.pointerId);
    canvas.onkeydown = (event) => this.#keyDown(event);
    canvas.onkeyup = ({ key }) => key === " " && this.#release(KEYBOARD, this.#cursor);
    canvas.onblur = () => this.#cancel(KEYBOARD);
  }

  cancelAll() {
    for (const pointer of this.#gestures.keys()) this.#cancel(pointer);
  }

  /** Both the event and the box are in CSS pixels of the viewport, whatever the zoom or scroll. @param {PointerEvent} event */
  #cellAt({ clientX, clientY }) {
    const box = this.#canvas.getBoundingClientRect();
    return {
      x: Math.floor(((clientX - box.left) / box.width) * this.#canvas.width),
      y: Math.floor(((clientY - box.top) / box.height) * this.#canvas.height),
    };
  }

  /** @param {number} pointer @param {Point} point */
  #press(pointer, point) {
    this.#cancel(pointer);
    const tool = this.#tool();
    if (tool.manyHands || this.#gestures.size === 0) this.#gestures.set(pointer, tool.press(point));
  }

  /** @param {number} pointer @param {Point} point */
  #move(pointer, point) {
    const gesture = this.#gestures.get(pointer);
    if (gesture) gesture.move?.(point);
    else this.#tool().hover?.(point);
  }

  /** @param {number} pointer @param {Point} point */
  #release(pointer, point) {
    this.#gestures.get(pointer)?.release?.(point);
    this.#gestures.delete(pointer);
  }

  /** @param {number} pointer */
  #cancel(pointer) {
    this.#gestures.get(pointer)?.cancel?.();
    this.#gestures.delete(pointer);
  }

  /** @param {KeyboardEvent} event */
  #keyDown(event) {
    const { key } = event;
    const arrow = ARROWS.get(key);
    if (event.ctrlKey || event.metaKey || event.altKey) return;
    if (arrow) this.#moveCursor(arrow, event.shiftKey);
    else if (key === " ") this.#gestures.has(KEYBOARD) || this.#press(KEYBOARD, this.#cursor);
    else if (key === "Enter") this.#enter();
    else if (key === "Delete" || key === "Backspace") this.#tool().remove?.();
    else return;
    event.preventDefault();
    this.#canvas.classList.add("by-keyboard");
  }

  /** @param {number[]} direction @param {boolean} fine */
  #moveCursor([right, down], fine) {
    const { width, height } = this.#canvas;
    const stride = fine ? 1 : Math.ceil(Math.max(width, height) / KEY_STRIDES_ACROSS);
    this.#cursor = {
      x: clamp(this.#cursor.x + right * stride, 0, width - 1),
      y: clamp(this.#cursor.y + down * stride, 0, height - 1),
    };
    this.#showCursor(this.#cursor);
    this.#move(KEYBOARD, this.#cursor);
  }

  /** A tap; or, for a tool that drags, one end of the drag, so that no key need be held. */
  #enter() {
    const held = this.#gestures.has(KEYBOARD);
    if (!held) this.#press(KEYBOARD, this.#cursor);
    if (held || !this.#tool().drags?.()) this.#release(KEYBOARD, this.#cursor);
  }
}
