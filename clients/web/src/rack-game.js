// One player's side of the game: what they have picked up, and the pours that they have asked for.
// The server decides; the core's copy of the rules only saves the player a wait.

export const NONE = -1;
const SHAKE_MS = 400;
const MOST_TAPS = 16;

export class RackGame {
  selected = NONE;
  refused = NONE;
  /** @type {{ from: number, to: number } | null} */
  hint = null;
  #context;
  /** Taps not yet acted on. A tap waits for the pour before it, so a quick player is never told "busy". @type {number[]} */
  #taps = [];
  /** The tick that applied this player's last pour, or Infinity until the server says. */
  #pouredAt = -1;
  /** Counts changes of position, so that a late hint for an old one is dropped. */
  #position = 0;
  /** @type {ReturnType<typeof setTimeout> | undefined} */
  #shakeTimer;
  /** Whether the selected bottle is held for a pour that has been sent. */
  #pouring = false;

  /** @param {import("./view.js").ViewContext} context */
  constructor(context) {
    this.#context = context;
  }

  /** @param {number} bottle */
  tap(bottle) {
    if (this.#taps.length < MOST_TAPS) this.#taps.push(bottle);
  }

  putDown() {
    this.selected = NONE;
    this.#taps = [];
  }

  /** Call after a keyframe, whose ticks may count from anywhere. */
  restart() {
    this.putDown();
    this.#pouredAt = -1;
    this.#pouring = false;
  }

  /** @param {import("./rack-state.js").RackState} before @param {import("./rack-state.js").RackState} now */
  rackChanged(before, now) {
    /** @param {unknown} a @param {unknown} b */
    const differ = (a, b) => JSON.stringify(a) !== JSON.stringify(b);
    if (!differ(before.bottles, now.bottles)) return;
    this.#position++;
    this.hint = null;
    // What the player meant to do was for bottles that another player has since changed.
    const taken = !this.#pouring && differ(before.bottles[this.selected], now.bottles[this.selected]);
    if (taken || now.moves <= before.moves) this.putDown();
  }

  /** Acts on the taps that need wait no longer. Call it each frame. @param {number} tick */
  update(tick) {
    if (tick <= this.#pouredAt) return;
    if (this.#pouring) this.selected = NONE;
    this.#pouring = false;
    while (this.#taps.length && !this.#pouring && this.#act(this.#taps[0])) this.#taps.shift();
  }

  /** @param {number} bottle @returns {boolean} false if it must wait */
  #act(bottle) {
    const {
      rack_height: height,
      rack_check_pour: checkPour,
      rack_is_busy: isBusy,
    } = this.#context.core.exports;
    const from = this.selected;
    if (from === bottle) this.selected = NONE;
    else if (from === NONE && height(bottle)) this.selected = bottle;
    else if (from === NONE) this.#refuse(bottle, "That bottle is empty.");
    else if (checkPour(from, bottle)) this.#refusePour(bottle, checkPour(from, bottle));
    else if (isBusy(from) || isBusy(bottle)) return false;
    else this.#pour(from, bottle);
    return true;
  }

  /** @param {number} bottle @param {number} status */
  #refusePour(bottle, status) {
    const { core } = this.#context;
    const reason = core.text(core.exports.status_message(status));
    this.selected = NONE;
    this.#refuse(bottle, `${reason[0].toUpperCase()}${reason.slice(1)}.`);
  }

  /** @param {number} bottle @param {string} [reason] */
  #refuse(bottle, reason) {
    if (reason) this.#context.say(reason);
    this.refused = bottle;
    clearTimeout(this.#shakeTimer);
    this.#shakeTimer = setTimeout(() => (this.refused = NONE), SHAKE_MS);
  }

  /** The bottle stays lifted until the pour takes it. @param {number} from @param {number} to */
  async #pour(from, to) {
    this.#pouredAt = Infinity;
    this.#pouring = true;
    const reply = await this.#context.send({ op: "pour", from, to });
    this.#pouredAt = reply.tick ?? -1;
    if (reply.ok) return;
    this.putDown();
    this.#refuse(from);
  }

  async askForHint() {
    const position = this.#position;
    const { ok, from, to } = await this.#context.send({ op: "hint" });
    if (!ok || position !== this.#position) return null;
    return (this.hint = { from, to });
  }
}
