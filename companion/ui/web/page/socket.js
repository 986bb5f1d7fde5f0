// The WebSocket to the table, which comes back by itself.

/** @import { ToPage } from "./messages.js" */

const SILENCE_MS = 8000;
const RETRY_MS = 1000;

export class TableSocket {
  /**
   * @param {() => object} hello
   * @param {(message: ToPage) => void} whenTold
   * @param {(failures: number) => void} whenLost told how many attempts in a row have failed
   */
  constructor(hello, whenTold, whenLost) {
    this.hello = hello;
    this.whenTold = whenTold;
    this.whenLost = whenLost;
    /** @type {WebSocket | null} */
    this.socket = null;
    this.timer = 0;
    this.sentAway = false;
    this.failures = 0;
  }

  open() {
    this.close();
    this.sentAway = false;
    const socket = (this.socket = new WebSocket(`ws://${location.host}/socket`));
    socket.onopen = () => this.send(this.hello());
    socket.onmessage = (event) => this.take(JSON.parse(event.data));
    socket.onclose = () => this.lose();
    this.after(SILENCE_MS, () => this.lose());
  }

  /** A phone that has slept may hold a socket that looks open, and is dead. */
  wake() {
    if (!this.sentAway && !document.hidden) this.open();
  }

  /** @param {object} message */
  send(message) {
    if (this.socket?.readyState === WebSocket.OPEN) this.socket.send(JSON.stringify(message));
  }

  /** @param {ToPage} message */
  take(message) {
    this.after(SILENCE_MS, () => this.lose());
    this.failures = 0;
    this.whenTold(message);
  }

  /** Closes the socket until `open` is called again. */
  stop() {
    this.sentAway = true;
    this.close();
  }

  lose() {
    this.close();
    this.whenLost(++this.failures);
    this.after(RETRY_MS, () => this.wake());
  }

  close() {
    clearTimeout(this.timer);
    if (!this.socket) return;
    this.socket.onopen = this.socket.onmessage = this.socket.onclose = null;
    this.socket.close();
    this.socket = null;
  }

  /**
   * @param {number} milliseconds
   * @param {() => void} action
   */
  after(milliseconds, action) {
    clearTimeout(this.timer);
    this.timer = setTimeout(action, milliseconds);
  }
}
