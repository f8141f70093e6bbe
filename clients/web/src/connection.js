// The websocket to one world: it gets a ticket, matches replies to commands, and reconnects.
import { explain, isFinal, listWorlds, Refusal, requestJson } from "./api.js";
import { token } from "./token.js";

/**
 * @typedef {import("./view.js").Reply} Reply
 * @typedef {"connecting" | "connected" | "disconnected" | "refused" | "closed"} State
 *
 * @typedef {object} Listener
 * @property {(message: ArrayBuffer) => void} binary
 * @property {(message: any) => void} notice a text message that is not a reply
 * @property {(state: State, explanation: string) => void} state
 */

const RETRY_FIRST_MS = 250;
const RETRY_LONGEST_MS = 5000;
const TICKET_TIMEOUT_MS = 15_000;
const PING_AFTER_SECONDS = 4;
const GIVE_UP_AFTER_SECONDS = 10;

export class Connection {
  /** @type {State} */
  state = "closed";
  bytesReceived = 0;
  #world;
  #listener;
  /** @type {Record<string, string>} */
  #query = {};
  /** @type {WebSocket | null} */
  #socket = null;
  /** Aborts when the present attempt is given up. */
  #attempt = new AbortController();
  /** @type {Map<number, (reply: Reply) => void>} */
  #unanswered = new Map();
  #nextId = 1;
  #failures = 0;
  #silentSeconds = 0;

  /** @param {string} world @param {Listener} listener */
  constructor(world, listener) {
    this.#world = world;
    this.#listener = listener;
    setInterval(() => this.#watchSilence(), 1000);
    addEventListener("online", () => this.state === "disconnected" && this.#connect());
  }

  /** Connects, or connects anew. @param {Record<string, string>} query chooses the stream */
  open(query) {
    this.#query = query;
    this.#setState("connecting", "Connecting…");
    this.#connect();
  }

  close() {
    this.#abandon();
    this.#setState("closed", "");
  }

  /** @param {import("./view.js").Command} command @returns {Promise<Reply>} */
  send(command) {
    const socket = this.#socket;
    if (socket?.readyState !== WebSocket.OPEN) return Promise.resolve({ ok: false, error: "not connected" });
    const id = this.#nextId++;
    socket.send(JSON.stringify({ ...command, id }));
    return new Promise((resolve) => this.#unanswered.set(id, resolve));
  }

  /** @param {State} state @param {string} explanation */
  #setState(state, explanation) {
    this.state = state;
    this.#listener.state(state, explanation);
  }

  #abandon() {
    this.#attempt.abort();
    this.#attempt = new AbortController();
    this.#socket?.close();
    this.#socket = null;
    for (const resolve of this.#unanswered.values()) resolve({ ok: false, error: "the connection was lost" });
    this.#unanswered.clear();
  }

  async #connect() {
    this.#abandon();
    const { signal } = this.#attempt;
    try {
      const options = { method: "POST", signal: AbortSignal.timeout(TICKET_TIMEOUT_MS) };
      const { ticket } = await requestJson("api/tickets", options);
      token.accept();
      if (!signal.aborted) this.#openSocket(ticket, signal);
    } catch (error) {
      if (!signal.aborted) this.#fail(error);
    }
  }

  /** @param {string} ticket @param {AbortSignal} signal */
  #openSocket(ticket, signal) {
    const query = new URLSearchParams({ ...this.#query, ticket });
    const address = new URL(`ws/${encodeURIComponent(this.#world)}?${query}`, location.href);
    address.protocol = address.protocol.replace("http", "ws");
    const socket = new WebSocket(address);
    socket.binaryType = "arraybuffer";
    socket.addEventListener("message", ({ data }) => this.#receive(data), { signal });
    socket.addEventListener("close", () => this.#closed(signal), { signal });
    this.#socket = socket;
    this.#silentSeconds = 0;
  }

  /** @param {ArrayBuffer | string} data */
  #receive(data) {
    this.#silentSeconds = 0;
    this.bytesReceived += typeof data === "string" ? data.length : data.byteLength;
    if (this.state !== "connected") this.#setState("connected", "");
    if (typeof data !== "string") {
      this.#failures = 0;
      this.#listener.binary(data);
      return;
    }
    const message = JSON.parse(data);
    if (message.type) this.#listener.notice(message);
    else this.#unanswered.get(message.id)?.(message);
    this.#unanswered.delete(message.id);
  }

  /** @param {AbortSignal} signal */
  async #closed(signal) {
    const cause = this.state === "connected" ? null : await this.#diagnose();
    if (!signal.aborted) this.#fail(cause);
  }

  /** A browser hides why a websocket was refused, so this finds out what it can. */
  async #diagnose() {
    try {
      const exists = (await listWorlds()).some(({ name }) => name === this.#world);
      if (exists) return new Refusal(503, "the server refused the connection, and may be full");
      return new Refusal(404, `there is no world named “${this.#world}”`);
    } catch (error) {
      return error;
    }
  }

  /** @param {unknown} cause */
  #fail(cause) {
    this.#abandon();
    this.#setState(isFinal(cause) ? "refused" : "disconnected", explain(cause));
    if (this.state === "refused") return;
    // The spread keeps a whole room from coming back in the same instant.
    const delay =
      Math.min(RETRY_FIRST_MS * 2 ** this.#failures++, RETRY_LONGEST_MS) * (0.5 + Math.random() / 2);
    const { signal } = this.#attempt;
    setTimeout(() => signal.aborted || this.#connect(), delay);
  }

  /** A dead link closes nothing; it only falls silent. */
  #watchSilence() {
    if (!this.#socket) return;
    this.#silentSeconds++;
    if (this.#silentSeconds === PING_AFTER_SECONDS) this.send({ op: "ping" });
    if (this.#silentSeconds >= GIVE_UP_AFTER_SECONDS) this.#fail(null);
  }
}
