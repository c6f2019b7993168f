// Draws the table during a round.

import { paragraph } from "./between.js";
import { blank, face, foundations, owned, topOf, workPile } from "./cards.js";
import { byId, fill, make, write } from "./dom.js";
import { playable } from "./rules.js";

/** @typedef {import("./messages.js").Layout} Layout */
/** @typedef {import("./messages.js").Player} Player */
/** @typedef {import("./messages.js").State} State */
/** @typedef {import("./messages.js").Table} Table */
/** @typedef {import("./messages.js").Welcome} Welcome */

/**
 * @typedef {object} Now
 * @property {import("./rules.js").Position | null} position  With the unanswered moves made.
 * @property {string} picked
 * @property {boolean} faceUp
 * @property {import("./messages.js").Note[]} notes
 */

const NEARLY_OUT = 2;

// The host's count when the waste last showed a card. If that changes, the next came from the stock.
let stockSize = 0;

/**
 * @param {State} state
 * @param {Table} table
 * @param {Welcome} welcome
 * @param {Now} now
 */
export function drawTable(state, table, welcome, { position, picked, faceUp, notes }) {
  const [{ players }, { seat }] = [table, state];
  const points = welcome.rules.scoring === "points";
  const root = byId("table");
  root.classList.toggle("crowded", players.length > 4);
  root.classList.toggle("watching", seat === null);
  root.style.setProperty("--piles", String(players[0].cards.piles.length));
  root.style.setProperty("--decks", String(Math.max(players.length, 4)));

  const order = [...players.keys()];
  const rivals = seat === null ? order : [...order.slice(seat + 1), ...order.slice(0, seat)];
  fill(byId("rivals"), rivals, () =>
    rivals.map((at) => Object.assign(make("li", ""), { id: `seat-${at}` })),
  );
  for (const at of rivals) drawRival(players[at], at, state.names[at], faceUp, points);
  const piles = faceUp ? (position ?? table).foundations : [];
  const names = state.names.map((name, at) => (at === seat ? "you" : name));
  fill(byId("foundations"), [piles, names], () => foundations(piles, players.length, names));
  const said = faceUp ? notes.slice(0, 1) : [];
  fill(byId("message"), said, () => said.map(paragraph));
  if (seat === null) return;

  const me = players[seat];
  const cards = position?.cards ?? faceDown(me.cards);
  const marked = position && state.marks ? playable(position) : [];
  /** @param {string} card */
  const dress = (card) => (card === picked ? "picked" : marked.includes(card) ? "playable" : "");
  drawPiles(cards, seat, dress, Boolean(position));
  // While a turn is on its way, the card that it will cover still shows, but cannot be played.
  const passing = position && cards.stock_size !== me.cards.stock_size ? me.cards.waste : "";
  drawHand(cards, seat, dress, welcome.pile_name, cards.waste ? "" : passing, me.cards.stock_size);
  byId("score").hidden = !points;
  write("points", signed(me.score));
  byId("call").hidden = cards.nerts_size > 0;
  byId("stuck").hidden = !byId("call").hidden;
  byId("stuck").classList.toggle("urged", me.seems_stuck || me.is_waited_for);
}

/** @param {Layout} cards */
function faceDown(cards) {
  return { ...cards, nerts: "", waste: "" };
}

/** @param {number} points */
function signed(points) {
  return `${points > 0 ? "+" : ""}${points}`;
}

/**
 * @param {Layout} cards
 * @param {number} seat
 * @param {(card: string) => string} dress
 * @param {boolean} faceUp
 */
function drawPiles({ piles }, seat, dress, faceUp) {
  /** @param {string} card */
  const draw = (card) => owned(face(card, dress(card), "button"), seat);
  const row = byId("piles");
  fill(row, piles.length, () => piles.map((_, index) => column(index + 1)));
  piles.forEach((pile, index) => {
    const element = /** @type {HTMLElement} */ (row.children[index]);
    fill(element, [pile, pile.map(dress), faceUp, seat], () => {
      return faceUp ? workPile(pile, index + 1, draw, "button") : [blank("back", "")];
    });
  });
}

/**
 * @param {Layout} cards
 * @param {number} seat
 * @param {(card: string) => string} dress
 * @param {string} pileName
 * @param {string} passing
 * @param {number} stock  The stock's size in the host's last state.
 */
function drawHand(cards, seat, dress, pileName, passing, stock) {
  const from = stock === stockSize ? "" : "stock";
  stockSize = stock;
  for (const { id, card, size, caption } of [
    {
      id: "nerts",
      card: cards.nerts,
      size: cards.nerts_size,
      caption: `${pileName}: ${cards.nerts_size}`,
    },
    { id: "waste", card: cards.waste, size: cards.waste_size, caption: "waste" },
  ]) {
    const faded = id === "waste" ? passing : "";
    byId(id).classList.toggle("deep", size > 1);
    fill(byId(id), [card, faded, caption, dress(card), size > 0, seat], () => {
      const shown = faded
        ? face(faded, "passing")
        : topOf(card, size, () => face(card, dress(card), "button"));
      shown.setAttribute(
        "aria-label",
        `${caption}, ${shown.getAttribute("aria-label") ?? "empty"}`,
      );
      if (card || faded) owned(shown, seat, id === "waste" ? from : "");
      return [shown, make("small", "", caption)];
    });
  }
  // The button stays, and keeps the focus, from one turn to the next.
  fill(byId("stock"), "", () => [blank("back", "Turn the stock", "button"), make("small", "")]);
  const [button, count] = byId("stock").children;
  button.className = `card ${cards.stock_size ? "back" : "gap again"}`;
  count.textContent = `stock: ${cards.stock_size}`;
}

/** @param {number} number */
function column(number) {
  const pile = make("div", "pile");
  pile.dataset.place = String(number);
  pile.setAttribute("role", "group");
  pile.setAttribute("aria-label", `Pile ${number}`);
  return pile;
}

/**
 * @param {Player} player
 * @param {number} seat
 * @param {string} name
 * @param {boolean} faceUp
 * @param {boolean} points
 */
function drawRival({ cards, score, covered }, seat, name, faceUp, points) {
  /**
   * @param {string | undefined} card
   * @param {number} size  A face-down work pile's size is not sent, so it is drawn as one card.
   */
  const small = (card = "", size = faceUp ? 0 : 1) =>
    topOf(faceUp ? card : "", size, (each) => owned(face(each), seat));
  const element = byId(`seat-${seat}`);
  element.className = `${cards.nerts_size <= NEARLY_OUT ? "alarm" : ""} ${covered ? "covered" : ""}`;
  fill(element, [cards, score, covered, name, faceUp], () => [
    make("bdi", "name", name),
    small(cards.nerts, cards.nerts_size),
    make(
      "span",
      "left",
      `${cards.nerts_size} left`,
      make("small", "", covered ? "away" : points ? signed(score) : ""),
    ),
    make(
      "span",
      "tops",
      ...cards.piles.map((pile) => small(pile[pile.length - 1])),
      small(cards.waste, cards.waste_size),
    ),
  ]);
}
