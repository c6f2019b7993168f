// Between rounds: the lobby, or the score sheet with this player's lesson.

import { foundations, sentence, topOf, workPile } from "./cards.js";
import { byId, fill, make, write } from "./dom.js";

/** @typedef {import("./messages.js").Lesson} Lesson */
/** @typedef {import("./messages.js").Sheet} Sheet */
/** @typedef {import("./messages.js").State} State */
/** @typedef {import("./messages.js").Welcome} Welcome */

const LOST = "The host has left, or cannot be reached. This page carries on when they are back.";

/**
 * @param {State} state
 * @param {Welcome} welcome
 * @param {boolean} lost
 */
export function drawBetween(state, welcome, lost) {
  const { sheet, lesson, chairs, guests } = state;
  write("heading", sheet?.heading ?? `${guests[0].name}’s table`);
  write("outcome", sheet?.outcome ?? `You are ${welcome.name}.`);
  if (sheet) fill(byId("list"), sheet, () => sheetRows(sheet));
  else fill(byId("list"), [chairs, guests], () => lobbyRows(state, welcome));
  fill(byId("lesson"), lesson, () => (lesson ? lessonParts(lesson, welcome.pile_name) : []));
  byId("list").className = sheet && sheet.headings.length > 5 ? "wide" : "";
  byId("lobby-rules").hidden = Boolean(sheet);

  const seated = guests.filter((each) => chairs.some((chair) => chair.people.includes(each.name)));
  const me = seated.find((each) => each.name === welcome.name);
  const unready = seated.filter((each) => each.present && !each.ready).map((each) => each.name);
  const full = "The table is full, so you are watching. The host can pair you with someone.";
  const waiting = me?.ready && unready.length ? `Waiting for ${unready.join(", ")}.` : "";
  write("waiting", lost ? LOST : me ? waiting : full);
  const onward = state.table?.game_over ? "Ready for another game" : "I’m ready";
  write("ready", me?.ready ? "Not ready after all" : onward);
  byId("ready").hidden = lost || !me;
  byId("ready").classList.toggle("main", !me?.ready);
}

/** @param {Welcome} welcome */
export function rulesParts({ guide }) {
  return Object.entries(guide).map(([topic, words]) => {
    return make("p", "", make("b", "", `${topic}. `), words);
  });
}

/**
 * @param {string} tag
 * @param {(string | Node)[]} cells
 */
function row(tag, cells, classes = "") {
  return make("tr", classes, ...cells.map((cell) => make(tag, "", cell)));
}

/**
 * @param {State} state
 * @param {Welcome} welcome
 */
function lobbyRows({ chairs, guests }, welcome) {
  const uneven = chairs.some((chair) => chair.nerts_size !== welcome.rules.nerts_size);
  return chairs.map(({ name, people, nerts_size }) => {
    const here = guests.filter((each) => people.includes(each.name) && each.present);
    const readiness = here.every((each) => each.ready) ? "ready" : "here";
    const status = !people.length ? "virtual" : here.length ? readiness : "away";
    const lag = here.length ? `lag ${Math.max(...here.map((each) => each.credit_ms))} ms` : "";
    const cells = [name, uneven ? `${nerts_size} cards` : "", make("span", status, status)];
    return row(
      "td",
      [...cells, make("small", "", lag)],
      people.includes(welcome.name) ? "own" : "",
    );
  });
}

/** @param {Sheet} sheet */
function sheetRows({ headings, rows, own }) {
  return [
    row("th", headings),
    ...rows.map((cells, at) => row("td", cells, at === own ? "own" : "")),
  ];
}

/**
 * @param {Lesson} lesson
 * @param {string} pileName
 */
function lessonParts({ sentences, cards, foundations: tops, played, better }, pileName) {
  const parts = [
    make("h2", "", "Your lesson"),
    ...sentences.map((words) => make("p", "", ...sentence(words))),
  ];
  if (!cards) return parts;
  /** @param {string} card */
  const dress = (card) => (moved(played, card) ? "wrong" : moved(better, card) ? "hinted" : "");
  const piles = cards.piles.map((pile, index) => {
    return make("div", "pile", ...workPile(pile, index + 1, dress, "span"));
  });
  const own = [
    make("div", "", ...topOf(cards.nerts, pileName, dress, "span")),
    ...piles,
    make("div", "", ...topOf(cards.waste, "waste", dress, "span")),
  ];
  const middle = make("div", "middle", ...foundations(tops, 0, []));
  return [...parts, make("figure", "", middle, make("div", "own-cards", ...own))];
}

/**
 * @param {string[]} moves
 * @param {string} card
 */
function moved(moves, card) {
  return moves.some((move) => move.startsWith(`${card}>`));
}
