// The shapes of what the host sends, as far as this page reads them.
// `room/messages.py` and `room/phone.py` define them in full. There, most have "Sent" or "Phone"
// before their names, and a `Side` is a `PicturedHand`.

/**
 * @typedef {object} Layout  A card is text such as "7H" or "TS", and "" is no card.
 *   Unless the phase is "playing", an unfinished round has only the sizes, and no foundations.
 * @property {string} nerts
 * @property {number} nerts_size
 * @property {string[][]} piles
 * @property {string} waste
 * @property {number} waste_size
 * @property {number} stock_size
 *
 * @typedef {object} Player
 * @property {Layout} cards
 * @property {number} score
 * @property {boolean} covered
 * @property {boolean} seems_stuck
 * @property {boolean} is_waited_for
 *
 * @typedef {{top: string, by: number | null}} Foundation
 *
 * @typedef {object} Table
 * @property {Player[]} players
 * @property {Foundation[]} foundations
 * @property {number} turn_by
 * @property {number} events
 * @property {boolean} round_over
 * @property {boolean} game_over
 *
 * @typedef {{id: number, outcome: "done" | "illegal" | "beaten" | "refused", text: string}} Answer
 * @typedef {{label: string, request: {type: string}, is_main: boolean}} Button
 *
 * @typedef {[text: string, tone: string, lead: string]} Note  These four are from `ui/frame.py`.
 * @typedef {string | Note | number[]} Cell  The numbers are a bar.
 * @typedef {{rows: Cell[][], headings: string[], chosen: number | null}} Grid
 * @typedef {{heading: string, outcome: string, blocks: (string | Note | Grid)[]}} Page
 *
 * @typedef {{name: string, cards: Layout, named: string[]}} Side
 *
 * @typedef {object} Lesson  A move is text such as "7H>F", "7H>2" or "turn".
 * @property {string[]} sentences
 * @property {Side[]} sides
 * @property {Foundation[]} foundations
 * @property {string[]} better
 *
 * @typedef {object} State
 * @property {"state"} type
 * @property {"lobby" | "countdown" | "playing" | "paused" | "waiting" | "sheet"} phase
 * @property {string} banner
 * @property {boolean} marks
 * @property {boolean} closed
 * @property {Table | null} table
 * @property {number | null} seat
 * @property {Answer} answer
 * @property {Answer[]} setbacks
 * @property {string} title
 * @property {string[]} names
 * @property {Note[]} notes
 * @property {Page | null} page
 * @property {Lesson | null} lesson
 * @property {Button[]} buttons
 *
 * @typedef {{scoring: string, stacks: string, spaces: string}} Rules
 *
 * @typedef {object} Welcome
 * @property {"welcome"} type
 * @property {string} name
 * @property {Rules} rules
 * @property {string} pile_name
 * @property {Record<string, string>} guide
 * @property {string} lost
 *
 * @typedef {{type: "refusal", why: string, text: string}} Refusal
 */

export const PROTOCOL = 3;
