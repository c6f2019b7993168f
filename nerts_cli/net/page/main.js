// The page's entry point: shows the part that suits the host's last message, and wires up buttons.

import { drawBetween, drawButtons, rulesParts } from "./between.js";
import { face } from "./cards.js";
import { byId, fill, write } from "./dom.js";
import { Hand } from "./hand.js";
import { Connection, remembered } from "./connection.js";
import { drawTable } from "./table.js";
import { Touch } from "./touch.js";
import { withTravel } from "./travel.js";

/** @typedef {import("./messages.js").Answer} Answer */
/** @typedef {import("./messages.js").Note} Note */
/** @typedef {import("./messages.js").Refusal} Refusal */
/** @typedef {import("./messages.js").State} State */
/** @typedef {import("./messages.js").Welcome} Welcome */

const SETBACK_MS = 4000;
const DOUBLE_TAP_MS = 300;
const SETTLE_MS = 1000; // a thumb that was playing cards may now be over a button
const LOOKING = "Looking for the table…";
const BLOCKED =
  "The table is there, but this browser cannot connect to it. Open the link in another browser, " +
  "such as Chrome. Or ask the host to type “address”, which shows another link.";

/** @type {Welcome | null} */
let welcome = null;
/** @type {State | null} */
let state = null;
/** @type {Refusal | null} */
let refusal = null;
let lost = ""; // what to say while the connection is lost
let setback = { id: 0, outcome: "", text: "", until: 0 };
let shown = { what: "", since: 0 };

const nameBox = /** @type {HTMLInputElement} */ (byId("name"));
const connection = new Connection(hear, (blocked) => {
  lost = blocked ? BLOCKED : LOOKING;
  hand.putDown();
  draw();
});
const hand = new Hand((type, fields) => connection.ask(type, fields));
const touch = new Touch(byId("table"), hand, draw);

/** @param {State | Welcome | Refusal} news */
function hear(news) {
  lost = "";
  if (news.type === "state") {
    if (news.phase === "countdown" && state?.phase !== "countdown") byId("rules").hidden = true;
    state = news;
    news.setbacks.forEach(takeSetback);
    if (welcome) hand.hear(news, welcome.rules);
    const isTooLate = news.closed || news.table?.round_over === false;
    if (refusal?.why === "rename" && isTooLate) refusal = null;
  } else if (news.type === "welcome") {
    [welcome, refusal] = [news, null];
    nameBox.value = remembered("name", news.name);
    hand.putDown();
    for (const id of ["lobby-rules", "all-rules"]) fill(byId(id), news, () => rulesParts(news));
    navigator.wakeLock?.request().catch(() => {}); // it is there only over HTTPS
    return;
  } else {
    refusal = news;
  }
  draw();
}

/**
 * Notes a request that failed, to show it. A lost race outlasts the refusals that follow from it.
 * @param {Answer} answer
 */
function takeSetback({ id, outcome, text }) {
  if (id <= setback.id) return;
  const stays =
    setback.outcome === "beaten" && outcome !== "beaten" && performance.now() < setback.until;
  setback = stays
    ? { ...setback, id }
    : { id, outcome, text, until: performance.now() + SETBACK_MS };
  if (refusal?.why === "rename") refusal.text = text;
}

function draw() {
  const table = !refusal && state?.table && !state.table.round_over ? state.table : null;
  show(refusal ? "door" : table ? "table" : state ? "between" : "");
  const isOpen = !lost && !state?.closed;
  const seated = Boolean(table) && state?.seat !== null;
  document.body.classList.toggle("seated", seated);
  byId("pause").hidden = !seated;
  byId("brand").hidden = seated;
  byId("show-rules").hidden = !state?.table || Boolean(refusal);
  byId("play-on").hidden = !isOpen || !seated || state?.phase !== "paused";
  write("title", refusal ? "" : (state?.title ?? ""));
  drawBanner(Boolean(table));
  if (refusal) return drawDoor(refusal);
  if (!state || !welcome) return;

  /** @type {Note[]} */
  let notes = state.notes;
  if (performance.now() < setback.until) notes = [[setback.text, "warning", ""], ...notes];
  if (lost && !state.closed) notes = [[lost === LOOKING ? welcome.lost : lost, "warning", ""]];
  if (state.page) {
    drawButtons(isOpen ? state.buttons : []);
    byId("self").hidden = !isOpen;
    return drawBetween(state, state.page, welcome, notes);
  }
  if (!hand.holds(touch.picked?.card ?? "")) touch.picked = null;
  const faceUp = isOpen && state.phase === "playing";
  const now = { position: hand.position, picked: touch.picked?.card ?? "", faceUp, notes };
  const [latest, rules] = [state, welcome];
  withTravel(byId("table"), () => {
    if (table) drawTable(latest, table, rules, now);
    touch.carry();
  });
}

/**
 * Draws the banner, but not over the sheet and the lesson once the host has gone.
 * @param {boolean} inRound
 */
