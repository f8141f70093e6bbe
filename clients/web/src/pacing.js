// When to play the ticks that have arrived, and whether this device keeps up with them.

const TICK_MS = 1000 / 60;
/** With more than this queued, smoothness is lost anyway, so play them all. */
const FAR_BEHIND_TICKS = 30;
/** How much faster than real time spare ticks are worked off. */
const CATCH_UP = 0.25;
/** Ticks early or late that are let pass, lest a display near 60 Hz waver between none and two. */
const STEADINESS = 0.75;
const WATCHING_WINDOW_MS = 2000;
const PLAYING_WINDOW_MS = 250;

/**
 * Ticks come in batches and with jitter, and should be shown one a frame. Running dry builds a
 * reserve by itself, as the late ticks then wait their turn. Whatever part of the reserve goes
 * unused for a whole window is only delay, and is worked off.
 */
export class Pacer {
  #credit = 0;
  #spare = 0;
  #leastQueued = Infinity;
  #windowMs = 0;

  /**
   * @param {number} queued @param {number} elapsedMs since the last frame
   * @param {boolean} playing whether the visitor is touching the water, and wants least delay
   * @returns {number} how many ticks to play in this frame
   */
  due(queued, elapsedMs, playing) {
    const earned = elapsedMs / TICK_MS;
    const extra = Math.min(this.#spare, earned * CATCH_UP);
    this.#spare -= extra;
    this.#credit += earned + extra;
    const usual = Math.round(earned);
    const owed = Math.abs(this.#credit - usual) < STEADINESS ? usual : Math.max(Math.round(this.#credit), 0);
    const paced = Math.min(queued, owed);
    const ticks = queued - paced > FAR_BEHIND_TICKS ? queued : paced;
    this.#credit = paced < owed ? 0 : this.#credit - owed;
    this.#watchReserve(queued - ticks, elapsedMs, playing ? PLAYING_WINDOW_MS : WATCHING_WINDOW_MS);
    return ticks;
  }

  /** @param {number} left @param {number} elapsedMs @param {number} windowMs */
  #watchReserve(left, elapsedMs, windowMs) {
    this.#leastQueued = Math.min(this.#leastQueued, left);
    this.#windowMs += elapsedMs;
    if (this.#windowMs < windowMs) return;
    this.#spare = this.#leastQueued;
    this.#leastQueued = Infinity;
    this.#windowMs = 0;
  }
}

const STRAINED_TICKS = 60;
const STRAINED_MS = 3000;

/** Tells a device that is too slow from one that is catching up: its backlog does not shrink. */
export class Strain {
  /** @type {{ time: number, queued: number } | null} */
  #since = null;

  /** @param {number} queued @param {number} time @returns {boolean} whether it is time to give up */
  hopeless(queued, time) {
    const since = this.#since;
    if (queued <= STRAINED_TICKS) this.#since = null;
    else if (!since || queued < since.queued * 0.9) this.#since = { time, queued };
    else return time - since.time >= STRAINED_MS;
    return false;
  }
}
