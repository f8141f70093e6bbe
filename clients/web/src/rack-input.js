// A real button over each bottle, so that mouse, touch, keyboard and screen readers all work alike.
import { element } from "./dom.js";
import { describeBottle } from "./rack-state.js";

const KEY_DEGREES = 15;
/** Dragging sideways by a bottle's height turns it this far. */
const DRAG_DEGREES = 200;
const STEPS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };

export class BottleButtons {
  element = element("div", { className: "rack-bottles", role: "group", ariaLabel: "Bottles" });
  /** Whether dragging tilts a bottle, and tapping does not pour. */
  free = false;
  /** @type {HTMLButtonElement[]} */
  #buttons = [];
  #game;
  #tilter;
  #playing;

  /**
   * @param {import("./rack-game.js").RackGame} game @param {import("./rack-tilt.js").Tilter} tilter
   * @param {boolean} playing false for one who only watches
   */
  constructor(game, tilter, playing) {
    this.#game = game;
    this.#tilter = tilter;
    this.#playing = playing;
  }

  /** @param {import("./rack-state.js").RackState} rack @param {import("./rack-canvas.js").RackCanvas} canvas */
  show(rack, canvas) {
    while (this.#buttons.length > rack.bottles.length) this.#buttons.pop()?.remove();
    while (this.#buttons.length < rack.bottles.length) this.#add(this.#buttons.length);
    this.#buttons.forEach((button, bottle) => {
      const { x, y, width, height } = canvas.placeOf(bottle);
      const [left, top, across, down] = [x, y, width, height].map((share) => `${100 * share}%`);
      Object.assign(button.style, { left, top, width: across, height: down });
      button.ariaLabel = describeBottle(rack, bottle);
    });
  }

  /** @param {number} selected */
  mark(selected) {
    this.#buttons.forEach((button, bottle) => {
      const pressed = String(bottle === selected);
      if (button.ariaPressed !== pressed) button.ariaPressed = pressed;
    });
  }

  /** @param {number} bottle */
  #add(bottle) {
    const button = element("button", { type: "button", tabIndex: bottle ? -1 : 0, disabled: !this.#playing });
    button.onclick = (event) => this.#click(bottle, event);
    button.onpointerdown = (event) => {
      if (this.free && event.button === 0) this.#drag(bottle, event);
    };
    // Tab leaves the rack in one step; the arrows move within it.
    button.onfocus = () => this.#buttons.forEach((other) => (other.tabIndex = other === button ? 0 : -1));
    this.#buttons.push(button);
    this.element.append(button);
  }

  /** @param {number} bottle @param {MouseEvent} event */
  #click(bottle, event) {
    const byKey = event.detail === 0;
    if (!this.free) this.#game.tap(bottle);
    else if (byKey) this.#tilter.release(bottle);
  }

  /** The bottle's top follows the pointer, and springs back when let go. @param {number} bottle @param {PointerEvent} start */
  #drag(bottle, start) {
    const button = this.#buttons[bottle];
    button.setPointerCapture(start.pointerId);
    button.onpointermove = ({ clientX }) =>
      this.#tilter.turnTo(bottle, ((start.clientX - clientX) / button.offsetHeight) * DRAG_DEGREES);
    button.onlostpointercapture = () => {
      button.onpointermove = button.onlostpointercapture = null;
      this.#tilter.release(bottle);
    };
  }

  /** @param {KeyboardEvent} event @returns {boolean} whether the key was an arrow */
  arrow({ key, shiftKey }) {
    const [across, down] = STEPS[/** @type {keyof typeof STEPS} */ (key)] ?? [];
    if (across === undefined) return false;
    const focused = this.#buttons.findIndex((button) => button === document.activeElement);
    const count = this.#buttons.length;
    if (focused < 0) this.#buttons.find((button) => button.tabIndex === 0)?.focus();
    else if (across && shiftKey) this.#tilter.turnBy(focused, -across * KEY_DEGREES);
    else if (across) this.#buttons[(focused + across + count) % count].focus();
    else this.#nearest(this.#buttons[focused], down)?.focus();
    return true;
  }

  /** The closest button above or below. @param {HTMLElement} from @param {number} down */
  #nearest(from, down) {
    /** @param {HTMLElement} to */
    const distance = (to) => Math.hypot(to.offsetLeft - from.offsetLeft, to.offsetTop - from.offsetTop);
    const beyond = this.#buttons.filter((to) => (to.offsetTop - from.offsetTop) * down > 0);
    return beyond.sort((a, b) => distance(a) - distance(b)).at(0);
  }
}
