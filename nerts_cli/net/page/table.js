// The table during a round.

import { blank, face, foundations, sentence, topOf, workPile } from "./cards.js";
import { byId, fill, make, write } from "./dom.js";

/** @typedef {import("./messages.js").Player} Player */
/** @typedef {import("./messages.js").State} State */
/** @typedef {import("./messages.js").Table} Table */
/** @typedef {import("./messages.js").Welcome} Welcome */

const NEARLY_OUT = 2;

/**
 * @param {State} state
 * @param {Table} table
 * @param {Welcome} welcome
 * @param {{picked: string, faceUp: boolean, answer: string}} now
 */
export function drawTable(state, table, welcome, { picked, faceUp, answer }) {
  const { players } = table;
  const me = state.seat === null ? null : players[state.seat];
  const next = state.seat === null ? 0 : state.seat + 1;
  const rivals = [...players.slice(next), ...players.slice(0, state.seat ?? 0)];
  const points = welcome.rules.scoring === "points";
  const root = byId("table");
  root.className = [players.length > 4 && "crowded", !me && "watching"].filter(Boolean).join(" ");
  root.style.setProperty("--piles", String(players[0].cards.piles.length));
  root.style.setProperty("--decks", String(Math.max(players.length, 4)));

  const shown = rivals.map(({ name, cards, score, covered }) => ({ name, cards, score, covered }));
  fill(byId("rivals"), [shown, faceUp], () => rivals.map((each) => rival(each, faceUp, points)));
  const piles = faceUp ? table.foundations : [];
  const names = players.map((each) => (each === me ? "you" : each.name));
  fill(byId("foundations"), [piles, names], () => foundations(piles, players.length, names));

  const words = faceUp ? answer || standing(state, table, me, welcome) : "";
  byId("message").className = answer ? "warning" : "";
  fill(byId("message"), words, () => [make("span", "", ...sentence(words))]);
  if (!me) return;

  /** @param {string} card */
  const dress = (card) =>
    card === picked ? "picked" : state.playable.includes(card) ? "playable" : "";
  drawOwn(me, dress, faceUp, welcome.pile_name);
  write("score", points ? `${me.score > 0 ? "+" : ""}${me.score}` : "");
  byId("call").hidden = me.cards.nerts_size > 0;
  byId("stuck").hidden = !byId("call").hidden;
  byId("stuck").classList.toggle("urged", me.seems_stuck || me.is_waited_for);
}

/**
 * @param {Player} me
 * @param {import("./cards.js").Dress} dress
 * @param {boolean} faceUp
 * @param {string} pileName
 */
function drawOwn({ cards }, dress, faceUp, pileName) {
  const row = byId("piles");
  fill(row, cards.piles.length, () => cards.piles.map((_, index) => column(index + 1)));
  cards.piles.forEach((pile, index) => {
    const element = /** @type {HTMLElement} */ (row.children[index]);
    fill(element, [pile, pile.map(dress), faceUp], () => {
      return faceUp ? workPile(pile, index + 1, dress, "button") : [blank("back", "")];
    });
  });
  const nertsCaption = `${pileName}: ${cards.nerts_size}`;
  for (const { id, card, size, caption } of [
    { id: "nerts", card: cards.nerts, size: cards.nerts_size, caption: nertsCaption },
    { id: "waste", card: cards.waste, size: cards.waste_size, caption: "waste" },
  ]) {
    const isBack = !faceUp && size > 0;
    fill(byId(id), [card, caption, dress(card), isBack], () => {
      const [top, words] = topOf(card, caption, dress, "button");
      top.setAttribute("aria-label", `${caption}, ${top.getAttribute("aria-label") ?? "empty"}`);
      return [isBack ? blank("back", "") : top, words];
    });
  }
  // The button stays, and keeps the focus, from one turn to the next.
  fill(byId("stock"), "", () => [blank("back", "Turn the stock", "button"), make("small", "")]);
  const [stock, count] = byId("stock").children;
  stock.className = `card ${cards.stock_size ? "back" : "gap again"}`;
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
 * @param {boolean} faceUp
 * @param {boolean} points
 */
function rival({ name, cards, score, covered }, faceUp, points) {
  /**
   * @param {string | undefined} card
   * @param {number} size  Face down, a work pile's is not told, and it is drawn as one card.
   */
  const small = (card, size = 1) =>
    faceUp && card ? face(card) : blank(!faceUp && size ? "back" : "gap", "");
  const piles = cards.piles.map((pile) => small(pile[pile.length - 1]));
  const scored = points ? `${score > 0 ? "+" : ""}${score}` : "";
  return make(
    "li",
    `${cards.nerts_size <= NEARLY_OUT ? "alarm" : ""} ${covered ? "covered" : ""}`,
    small(cards.nerts, cards.nerts_size),
    make("bdi", "name", name),
    make("span", "left", `${cards.nerts_size} left`, make("small", "", covered ? "away" : scored)),
    make("span", "tops", ...piles, small(cards.waste, cards.waste_size)),
  );
}

/**
 * What the player should keep in mind just now.
 * @param {State} state
 * @param {Table} table
 * @param {Player | null} me
 * @param {Welcome} welcome
 */
function standing(state, table, me, welcome) {
  if (!me) {
    const next = state.chairs.some((chair) => chair.people.includes(welcome.name));
    return `You are watching. ${next ? "You are in the next deal." : "The table is full."}`;
  }
  if (me.covered) return "A virtual rival is playing for you. Any move takes over.";
  if (table.news) return table.news;
  if (!me.cards.nerts_size) return "Tap Nerts! to end the round, or play on.";
  if (me.seems_stuck) return "You have been through the stock. If nothing fits, tap Stuck.";
  if (me.is_waited_for) return "The others are stuck. Play on, or tap Stuck if you are too.";
  return me.stands_stuck ? "You are stuck until you play. The stocks change once all are." : "";
}
