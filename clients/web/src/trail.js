// Gathers a moving pointer's positions into runs, so that a fast mouse or ten fingers stay within
// the server's rate of commands. Each run starts where the last one ended, so there are no gaps.

/** @typedef {import("./setup.js").Point} Point */

/** Below the 256 that a command may carry. */
const MOST_POINTS = 200;

/** @param {Point} start @param {number} gapMs @param {(run: Point[]) => void} take @returns {import("./input.js").Gesture} */
export function trail(start, gapMs, take) {
  let run = [start];
  /** @type {ReturnType<typeof setTimeout> | undefined} */
  let resting;

  const flush = () => {
    clearTimeout(resting);
    resting = undefined;
    if (run.length < 2) return;
    take(run);
    run = run.slice(-1);
    resting = setTimeout(flush, gapMs);
  };

  /** @param {Point} point */
  const move = (point) => {
    const last = run[run.length - 1];
    if (point.x !== last.x || point.y !== last.y) run.push(point);
    if (!resting || run.length >= MOST_POINTS) flush();
  };

  /** @param {Point} point */
  const release = (point) => {
    move(point);
    flush();
  };

  return { move, release, cancel: flush };
}
