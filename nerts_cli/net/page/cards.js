// Draws cards and piles, for both the table and a lesson.

import { make } from "./dom.js";

/** @typedef {import("./messages.js").Foundation} Foundation */
/** @typedef {(card: string) => HTMLElement} Draw */

// The last character asks for a plain symbol, and not an emoji.
/** @type {Record<string, [string, string]>} */
const SUITS = {
  S: ["♠\uFE0E", "spades"],
  H: ["♥\uFE0E", "hearts"],
  C: ["♣\uFE0E", "clubs"],
  D: ["♦\uFE0E", "diamonds"],
};
/** @type {Record<string, string>} */
const RANKS = { A: "Ace", T: "10", J: "Jack", Q: "Queen", K: "King" };

/** @param {string} card */
function nameOf(card) {
  return `${RANKS[card[0]] ?? card[0]} of ${SUITS[card[1]][1]}`;
}

/**
 * A face-up card.
 * @param {string} card
 * @param {string} dress  A CSS class that highlights it, such as "picked".
 * @param {string} tag  A button, for a card that can be played.
 */
export function face(card, dress = "", tag = "span") {
  const [symbol] = SUITS[card[1]];
  const corner = make("b", "", card[0] === "T" ? "10" : card[0], make("i", "", symbol));
  const element = make(tag, `card face suit-${card[1]} ${dress}`, corner, make("u", "", symbol));
  if (tag === "span") element.setAttribute("role", "img");
  const marked = ["playable", "picked"].includes(dress) ? `, ${dress}` : "";
  element.setAttribute("aria-label", nameOf(card) + marked);
  element.dataset.card = card;
  return element;
}

/**
 * A card's back, or a place with no card.
 * @param {"back" | "gap"} kind
 * @param {string} label
 * @param {string} tag
 */
export function blank(kind, label, tag = "span", mark = "") {
  const element = make(tag, `card ${kind}`, mark);
  if (label) element.setAttribute("aria-label", label);
  else element.setAttribute("aria-hidden", "true");
  return element;
}

/**
 * Tags a card with its owner, so that `travel.js` can animate it from place to place.
 * @param {HTMLElement} card
 * @param {number} seat  Whose it is.
 * @param {string} from  The id of where it comes from, if it was not on show.
 */
export function owned(card, seat, from = "") {
  Object.assign(card.dataset, { key: `${seat} ${card.dataset.card}`, from });
  return card;
}

/**
 * @param {string[]} cards
 * @param {number} number
 * @param {Draw} draw
 */
export function workPile(cards, number, draw, tag = "span") {
  if (!cards.length) return [blank("gap", `Pile ${number}: a space`, tag)];
  return cards.map((card) => make("div", "strip", draw(card)));
}

/**
 * The top of a pile: its card, a back if the card is not known, or a gap if the pile is empty.
 * @param {string} card
 * @param {number} size
 * @param {Draw} draw
 */
export function topOf(card, size, draw) {
  return card ? draw(card) : blank(size ? "back" : "gap", "");
}

/**
 * The foundations, in a group for each suit. Each pile keeps its place in its group.
 * @param {Foundation[]} piles
 * @param {number} decks  The most piles that a suit can have.
 * @param {string[]} names  By seat.
 */
export function foundations(piles, decks, names) {
  return Object.entries(SUITS).map(([suit, [symbol]]) => {
    const tops = piles
      .filter((pile) => pile.top[1] === suit)
      .map(({ top, by }) => {
        if (by === null) return face(top);
        const card = owned(face(top, "lit"), by, `seat-${by}`);
        card.append(make("em", "", names[by]));
        return card;
      });
    const gap = blank("gap", "", "span", symbol);
    gap.dataset.suit = suit;
    return make("div", "suit", ...tops, ...(tops.length < decks ? [gap] : []));
  });
}

/**
 * A sentence, with each card that it names in its suit's colour.
 * @param {string} words
 */
export function sentence(words) {
  return words.split(/((?:10|[2-9AJQK])[♠♣♥♦])/).map((part, index) => {
    return index % 2 ? make("b", /[♥♦]/.test(part) ? "named red" : "named", `${part}\uFE0E`) : part;
  });
}
