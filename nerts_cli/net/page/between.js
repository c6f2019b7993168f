// Draws what shows between rounds: the lobby or score sheet that the host sent, and the buttons.

import { face, sentence } from "./cards.js";
import { byId, fill, make, write } from "./dom.js";
import { lessonParts } from "./lesson.js";

/** @typedef {import("./messages.js").Cell} Cell */
/** @typedef {import("./messages.js").Grid} Grid */
/** @typedef {import("./messages.js").Note} Note */
/** @typedef {import("./messages.js").State} State */
/** @typedef {import("./messages.js").Welcome} Welcome */

/**
 * @param {State} state
 * @param {import("./messages.js").Page} page
 * @param {Welcome} welcome
 * @param {Note[]} notes
 */
export function drawBetween({ table, lesson }, page, welcome, notes) {
  const isEnd = Boolean(table?.game_over);
  byId("between").classList.toggle("end", isEnd);
  fill(byId("kings"), isEnd, () =>
    isEnd ? ["KS", "KH", "KC", "KD"].map((card) => face(card)) : [],
  );
  write("heading", page.heading);
  write("outcome", page.outcome);
  fill(byId("blocks"), page.blocks, () => page.blocks.map(block));
  fill(byId("lesson"), lesson, () => (lesson ? lessonParts(lesson, welcome.pile_name) : []));
  write("own-name", `You are ${welcome.name}.`);
  byId("lobby-rules").hidden = Boolean(table);
  fill(byId("notes"), notes, () => notes.map(paragraph));
}

/**
 * Draws the buttons. Each keeps its element as its words change, so that it keeps the focus.
 * @param {import("./messages.js").Button[]} buttons
 */
export function drawButtons(buttons) {
  [...byId("buttons").querySelectorAll("button")].forEach((element, at) => {
    element.hidden = !buttons[at];
    element.className = buttons[at]?.is_main ? "main" : "";
    fill(element, buttons[at]?.label, () => [buttons[at]?.label ?? ""]);
  });
}

/** @param {Welcome} welcome */
export function rulesParts({ guide }) {
  return Object.entries(guide).map(([topic, words]) => {
    return make("p", "", make("b", "", `${topic}. `), words.replace(/[♠♣♥♦]/g, "$&\uFE0E"));
  });
}

/** @param {Note} note */
export function paragraph([text, tone, lead]) {
  return make("p", tone, ...sentence(`${lead} ${text}`.trim()));
}

/** @param {string | Note | Grid} content */
function block(content) {
  if (typeof content === "string") return paragraph([content, "plain", ""]);
  if (Array.isArray(content)) return paragraph(content);
  const { headings, rows, chosen } = content;
  // There is no room for a bar, whose figure is in the next column anyway.
  const columns = [...headings.keys()].filter((at) => typeof rows[0]?.[at][0] !== "number");
  /**
   * @param {string} tag
   * @param {Cell[]} cells
   */
  const row = (tag, cells, classes = "") =>
    make("tr", classes, ...columns.map((at) => cell(tag, cells[at])));
  return make(
    "table",
    columns.length > 5 ? "wide" : "",
    ...(headings.some(Boolean) ? [row("th", headings)] : []),
    ...rows.map((cells, at) => row("td", cells, at === chosen ? "own" : "")),
  );
}

/**
 * @param {string} tag
 * @param {Cell} content
 */
function cell(tag, content) {
  const [text, tone] = typeof content === "string" ? [content, ""] : content;
  return make(tag, String(tone), String(text));
}
