// The little that this page knows of the rules: enough to show a move before the host has judged it.
// `tests/net/test_page_rules.py` holds it to the engine.

/** @typedef {import("./messages.js").Foundation} Foundation */
/** @typedef {import("./messages.js").Layout} Layout */
/** @typedef {import("./messages.js").Rules} Rules */

/**
 * @typedef {object} Position  A top card that only the host knows so far is "".
 * @property {Rules} rules
 * @property {number} seat
 * @property {number} turnBy
 * @property {Layout} cards
 * @property {Foundation[]} foundations
 */

const RANKS = "A23456789TJQK";

/** @param {string} card */
const rankOf = (card) => RANKS.indexOf(card[0]);
/** @param {string} card */
const isRed = (card) => "HD".includes(card[1]);
/** @param {string[]} pile */
const topOf = (pile) => pile[pile.length - 1];

/**
 * The index of the foundation that takes a card, or -1. An Ace gets the next new index.
 * @param {string} card
 * @param {Foundation[]} foundations
 */
export function foundationFor(card, foundations) {
  if (card[0] === "A") return foundations.length;
  return foundations.findIndex(({ top }) => top === RANKS[rankOf(card) - 1] + card[1]);
}

/**
 * The position after a move such as "7H>F", "7H>2" or "turn". It is null if the move is not
 * allowed, or moves no card.
 * @param {Position} position
 * @param {string} move
 * @returns {Position | null}
 */
export function after(position, move) {
  if (move === "turn") return { ...position, cards: turned(position.cards, position.turnBy) };
  const [card, place] = move.split(">");
  if (!place) return null;
  const cards = { ...position.cards, piles: position.cards.piles.map((pile) => [...pile]) };
  const source = cards.piles.find((pile) => pile.includes(card));
  if (!source && card !== cards.nerts && card !== cards.waste) return null;
  if (place === "F") {
    const foundations = [...position.foundations];
    const at = foundationFor(card, foundations);
    if (at < 0 || (source && topOf(source) !== card)) return null;
    foundations[at] = { top: card, by: position.seat };
    lift(cards, card, source);
    return { ...position, cards, foundations };
  }
  const target = cards.piles[Number(place) - 1];
  const moved = target && target !== source && mover(card, source, target, position);
  if (!moved) return null;
  target.push(...lift(cards, moved, source));
  return { ...position, cards };
}

/**
 * The cards that have somewhere to go. Any card fits a space, so that counts only for the Nerts card.
 * @param {Position} position
 */
export function playable(position) {
  const { nerts, waste, piles } = position.cards;
  return [nerts, waste, ...piles.flat()].filter((card) => {
    const source = piles.find((pile) => pile.includes(card));
    const targets = piles.filter((pile) => pile !== source && (pile.length || card === nerts));
    const builds = () => targets.some((pile) => mover(card, source, pile, position) === card);
    return card && (after(position, `${card}>F`) || builds());
  });
}

/**
 * The card that would land on `target`. From another work pile, that is whichever card fits.
 * @param {string} card
 * @param {string[] | undefined} source
 * @param {string[]} target
 * @param {Position} position
 */
function mover(card, source, target, { rules, cards }) {
  /** @param {string} each */
  const canMove = (each) => !source || rules.stacks === "any" || each === source[0];
  if (target.length) {
    const under = topOf(target);
    return (source ?? [card]).find((each) => {
      return canMove(each) && rankOf(each) + 1 === rankOf(under) && isRed(each) !== isRed(under);
    });
  }
  if (rules.spaces === "nerts" && cards.nerts_size) return card === cards.nerts ? card : "";
  return canMove(card) || card === topOf(source ?? []) ? card : "";
}

/**
 * Takes a card out of `cards`, and returns it with any that lie on it.
 * @param {Layout} cards
 * @param {string} card
 * @param {string[] | undefined} pile
 */
function lift(cards, card, pile) {
  if (pile) return pile.splice(pile.indexOf(card));
  if (card === cards.nerts) Object.assign(cards, { nerts: "", nerts_size: cards.nerts_size - 1 });
  else Object.assign(cards, { waste: "", waste_size: cards.waste_size - 1 });
  return [card];
}

/**
 * @param {Layout} cards
 * @param {number} by
 */
function turned(cards, by) {
  const all = cards.stock_size + cards.waste_size;
  const left = Math.max(0, (cards.stock_size || all) - by);
  return { ...cards, waste: "", waste_size: all - left, stock_size: left };
}
