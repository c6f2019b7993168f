// A lesson and its picture: the cards that it names are marked, and arrows show the better moves.

import { blank, face, foundations, sentence, topOf, workPile } from "./cards.js";
import { byId, make } from "./dom.js";
import { foundationFor } from "./rules.js";

/** @typedef {import("./messages.js").Lesson} Lesson */
/** @typedef {import("./messages.js").Side} Side */

const HEAD_PX = 11;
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
  const [shared, yours] = ["Foundations", "Your cards"].map((words) => make("small", "", words));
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
      const label = (/** @type {number} */ at) => (steps.length > 1 ? String(at + 1) : "");
      arrows.replaceChildren(...steps.map(([from, to], at) => arrow(from, to, origin, label(at))));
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
 * It bows, and keeps to the lower part of each card, so as to hide no rank.
 * @param {Element} from
 * @param {Element} to
 * @param {DOMRect} origin
 * @param {string} label
 */
function arrow(from, to, origin, label) {
  const [[x0, y0], [x1, y1]] = [from, to].map((card) => {
    const { left, right, bottom } = (card.closest(".strip") ?? card).getBoundingClientRect();
    const aside = card === from ? 0.7 : 0.3;
    return [left + (right - left) * aside - origin.left, bottom - 6 - origin.top];
  });
  const isLevel = Math.abs(x1 - x0) > Math.abs(y1 - y0) && y1 > y0 - 60;
  const [x, y] = isLevel
    ? [(x0 + x1) / 2, Math.max(y0, y1) + 30 + Math.abs(x1 - x0) / 8]
    : [x0 + 30, (y0 + y1) / 2];
  const [a, b] = [-0.5, 0.5].map((turn) => {
    const angle = Math.atan2(y - y1, x - x1) + turn;
    return `${x1 + HEAD_PX * Math.cos(angle)} ${y1 + HEAD_PX * Math.sin(angle)}`;
  });
  const d = `M${x0} ${y0}Q${x} ${y} ${x1} ${y1}M${a}L${x1} ${y1}L${b}`;
  const group = drawn("g", {});
  group.append(drawn("path", { d, class: "edge" }), drawn("path", { d }));
  if (label) {
    const [cx, cy] = [(x0 + 2 * x + x1) / 4, (y0 + 2 * y + y1) / 4];
    group.append(drawn("circle", { cx, cy, r: 8 }), drawn("text", { x: cx, y: cy + 4 }, label));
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
