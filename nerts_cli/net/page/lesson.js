// Draws a lesson and its picture, with its cards marked and arrows for the better moves.

import { blank, face, foundations, sentence, topOf, workPile } from "./cards.js";
import { byId, make } from "./dom.js";
import { foundationFor } from "./rules.js";

/** @typedef {import("./messages.js").Lesson} Lesson */
/** @typedef {import("./messages.js").Side} Side */

const LANE_PX = 6;
const SVG = byId("svg").namespaceURI;

/**
 * @param {Lesson} lesson
 * @param {string} pileName
 */
export function lessonParts(lesson, pileName) {
  const parts = [
    make("h2", "", "Your lesson"),
    make("p", "", ...sentence(lesson.sentences.join(" "))),
  ];
  const [own, ...rivals] = lesson.sides;
  if (!own) return parts;
  const middle = make("div", "middle", ...foundations(lesson.foundations, Infinity, []));
  const mine = side(own, pileName, (pile) => pile);
  mine.append(make("div", "", blank("back", ""), make("small", "", "stock")));
  const theirs = rivals.flatMap((rival) => {
    /** @param {string[]} pile */
    const shown = (pile) =>
      pile.filter((card, at) => at + 1 === pile.length || rival.named.includes(card));
    return [make("small", "", `${rival.name}’s cards`), side(rival, pileName, shown)];
  });
  const [shared, yours] = [make("small", "", "Foundations"), make("small", "yours", "Your cards")];
  const figure = make("figure", "", ...theirs, shared, middle, yours, mine);
  const steps = lesson.better.flatMap((move) => ends(move, lesson, middle, mine));
  for (const gap of middle.querySelectorAll(".gap")) {
    if (!steps.flat().includes(gap)) gap.remove();
  }
  if (!middle.querySelector(".card")) shared.textContent = "No foundation had been begun.";
  if (steps.length) {
    const arrows = drawn("svg", { class: "arrows", "aria-hidden": "true" });
    const words =
      steps.length > 1
        ? "The arrows show the better moves, in order."
        : "The arrow shows the better move.";
    figure.append(arrows, make("figcaption", "", words));
    new ResizeObserver(() => {
      const origin = figure.getBoundingClientRect();
      const numbered = (/** @type {number} */ at) => (steps.length > 1 ? at + 1 : 0);
      arrows.replaceChildren(
        ...steps.map(([from, to], at) => arrow(from, to, mine, origin, numbered(at))),
      );
    }).observe(figure);
  }
  return [...parts, figure];
}

/**
 * @param {Side} player
 * @param {string} pileName
 * @param {(pile: string[]) => string[]} shown
 */
function side({ cards, named }, pileName, shown) {
  /** @param {string} card */
  const dress = (card) => (named.includes(card) ? "hinted" : "");
  /** @param {string} card */
  const top = (card) => topOf(card, 0, (each) => face(each, dress(each)));
  return make(
    "div",
    "side",
    make("div", "", top(cards.nerts), make("small", "", pileName)),
    ...cards.piles.map((pile, at) => {
      return make(
        "div",
        "pile",
        ...workPile(shown(pile), at + 1, (card) => face(card, dress(card))),
      );
    }),
    make("div", "", top(cards.waste), make("small", "", "waste")),
  );
}

/**
 * The card that a move takes, and the place that it goes to, if both are in the picture.
 * @param {string} move
 * @param {Lesson} lesson
 * @param {HTMLElement} middle
 * @param {HTMLElement} mine
 * @returns {[Element, Element][]}
 */
function ends(move, lesson, middle, mine) {
  const [card, place] = move.split(">");
  let [from, to] = [
    mine.querySelector(`[data-card="${card}"]`),
    last(mine.children[Number(place)]),
  ];
  if (move === "turn") {
    [to, from = null] = [...mine.children].slice(-2).map(last);
  } else if (place === "F") {
    // In a run, each card goes where the first did.
    const first = lesson.better.find((each) => each.endsWith(`${card[1]}>F`)) ?? move;
    const under = lesson.foundations[foundationFor(first, lesson.foundations)];
    to =
      middle.querySelector(under ? `[data-card="${under.top}"]` : `.gap[data-suit="${card[1]}"]`) ??
      undefined;
  }
  return from && to ? [[from, to]] : [];
}

/** @param {Element | undefined} place */
function last(place) {
  return [...(place?.querySelectorAll(".card") ?? [])].pop();
}

/**
 * An arrow from one card to another. It crosses cards only down their middles, between the rank
 * and the suit, and has its own lane above or below the row.
 * @param {Element} from
 * @param {Element} to
 * @param {Element} row  The row of the player's own cards.
 * @param {DOMRect} origin
 * @param {number} number  Its place among the arrows, or zero if it is the only one.
 */
function arrow(from, to, row, origin, number) {
  /** @param {Element} element */
  const boxOf = (element) => {
    const { left, right, top, bottom } = element.getBoundingClientRect();
    return {
      x: (left + right) / 2 - origin.left,
      top: top - origin.top,
      bottom: bottom - origin.top,
    };
  };
  const [start, end] = [from, to].map((card) => boxOf(card.closest(".strip") ?? card));
  const [x0, y0] = [start.x, Math.min(start.top + 32, (start.top + start.bottom) / 2 + 6)];
  const [x1, y1] = [end.x, end.bottom - 4];
  const passed = [...row.querySelectorAll(".card, small")]
    .map(boxOf)
    .filter(({ x }) => (x - x0) * (x - x1) < 4);
  const aside = LANE_PX * (Math.max(number - 1, 0) % 4);
  const lane = row.contains(to)
    ? Math.max(...passed.map(({ bottom }) => bottom)) + 12 + aside
    : boxOf(row).top - 24 - aside;
  const d = `M${x0} ${y0}V${lane}H${x1}V${y1}m-6 9l6 -9l6 9`;
  const group = drawn("g", {});
  group.append(drawn("path", { d, class: "edge" }), drawn("path", { d }));
  if (number) {
    group.append(
      drawn("circle", { cx: x0, cy: y0, r: 8 }),
      drawn("text", { x: x0, y: y0 + 4 }, String(number)),
    );
  }
  return group;
}

/**
 * @param {string} tag
 * @param {Record<string, string | number>} attributes
 */
function drawn(tag, attributes, text = "") {
  const element = document.createElementNS(SVG, tag);
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, String(value));
  element.append(text);
  return element;
}
