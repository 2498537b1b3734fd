/** The transport to a table on a server: a WebSocket that reconnects by itself. */

/** @import { Command, Outage, TableEvent, Transport, TransportListener } from "./state/types.js" */

import { retryDelay } from "../common/sockets.js";

const HEARTBEAT_MS = 500;
// A phone's socket can die with no close event, so silence is probed.
const PROBE_AFTER_MS = 1000;
const ANSWER_WITHIN_MS = 2000;
// Time enough for a table to move from a server that has died.
const OPEN_WITHIN_MS = 8000;
// After these the same request would fail again.
const FINAL_ERRORS = ["no_table", "no_identity", "bad_version", "busy"];

/** @implements {Transport} */
export class SocketTransport {
  /** @type {WebSocket | null} */
  #socket = null;
  /** @type {TransportListener | undefined} */
  #listener;
  #url;
  #seq = 0;
  #heardAt = 0;
  #giveUpAt = Infinity;
  #failures = 0;
  #retry = 0;

  /** @param {string} url */
  constructor(url) {
    this.#url = url;
    setInterval(() => this.#checkAlive(), HEARTBEAT_MS);
  }

  /** @param {TransportListener} listener */
  listen(listener) {
    this.#listener = listener;
  }

  open() {
    this.#drop();
    this.#seq = 0;
    this.#giveUpAt = performance.now() + OPEN_WITHIN_MS;
    this.#socket = new WebSocket(this.#url);
    this.#socket.onmessage = ({ data }) => this.#receive(JSON.parse(data));
    this.#socket.onclose = () => this.#reconnect();
  }

  /** @param {Outage} outage */
  close(outage) {
    this.#drop();
    this.#listener?.onOutage(outage);
  }

  /** @param {Command} command */
  send(command) {
    if (this.#seq > 0) this.#socket?.send(JSON.stringify(command));
  }

  /** @param {TableEvent & {seq: number} | {type: "error", code: string, detail: string}} message */
  #receive(message) {
    this.#heardAt = performance.now();
    this.#giveUpAt = Infinity;
    if (message.type === "error") {
      const { code, detail } = message;
      if (FINAL_ERRORS.includes(code)) this.close({ reason: code, detail });
    } else if (message.seq !== this.#seq + 1) {
      // Something went missing. A new connection starts with a snapshot.
      this.#reconnect();
    } else if (message.type === "closed") {
      this.close({ reason: message.reason });
    } else {
      this.#seq = message.seq;
      this.#failures = 0;
      this.#listener?.onEvent(message);
    }
  }

  #checkAlive() {
    const now = performance.now();
    if (!this.#socket) return;
    if (now > this.#giveUpAt) {
      this.#reconnect();
    } else if (this.#giveUpAt === Infinity && now - this.#heardAt > PROBE_AFTER_MS) {
      this.#giveUpAt = now + ANSWER_WITHIN_MS;
      this.#listener?.onSilence();
    }
  }

  #reconnect() {
    this.close({ reason: "lost" });
    this.#retry = setTimeout(() => this.open(), retryDelay(this.#failures++));
  }

  #drop() {
    clearTimeout(this.#retry);
    if (!this.#socket) return;
    this.#socket.onmessage = this.#socket.onclose = null;
    this.#socket.close();
    this.#socket = null;
  }
}
