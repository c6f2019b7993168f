// The shapes of what the host sends, as far as this page reads them. `app/room/messages.py` has all.

/**
 * @typedef {object} Layout  A card is text such as "7H" or "TS", and "" is no card.
 *   Unless the phase is "playing", a round in hand has only the sizes, and no foundations.
 * @property {string} nerts
 * @property {number} nerts_size
 * @property {string[][]} piles
 * @property {string} waste
 * @property {number} waste_size
 * @property {number} stock_size
 *
 * @typedef {object} Player
 * @property {string} name
 * @property {Layout} cards
 * @property {number} score
 * @property {number} total
 * @property {boolean} covered
 * @property {boolean} seems_stuck
 * @property {boolean} stands_stuck
 * @property {boolean} is_waited_for
 *
 * @typedef {{top: string, by: number | null}} Foundation
 *
 * @typedef {object} Table
 * @property {number} round
 * @property {Player[]} players
 * @property {Foundation[]} foundations
 * @property {number} events
 * @property {string} news
 * @property {boolean} round_over
 * @property {boolean} game_over
 *
 * @typedef {{name: string, people: string[], nerts_size: number}} Chair
 * @typedef {{name: string, present: boolean, ready: boolean, credit_ms: number}} Guest
 * @typedef {{id: number, outcome: "done" | "illegal" | "beaten" | "refused", text: string}} Answer
 *
 * @typedef {object} Sheet
 * @property {string} heading
 * @property {string} outcome
 * @property {string[]} headings
 * @property {string[][]} rows
 * @property {number | null} own
 *
 * @typedef {object} Lesson  A move is text such as "7H>F", "7H>2" or "turn".
 * @property {string[]} sentences
 * @property {Layout | null} cards
 * @property {Foundation[]} foundations
 * @property {string[]} played
 * @property {string[]} better
 *
 * @typedef {object} State
 * @property {"state"} type
 * @property {"lobby" | "countdown" | "playing" | "paused" | "waiting" | "sheet"} phase
 * @property {string} banner
 * @property {number | null} most_rounds
 * @property {Chair[]} chairs
 * @property {Guest[]} guests
 * @property {Table | null} table
 * @property {number | null} seat
 * @property {Answer} answer
 * @property {string[]} playable
 * @property {Sheet | null} sheet
 * @property {Lesson | null} lesson
 *
 * @typedef {object} Welcome
 * @property {"welcome"} type
 * @property {string} name
 * @property {{name: string, scoring: string, target: number, nerts_size: number}} rules
 * @property {string} pile_name
 * @property {Record<string, string>} guide
 *
 * @typedef {{type: "refusal", why: string, text: string}} Refusal
 */

export const PROTOCOL = 2;
