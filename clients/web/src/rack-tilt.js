// Free mode: turns a bottle for everyone, with one command in flight at a time.

const MOST_DEGREES = 180;
/** Leaves most of a player's budget of commands for other things. */
const LEAST_INTERVAL_MS = 33;

export class Tilter {
  #send;
  /** The angles not yet sent, by bottle. @type {Map<number, number>} */
  #wanted = new Map();
  /** The angles that this player has the bottles at. @type {Map<number, number>} */
  #held = new Map();
  #sending = false;

  /** @param {import("./view.js").ViewContext["send"]} send */
  constructor(send) {
    this.#send = send;
  }

  /** @param {number} bottle @param {number} degrees counter-clockwise */
  turnTo(bottle, degrees) {
    const angle = Math.round(Math.min(Math.max(degrees, -MOST_DEGREES), MOST_DEGREES));
    if (angle === this.#held.get(bottle)) return;
    this.#held.set(bottle, angle);
    this.#wanted.set(bottle, angle);
    if (!this.#sending) this.#flush();
  }

  /** @param {number} bottle @param {number} degrees */
  turnBy(bottle, degrees) {
    this.turnTo(bottle, (this.#held.get(bottle) ?? 0) + degrees);
  }

  /** Stands a bottle up again, even one that another player left tilted. @param {number} bottle */
  release(bottle) {
    this.#held.delete(bottle);
    this.turnTo(bottle, 0);
  }

  releaseAll() {
    for (const [bottle, angle] of [...this.#held]) if (angle) this.release(bottle);
  }

  async #flush() {
    this.#sending = true;
    for (const [bottle, angle] of this.#wanted) {
      this.#wanted.delete(bottle);
      const pause = new Promise((resolve) => setTimeout(resolve, LEAST_INTERVAL_MS));
      await Promise.all([this.#send({ op: "tilt", bottle, angle }), pause]);
    }
    this.#sending = false;
  }
}
