// The player's own cards: as the host last had them, and then the moves that it has yet to answer.

import { after } from "./rules.js";

/** @typedef {import("./rules.js").Position} Position */

const SEEN_MS = 120; // a tap on a card that has shown for less was meant for the one before it
const REACTION_MS = 400; // a partner's move that has shown for less cannot have been taken in

export class Hand {
  /** @param {(type: string, fields: object) => number} ask  Returns the number of its answer. */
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
   * @param {import("./messages.js").State} state
   * @param {import("./messages.js").Rules} rules
   */
  hear({ table, seat, phase, answer }, rules) {
    this.unanswered = this.unanswered.filter(({ id }) => id > answer.id);
    if (!table || seat === null || phase !== "playing") return this.putDown();
    const { foundations, turn_by: turnBy, events } = table;
    /** @type {Position} */
    let position = { rules, seat, turnBy, cards: table.players[seat].cards, foundations };
    // One that no longer fits is going to be refused, so its card goes back at once.
    for (const { move } of this.unanswered) position = after(position, move) ?? position;
    this.heard = [...this.takenIn(), { events, time: performance.now() }];
    return this.show(position);
  }

  /** The cards are face down, or the line is lost and no answer will come. */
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
   * Even a move that is not allowed is sent, since the host has the words for why.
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

  /** What has been heard, from the last that the player has had time to take in. */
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
