// Reads the rack out of the core. Call it only while the core holds a world.

/**
 * @typedef {object} RackState
 * @property {number[][]} bottles each colour's index, bottom first
 * @property {number[]} tilts in degrees
 * @property {number} capacity
 * @property {number} colours
 * @property {number} moves
 * @property {boolean} undoable
 * @property {boolean} solved
 */

/** In the order of core/bottle/rack_symbols.c. */
const SYMBOLS =
  "heart,drop,star,triangle,moon,square,ring,plus,bolt,diamond,dot,bar,cross,hourglass,sun,wedge".split(",");

/** @param {import("./core.js").Core} core @returns {RackState} */
export function readRack(core) {
  const { count, capacity, colours, moves, undoable, solved } = core.read("rack_report");
  const { rack_height: height, rack_unit: unit, rack_tilt: tilt } = core.exports;
  const numbers = Array.from({ length: count }, (_, bottle) => bottle);
  return {
    bottles: numbers.map((bottle) => Array.from({ length: height(bottle) }, (_, at) => unit(bottle, at))),
    tilts: numbers.map((bottle) => tilt(bottle)),
    capacity,
    colours,
    moves,
    undoable: undoable > 0,
    solved: solved > 0,
  };
}

/** A bottle in words, for screen readers. @param {RackState} rack @param {number} bottle */
export function describeBottle({ bottles, capacity }, bottle) {
  const units = bottles[bottle].map((colour) => SYMBOLS[colour]).reverse();
  const contents = units.length
    ? `${units.length} of ${capacity}, from the top: ${units.join(", ")}`
    : "empty";
  return `Bottle ${bottle}, ${contents}`;
}
