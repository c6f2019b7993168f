// The player's own cards: the host's last state, with the moves that it has yet to answer made.

import { after } from "./rules.js";

/** @typedef {import("./rules.js").Position} Position */

const SEEN_MS = 120; // a tap on a card that has shown for less was meant for the one before it
const REACTION_MS = 400; // a player cannot have noticed a partner's move that has shown for less

export class Hand {
  /** @param {(type: string, fields: object) => number} ask  Sends a request, and returns its id. */
  constructor(ask) {
    this.ask = ask;
    /** @type {Position | null} */
    this.position = null;
    /** @type {{id: number, move: string}[]} */
    this.unanswered = [];
    /** @type {Map<string, number>} */
    this.showingSince = new Map();
    /** @type {{events: number, time: number}[]} */
    this.heard = [];
  }

  /**
   * Takes a new state from the host, and makes the unanswered moves on it again.
   * @param {import("./messages.js").State} state
   * @param {import("./messages.js").Rules} rules
   */
  hear({ table, seat, phase, answer }, rules) {
    this.unanswered = this.unanswered.filter(({ id }) => id > answer.id);
    if (!table || seat === null || phase !== "playing") return this.putDown();
    const { foundations, turn_by: turnBy, events } = table;
    /** @type {Position} */
    let position = { rules, seat, turnBy, cards: table.players[seat].cards, foundations };
    // A move that no longer fits is going to be refused, so its card goes back at once.
    for (const { move } of this.unanswered) position = after(position, move) ?? position;
    this.heard = [...this.takenIn(), { events, time: performance.now() }];
    return this.show(position);
  }

  /** Forgets the cards and the unanswered moves: the table is face down, or the host is lost. */
  putDown() {
    this.unanswered = [];
    this.heard = [];
    this.show(null);
  }

  /** @param {string} move */
  allows(move) {
    return Boolean(this.position && after(this.position, move));
  }

  /** @param {string} card */
  holds(card) {
    return this.showingSince.has(card);
  }

  /** @param {string} card */
  hasBeenSeen(card) {
    return performance.now() - (this.showingSince.get(card) ?? Infinity) >= SEEN_MS;
  }

  /**
   * Whether somebody else's card of that name has only just gone up.
   * @param {string} card
   */
  isBeatenTo(card) {
    return Boolean(this.position?.foundations.some(({ top, by }) => top === card && by !== null));
  }

  /**
   * Sends a move, and shows it at once if it is allowed. If not, the host's answer says why.
   * @param {string} move
   */
  play(move) {
    if (!this.position) return;
    const id = this.ask("play", { move, seen: this.takenIn()[0].events });
    const next = after(this.position, move);
    if (!next) return;
    this.unanswered.push({ id, move });
    this.show(next);
  }

  /** The states received, starting from the last that the player has had time to notice. */
  takenIn() {
    const old = this.heard.filter(({ time }) => performance.now() - time >= REACTION_MS);
    return this.heard.slice(Math.max(0, old.length - 1));
  }

  /** @param {Position | null} position */
  show(position) {
    const { nerts = "", waste = "", piles = [] } = position?.cards ?? {};
    const [before, now] = [this.showingSince, performance.now()];
    const cards = [nerts, waste, ...piles.flat()].filter(Boolean);
    this.showingSince = new Map(cards.map((card) => [card, before.get(card) ?? now]));
    this.position = position;
  }
}
