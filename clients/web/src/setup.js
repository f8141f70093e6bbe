// A pond's setup, read out of the core: all that the controls and markers show.

/**
 * @typedef {{ x: number, y: number }} Point in cells
 * @typedef {Point & { index: number }} Probe
 *
 * @typedef {object} Oscillator
 * @property {number} index
 * @property {number} x
 * @property {number} y
 * @property {number} x1 the other end of a line; equal to x for a point
 * @property {number} y1
 * @property {number} shiftX how far it moves before it turns back
 * @property {number} shiftY
 * @property {number} travel steps for one way; 0 if it stays
 * @property {number} frequency
 * @property {number} phase
 * @property {number} strength
 *
 * @typedef {object} Setup flags are 0 or 1
 * @property {number} damping
 * @property {number} absorbing
 * @property {number} stepsPerTick
 * @property {number} paused
 * @property {number} locked
 * @property {number} view an index into VIEWS
 * @property {number} refraction
 * @property {number} light
 * @property {number} rain drops a second
 * @property {number} rainRadius
 * @property {number} rainStrength
 * @property {number} rainSeed
 * @property {string[]} images their hashes, in the order of LAYERS; empty for none
 * @property {Oscillator[]} oscillators
 * @property {Probe[]} probes
 */

export const VIEWS = ["picture", "height", "intensity"];
export const LAYERS = ["floor", "barrier"];
/** In cells a step. */
export const WAVE_SPEED = Math.SQRT1_2;

const HASH_SIZE = 32;

/** @param {import("./core.js").Core} core @returns {Setup} */
export function readSetup(core) {
  const { oscillatorSlots, probeSlots, ...settings } = core.read("pond_report_settings");

  /** @param {string} name @param {number} length */
  const slots = (name, length) =>
    Array.from({ length }, (_, index) => core.read(name, index)).filter((slot) => "index" in slot);

  /** @param {number} layer */
  const hash = (layer) => {
    const bytes = [...core.bytes(core.exports.pond_image_hash(layer), HASH_SIZE)];
    return bytes.some(Boolean) ? bytes.map((byte) => byte.toString(16).padStart(2, "0")).join("") : "";
  };

  return {
    ...settings,
    images: LAYERS.map((_, layer) => hash(layer)),
    oscillators: slots("pond_report_oscillator", oscillatorSlots),
    probes: slots("pond_report_probe", probeSlots),
  };
}

/** @param {Point} a @param {Point} b */
export function distance(a, b) {
  return Math.hypot(a.x - b.x, a.y - b.y);
}

/** @param {number} value @param {number} least @param {number} most */
export function clamp(value, least, most) {
  return Math.min(Math.max(value, least), most);
}