function drawBanner(inRound) {
  let words = state?.closed ? state.notes[0][0] : lost || (state?.banner ?? "");
  if (refusal || (state && !inRound && (lost || state.closed))) words = "";
  byId("banner").hidden = !words;
  byId("banner").className = lost ? "long" : state?.phase === "countdown" ? "count" : "";
  write("banner-words", words);
}

/** @param {Refusal} turnedAway */
function drawDoor({ why, text }) {
  /** @type {Record<string, string[]>} */
  const doors = {
    name: ["Come and play", "Join"],
    rename: ["What should we call you?", "Use this name"],
    left: ["Goodbye", "Come back"],
    wait: ["One moment", ""],
  };
  const [greeting, button] = doors[why] ?? ["Not just now", "Try again"];
  write("greeting", greeting);
  write("refusal", lost || text);
  write("enter", button);
  byId("enter").hidden = !button;
  nameBox.hidden = why !== "name" && why !== "rename";
}

function knock() {
  const name = nameBox.value.trim();
  if (!refusal || !["name", "rename", "left"].includes(refusal.why)) return location.reload();
  if (!name) refusal.text = "Type your name first.";
  else if (refusal.why === "rename") connection.ask("rename", { name });
  else connection.join(name);
  return draw();
}

/** @param {string} id */
function show(id) {
  const what = `${id} ${state?.phase}`;
  if (what !== shown.what) shown = { what, since: performance.now() };
  if (!id || !byId(id).hidden) return;
  setback = { ...setback, id: connection.asked, until: 0 }; // those were about something else
  for (const part of document.querySelectorAll("main")) part.hidden = part.id !== id;
  byId(id).querySelector(".paper")?.scrollTo(0, 0);
}

function hasSettled() {
  return !state?.table || performance.now() - shown.since > SETTLE_MS;
}

/**
 * Wraps an action so that a double tap counts once, since the second tap would undo the first.
 * @param {() => unknown} action
 */
function oncePerTap(action) {
  let last = -Infinity;
  return () => {
    if (performance.now() - last >= DOUBLE_TAP_MS) action();
    last = performance.now();
  };
}

/**
 * @param {Element} button
 * @param {() => unknown} action
 */
function onClick(button, action) {
  button.addEventListener("click", oncePerTap(action));
}

function wireUp() {
  byId("knock").addEventListener("submit", (event) => {
    event.preventDefault();
    knock();
  });
  [...byId("buttons").children].forEach((button, at) => {
    onClick(button, () => {
      const request = state?.buttons[at]?.request;
      if (request && hasSettled()) connection.ask(request.type, request);
    });
  });
  onClick(byId("rename"), () => hasSettled() && hear({ type: "refusal", why: "rename", text: "" }));
  onClick(byId("leave"), () => hasSettled() && connection.ask("leave", {}));
  onClick(byId("pause"), () => connection.ask("pause", { paused: true }));
  onClick(byId("play-on"), () => hasSettled() && connection.ask("pause", { paused: false }));
  for (const move of ["call", "stuck"]) {
    const say = oncePerTap(() => hand.play(move));
    // A browser makes no click of a tap that follows a flick, or that overlaps another thumb.
    byId(move).addEventListener("pointerdown", (event) => event.button || say());
    byId(move).addEventListener("click", (event) => event.detail || say());
  }
  onClick(byId("show-rules"), () => showRules(true));
  onClick(byId("close-rules"), () => showRules(false));
  document.addEventListener("keydown", (event) => event.key === "Escape" && showRules(false));
  // In a round, Space turns the stock and nothing else. Firefox presses a button as it comes up.
  for (const kind of /** @type {const} */ (["keydown", "keyup"])) {
    document.addEventListener(kind, (event) => {
      if (event.key !== " " || !hand.position || !byId("rules").hidden) return;
      event.preventDefault();
      if (kind === "keydown" && !event.repeat) touch.play("turn");
    });
  }
  // A button that was clicked gives up the focus, or after the round Space would press it again.
  document.addEventListener("click", ({ detail, target }) => {
    if (detail && target instanceof HTMLButtonElement) target.blur();
  });
  // Only `touch-action: none` keeps older iOS from zooming on a double tap, and that stops scrolling.
  document.addEventListener("touchend", (event) => {
    const isControl = event.target instanceof Element && event.target.closest("button, input");
    if (event.cancelable && !isControl) event.preventDefault();
  });
  // Another table's link differs only after the #, which alone would load nothing.
  window.addEventListener("hashchange", () => location.reload());
}

/** @param {boolean} shows */
function showRules(shows) {
  byId("rules").hidden = !shows;
  if (shows) byId("all-rules").focus();
}

// These are the newest features that the page needs. Without them, "too old" stays on show.
if (CSS.supports("inset", "0") && "replaceChildren" in document.body) {
  byId("too-old").remove();
  byId("fan").append(...["KS", "QH", "JC", "TD", "9S"].map((card) => face(card)));
  nameBox.value = remembered("name");
  wireUp();
  connection.open();
}
