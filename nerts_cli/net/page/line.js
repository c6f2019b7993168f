// The socket to the host. It comes back by itself after a reload, a locked phone or a lost signal.

import { PROTOCOL } from "./messages.js";

/** @typedef {import("./messages.js").State | import("./messages.js").Welcome} News */
/** @typedef {import("./messages.js").Refusal} Refusal */

const RETRY_MS = 1000;
const SILENCE_MS = 5000; // the host sends something every second

/**
 * What this browser remembers. Where it may remember nothing, a seat lasts until a reload.
 * @param {string} name
 * @param {string} [value]
 */
export function remembered(name, value) {
  try {
    if (value) localStorage.setItem(name, value);
    return localStorage.getItem(name) ?? "";
  } catch {
    return value ?? "";
  }
}

/** @param {string} key */
function tokenFor(key) {
  const bytes = [...crypto.getRandomValues(new Uint8Array(16))];
  const fresh = bytes.map((byte) => byte.toString(16).padStart(2, "0")).join("");
  return remembered(`seat at ${key}`) || remembered(`seat at ${key}`, fresh);
}

export class Line {
  /**
   * @param {(news: News | Refusal) => void} onNews
   * @param {() => void} onLost
   */
  constructor(onNews, onLost) {
    this.onNews = onNews;
    this.onLost = onLost;
    this.key = location.hash.slice(1, 65);
    this.token = tokenFor(this.key);
    this.asked = 0;
    this.timer = 0;
    this.refused = false;
    /** @type {WebSocket | null} */
    this.socket = null;
    // A locked phone cannot say that it has gone, so it says so while it still can.
    document.addEventListener("visibilitychange", () => {
      if (document.hidden) this.drop();
      else if (!this.refused) this.open();
    });
  }

  /** @param {string} name  Needed only the first time. */
  open(name = "") {
    this.drop();
    this.refused = false;
    const address = new URL("play", location.href);
    const socket = new WebSocket(address.href.replace(/^http/, "ws"));
    this.socket = socket;
    this.retryIn(SILENCE_MS);
    socket.addEventListener("open", () => {
      const { key, token } = this;
      socket.send(
        JSON.stringify({ type: "hello", protocol: PROTOCOL, key, token, name, page: true }),
      );
    });
    socket.addEventListener("message", (event) => {
      if (socket !== this.socket) return;
      const news = JSON.parse(event.data);
      this.refused = news.type === "refusal";
      if (this.refused) this.drop();
      else this.retryIn(SILENCE_MS);
      this.onNews(news);
    });
    socket.addEventListener("close", () => {
      if (socket !== this.socket) return;
      this.onLost();
      this.retryIn(RETRY_MS);
    });
  }

  /**
   * Returns the number that its answer will have.
   * @param {string} type
   * @param {object} fields
   */
  ask(type, fields) {
    this.asked += 1;
    if (this.socket?.readyState === WebSocket.OPEN) {
      this.socket.send(JSON.stringify({ type, id: this.asked, ...fields }));
    }
    return this.asked;
  }

  /** @param {number} ms */
  retryIn(ms) {
    clearTimeout(this.timer);
    this.timer = setTimeout(() => {
      this.onLost();
      this.open();
    }, ms);
  }

  drop() {
    clearTimeout(this.timer);
    this.socket?.close();
    this.socket = null;
  }
}
