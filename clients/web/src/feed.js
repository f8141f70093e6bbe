// Keeps the core fed: chooses the stream, hands over its messages in order, and mends what goes wrong.
import { Connection } from "./connection.js";
import { Sync } from "./core.js";
import { messageOf } from "./dom.js";
import { alike } from "./view.js";

const PROTOCOL = 1;
const KEYFRAME_MESSAGE = 1;
const SNAPSHOT_MESSAGE = 3;
const SNAPSHOT_SAMPLES = 640 * 360;
const SNAPSHOT_MAX_SCALE = 64;
const FAULTS_IN_A_ROW = 3;
const FIRST_RETRY_OF_EXACT_MS = 60_000;

/**
 * @typedef {object} Listener
 * @property {(hello: import("./view.js").Hello) => void} hello
 * @property {(count: number) => void} viewers
 * @property {(replaced: boolean) => void} received `replaced` if the message brought new water
 * @property {import("./connection.js").Listener["state"]} state
 * @property {(text: string) => void} say
 */

/** @param {unknown} item */
const typeOf = (item) => (item instanceof ArrayBuffer ? new Uint8Array(item)[0] : 0);

/** @param {unknown} item */
const isSnapshot = (item) => typeOf(item) === SNAPSHOT_MESSAGE;

export class Feed {
  /** @type {import("./view.js").Hello | null} */
  hello = null;
  snapshots = false;
  resyncs = 0;
  connection;
  #core;
  #listener;
  /** What waits for an inflation to end. @type {(ArrayBuffer | import("./view.js").Hello)[]} */
  #inbox = [];
  #draining = false;
  #greeted = false;
  #awaitingKeyframe = false;
  #faults = 0;
  #checksumsAtFault = 0;
  #retryOfExactMs = FIRST_RETRY_OF_EXACT_MS;
  /** @type {ReturnType<typeof setTimeout> | undefined} */
  #retryOfExact;

  /** @param {string} world @param {import("./core.js").Core} core @param {Listener} listener */
  constructor(world, core, listener) {
    this.#core = core;
    this.#listener = listener;
    this.connection = new Connection(world, {
      binary: (message) => this.#enqueue(message),
      notice: (message) => this.#notice(message),
      state: (state, explanation) => {
        if (state === "connected") this.#greeted = false;
        listener.state(state, explanation);
      },
    });
  }

  /** @param {boolean} [snapshots] */
  open(snapshots = this.snapshots) {
    clearTimeout(this.#retryOfExact);
    this.snapshots = snapshots;
    this.#inbox = [];
    if (!snapshots) return this.connection.open({ stream: "exact", preview: "1" });
    const cells = this.hello ? this.hello.width * this.hello.height : 4 * SNAPSHOT_SAMPLES;
    const scale = Math.min(Math.ceil(Math.sqrt(cells / SNAPSHOT_SAMPLES)), SNAPSHOT_MAX_SCALE);
    this.connection.open({ stream: "snapshots", setup: "1", scale: String(scale) });
  }

  close() {
    clearTimeout(this.#retryOfExact);
    this.#inbox = [];
    this.connection.close();
  }

  /** Changes to snapshots for a while; the load may pass. Only ponds have them. */
  fallBack() {
    if (this.snapshots || this.hello?.kind !== "pond") return false;
    this.#listener.say("This device cannot keep up, so it now shows snapshots.");
    this.open(true);
    this.#retryOfExact = setTimeout(() => this.open(false), this.#retryOfExactMs);
    this.#retryOfExactMs *= 2;
    return true;
  }

  /** The core has rejected the stream: a checksum failed, or a message was damaged. @param {unknown} error */
  async fault(error) {
    if (this.#awaitingKeyframe) return;
    this.#awaitingKeyframe = true;
    this.resyncs++;
    const { checksums } = this.#core.progress();
    this.#faults = checksums > this.#checksumsAtFault ? 1 : this.#faults + 1;
    this.#checksumsAtFault = checksums;
    if (this.#faults >= FAULTS_IN_A_ROW) {
      this.#faults = 0;
      if (!this.fallBack()) this.stop(`This world cannot be shown: ${messageOf(error)}.`);
      return;
    }
    const mended = !this.snapshots && (await this.connection.send({ op: "resync" })).ok;
    if (!mended && this.connection.state === "connected") this.open();
  }

  /** Gives up for good. @param {string} explanation */
  stop(explanation) {
    this.close();
    this.#listener.state("refused", explanation);
  }

  /** @param {any} message */
  #notice(message) {
    if (message.type === "viewers") this.#listener.viewers(message.count);
    // A later hello only resets the server's clock; any new world comes as a keyframe.
    if (message.type !== "hello" || (this.#greeted && this.hello && alike(this.hello, message))) return;
    this.#greeted = true;
    if (message.protocol === PROTOCOL) this.#enqueue(message);
    else this.stop("The server has been updated. Reload this page.");
  }

  /** @param {ArrayBuffer | import("./view.js").Hello} item */
  async #enqueue(item) {
    if (isSnapshot(item)) this.#inbox = this.#inbox.filter((older) => !isSnapshot(older));
    this.#inbox.push(item);
    if (this.#draining) return;
    this.#draining = true;
    for (let next = this.#inbox.shift(); next; next = this.#inbox.shift()) {
      try {
        if (next instanceof ArrayBuffer) await this.#take(next);
        else this.#begin(next);
      } catch (error) {
        // A fault in the keyframe that was to mend the last one is a new fault.
        if (typeOf(next) === KEYFRAME_MESSAGE) this.#awaitingKeyframe = false;
        this.fault(error);
      }
    }
    this.#draining = false;
  }

  /** @param {import("./view.js").Hello} hello */
  #begin(hello) {
    this.hello = hello;
    this.#awaitingKeyframe = false;
    this.#checksumsAtFault = 0;
    this.#core.restart();
    this.#listener.hello(hello);
  }

  /** @param {ArrayBuffer} message */
  async #take(message) {
    const replaced = await this.#core.receive(message);
    if (replaced && this.#core.progress().sync === Sync.exact) this.#awaitingKeyframe = false;
    this.#listener.received(replaced);
  }
}
