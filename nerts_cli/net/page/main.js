// Shows the part of the page that goes with what the host last said, and wires up the buttons.

import { drawBetween, rulesParts } from "./between.js";
import { face } from "./cards.js";
import { byId, fill, write } from "./dom.js";
import { Line, remembered } from "./line.js";
import { drawTable } from "./table.js";
import { DOUBLE_TAP_MS, Touch } from "./touch.js";

/** @typedef {import("./messages.js").Refusal} Refusal */
/** @typedef {import("./messages.js").State} State */
/** @typedef {import("./messages.js").Welcome} Welcome */

const ANSWER_MS = 3000;
const SETTLE_MS = 1000; // a thumb that was playing cards may now be over a button

/** @type {Welcome | null} */
let welcome = null;
/** @type {State | null} */
let state = null;
/** @type {Refusal | null} */
let refusal = null;
let lost = false;
let answered = 0;
let answer = { text: "", until: 0 };
let shown = { what: "", since: 0 };
/** @type {Map<number, import("./touch.js").Otherwise>} */
const fallbacks = new Map();

const nameBox = /** @type {HTMLInputElement} */ (byId("name"));
const rules = /** @type {HTMLDialogElement} */ (byId("rules"));
const line = new Line(hear, () => {
  lost = true;
  draw();
});
const touch = new Touch(byId("table"), { seen, play, say, redraw: draw });

/** @param {State | Welcome | Refusal} news */
function hear(news) {
  lost = false;
  refusal = news.type === "refusal" ? news : null;
  if (news.type === "welcome") {
    welcome = news;
    for (const id of ["lobby-rules", "dialog-rules"]) fill(byId(id), news, () => rulesParts(news));
    navigator.wakeLock?.request().catch(() => {}); // it is there only over HTTPS
    return;
  }
  if (news.type === "state") {
    if (news.phase === "countdown" && state?.phase !== "countdown") rules.close();
    state = news;
    takeAnswer(news.answer);
  }
  draw();
}

/** @param {import("./messages.js").Answer} latest */
function takeAnswer({ id, outcome, text }) {
  if (id === answered) return;
  answered = id;
  const otherwise = fallbacks.get(id);
  fallbacks.delete(id);
  if (outcome === "illegal" && otherwise) otherwise(text);
  else say(text);
  if (outcome === "beaten") touch.picked = null;
}

/** @param {string} text */
function say(text) {
  answer = { text, until: performance.now() + ANSWER_MS };
}

function seen() {
  return state?.table?.events ?? 0;
}

/** @type {import("./touch.js").Hands["play"]} */
function play(move, events, otherwise) {
  if (state?.phase !== "playing") return;
  const id = line.ask("play", { move, seen: events });
  if (otherwise) fallbacks.set(id, otherwise);
}

function draw() {
  const table = !refusal && state?.table && !state.table.round_over ? state.table : null;
  show(refusal ? "door" : table ? "table" : state ? "between" : "");
  const playing = !lost && state?.phase === "playing";
  const seated = Boolean(table) && state?.seat !== null;
  byId("pause").hidden = !seated;
  byId("brand").hidden = seated;
  byId("show-rules").hidden = !state?.table || Boolean(refusal);
  // The sheet and the lesson can still be read when the host has gone.
  const looking = table || !state ? "Looking for the table…" : "";
  const banner = refusal ? "" : lost ? looking : (state?.banner ?? "");
  byId("banner").hidden = !banner;
  byId("banner").className = /^\d+$/.test(banner) ? "count" : "";
  byId("play-on").hidden = lost || !seated || state?.phase !== "paused";
  write("banner-words", banner);
  if (refusal) return drawDoor(refusal);
  if (!state || !welcome) return;

  const me = state.seat === null ? null : state.table?.players[state.seat];
  const { name, scoring, target } = welcome.rules;
  const goal = table && me && scoring === "points" ? ` · ${me.total}/${target}` : "";
  const of = state.most_rounds && scoring === "points" ? ` of ${state.most_rounds}` : "";
  write("title", state.table ? `Round ${state.table.round}${of}${goal}` : `${name} rules`);
  const { nerts, waste, piles } = me?.cards ?? {};
  if (!playing || ![nerts, waste, ...(piles ?? []).flat()].includes(touch.picked?.card)) {
    touch.picked = null;
  }
  if (!table) return drawBetween(state, welcome, lost);
  const said = performance.now() < answer.until ? answer.text : "";
  drawTable(state, table, welcome, {
    picked: touch.picked?.card ?? "",
    faceUp: playing,
    answer: said,
  });
}

/** @param {Refusal} turnedAway */
function drawDoor({ why, text }) {
  write("title", "");
  write("greeting", why === "name" ? "Come and play" : "Not just now");
  write("refusal", text);
  write("enter", why === "name" ? "Join" : "Try again");
  nameBox.hidden = nameBox.disabled = why !== "name";
}

/** @param {string} id */
function show(id) {
  const what = `${id} ${state?.phase}`;
  if (what !== shown.what) shown = { what, since: performance.now() };
  for (const part of document.querySelectorAll("main")) part.hidden = part.id !== id;
}

function hasSettled() {
  return performance.now() - shown.since > SETTLE_MS;
}

/**
 * @param {string} id
 * @param {() => unknown} action
 */
function onClick(id, action) {
  let last = -Infinity;
  byId(id).addEventListener("click", () => {
    // A double tap is one tap: the second would undo the first.
    if (performance.now() - last >= DOUBLE_TAP_MS) action();
    last = performance.now();
  });
}

byId("knock").addEventListener("submit", (event) => {
  event.preventDefault();
  if (refusal?.why === "name") line.open(remembered("name", nameBox.value.trim()));
  else location.reload();
});
onClick("ready", () => {
  const ready = !state?.guests.find((each) => each.name === welcome?.name)?.ready;
  if (!state?.table || hasSettled()) line.ask("ready", { ready });
});
onClick("pause", () => line.ask("pause", { paused: true }));
onClick("play-on", () => hasSettled() && line.ask("pause", { paused: false }));
onClick("call", () => play("call", seen()));
onClick("stuck", () => play("stuck", seen()));
onClick("show-rules", () => rules.showModal());
document.addEventListener("keydown", (event) => {
  if (event.key === " " && event.target === document.body && !event.repeat) play("turn", seen());
});
// Whoever points has no use for the focus, and Space would press the button that had it.
byId("table").addEventListener("pointerdown", () => {
  if (document.activeElement instanceof HTMLElement) document.activeElement.blur();
});
// Another table's link differs only after the #, which alone would load nothing.
window.addEventListener("hashchange", () => location.reload());

document.querySelector(".fan")?.append(...["KS", "QH", "JC", "TD", "9S"].map((card) => face(card)));
nameBox.value = remembered("name");
line.open();
