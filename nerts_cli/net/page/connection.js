// The socket to the host. It reconnects by itself after a reload, a locked phone or a lost signal.

import { PROTOCOL } from "./messages.js";

/** @typedef {import("./messages.js").State | import("./messages.js").Welcome} News */
/** @typedef {import("./messages.js").Refusal} Refusal */

const RETRY_MS = 1000;
const SILENCE_MS = 5000; // the host sends something every second
const BLOCKED_AFTER = 2; // sockets that failed, though the host answered over HTTP

/**
 * Reads a value in local storage, first storing any that is given. Where storage is blocked, a
 * seat lasts only until a reload.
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

export class Connection {
  /**
   * @param {(news: News | Refusal) => void} onNews
   * @param {(blocked: boolean) => void} onLost  It is `blocked` if only sockets are failing.
   */
  constructor(onNews, onLost) {
    this.onNews = onNews;
    this.onLost = onLost;
    // A chat program may take the punctuation after a link for part of it.
    this.key = /[A-Za-z0-9]{1,64}/.exec(location.hash)?.[0] ?? "";
    this.token = tokenFor(this.key);
    this.name = ""; // until the host has answered it
    this.asked = 0;
    this.timer = 0;
    this.failures = 0;
    this.refused = false;
    this.trying = new AbortController();
    /** @type {WebSocket | null} */
    this.socket = null;
    // A locked phone cannot say that it has gone, so the socket is closed as the page is hidden.
    document.addEventListener("visibilitychange", () => {
      if (document.hidden) this.drop();
      else if (!this.refused) this.open();
    });
  }

  /** @param {string} name */
  join(name) {
    this.name = name;
    this.open();
  }

  /** Connects. It tries HTTP first, because Firefox waits up to a minute after failed sockets. */
  async open() {
    this.drop();
    this.refused = false;
    this.watch();
    const { signal } = (this.trying = new AbortController());
    const response = await fetch("icon.svg", { cache: "no-store", signal }).catch(() => null);
    if (signal.aborted) return;
    this.failures = response?.ok ? this.failures + 1 : 0; // until a message shows otherwise
    if (response?.ok) this.connect();
    else this.lose();
  }

  connect() {
    const socket = new WebSocket(new URL("play", location.href).href.replace(/^http/, "ws"));
    this.socket = socket;
    socket.addEventListener("open", () => {
      const { key, token, name } = this;
      socket.send(
        JSON.stringify({ type: "hello", protocol: PROTOCOL, key, token, name, page: true }),
      );
    });
    socket.addEventListener("message", (event) => {
      if (socket === this.socket) this.take(JSON.parse(event.data));
    });
    socket.addEventListener("close", () => socket === this.socket && this.lose());
  }

  /** @param {News | Refusal} news */
  take(news) {
    this.failures = 0;
    if (news.type === "refusal" && news.why === "wait") {
      this.retry();
    } else {
      this.name = "";
      this.refused = news.type === "refusal";
      if (this.refused) this.drop();
      else this.watch();
    }
    this.onNews(news);
  }

  /**
   * Sends a request, and returns the id that its answer will have.
   * @param {string} type
   * @param {object} fields
   */
  ask(type, fields) {
    this.asked += 1;
    if (this.socket?.readyState === WebSocket.OPEN) {
      this.socket.send(JSON.stringify({ ...fields, type, id: this.asked }));
    }
    return this.asked;
  }

  watch() {
    clearTimeout(this.timer);
    this.timer = setTimeout(() => this.lose(), SILENCE_MS);
  }

  lose() {
    this.retry();
    this.onLost(this.failures >= BLOCKED_AFTER);
  }

  retry() {
    this.drop();
    this.timer = setTimeout(() => this.open(), RETRY_MS);
  }

  drop() {
    clearTimeout(this.timer);
    this.trying.abort();
    this.socket?.close();
    this.socket = null;
  }
}
