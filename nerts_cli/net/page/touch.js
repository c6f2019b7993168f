// Turns taps, drags, flicks and keys into moves. Each finger is followed separately.

/**
 * @typedef {{place: string, card: string}} Spot  The card is "" where there is none to take.
 *
 * @typedef {object} Press
 * @property {Spot} spot
 * @property {number} x
 * @property {number} y
 * @property {{time: number, dy: number}[]} trail  Where it was until each time.
 * @property {number} dx
 * @property {number} dy
 * @property {boolean} drags  It has moved too far to be a tap.
 * @property {boolean} tapped  It has already been counted as a tap.
 */

const STILL_PX = 8;
const SLIP_PX = 30; // a hurried tap may slide this far
const FLICK = { px: 18, ms: 40 }; // a finger that lifts at this speed was aiming at no pile

/**
 * @param {Spot} to
 * @param {Spot} from
 */
function isTarget(to, from) {
  return to.place !== from.place && /^[F\d]$/.test(to.place);
}

/**
 * The place and card at an element. Anywhere on a pile but its cards stands for its top card.
 * @param {EventTarget | null} target
 * @returns {Spot | null}
 */
function spotOf(target) {
  const pile = target instanceof Element && target.closest("[data-place]");
  if (!(pile instanceof HTMLElement && target instanceof Element)) return null;
  const cards = [...(target.closest(".strip") ?? pile).querySelectorAll("button[data-card]")];
  return { place: pile.dataset.place ?? "", card: cards.pop()?.getAttribute("data-card") ?? "" };
}

/** @param {PointerEvent} event */
function spotUnder(event) {
  return spotOf(document.elementFromPoint(event.clientX, event.clientY));
}

export class Touch {
  /**
   * @param {HTMLElement} table
   * @param {import("./hand.js").Hand} hand
   * @param {() => void} redraw
   */
  constructor(table, hand, redraw) {
    this.table = table;
    this.hand = hand;
    this.redraw = redraw;
    /** @type {Spot | null} */
    this.picked = null;
    /** @type {Map<number, Press>} */
    this.presses = new Map();
    table.addEventListener("pointerdown", (event) => this.down(event));
    table.addEventListener("pointermove", (event) => this.move(event));
    table.addEventListener("pointerup", (event) => this.up(event));
    table.addEventListener("pointercancel", (event) => {
      this.presses.delete(event.pointerId);
      this.redraw();
    });
    table.addEventListener("contextmenu", (event) => event.preventDefault());
    // Keys and screen readers click with no pointer.
    table.addEventListener("click", (event) => {
      const spot = event.detail === 0 && spotOf(event.target);
      if (spot) this.tap(spot);
    });
  }

  /** @param {Spot | null} spot */
  pick(spot) {
    this.picked = spot?.card ? spot : null;
    this.redraw();
  }

  /**
   * @param {string} move
   * @param {Spot | null} picked  What is picked up after the move.
   */
  play(move, picked = null) {
    this.hand.play(move);
    this.pick(picked);
  }

  /** @param {Spot} spot */
  tap(spot) {
    const [{ hand, picked }, { place, card }] = [this, spot];
    if (place === "stock") return this.play("turn");
    if (card && !hand.hasBeenSeen(card)) return this.redraw();
    if (card && hand.allows(`${card}>F`)) return this.play(`${card}>F`);
    if (picked && isTarget(spot, picked)) {
      const build = `${picked.card}>${place}`;
      // If the picked card does not fit, the tap may have been to pick another.
      return this.play(build, hand.allows(build) ? null : spot);
    }
    if (hand.isBeatenTo(card)) return this.play(`${card}>F`);
    return this.pick(card === picked?.card ? null : spot);
  }

  /** @param {PointerEvent} event */
  down(event) {
    if (event.button !== 0 || !spotOf(event.target)) return;
    event.preventDefault();
    // Taps count in the order that they landed, whichever thumb lifts first.
    for (const press of this.presses.values()) {
      if (!(press.drags || press.tapped)) this.tap(press.spot);
      press.tapped = true;
    }
    const spot = spotUnder(event);
    if (spot?.place === "stock") this.tap(spot); // it cannot be dragged, so it need not wait
    if (!spot || spot.place === "stock") return;
    // A card that turns up under a resting thumb has not been chosen.
    if (!/^[F\d]$/.test(spot.place) && !this.hand.hasBeenSeen(spot.card)) return;
    this.table.setPointerCapture(event.pointerId);
    const [x, y] = [event.clientX, event.clientY];
    this.presses.set(event.pointerId, {
      spot,
      x,
      y,
      trail: [],
      dx: 0,
      dy: 0,
      drags: false,
      tapped: false,
    });
  }

  /** @param {PointerEvent} event */
  move(event) {
    const press = this.presses.get(event.pointerId);
    if (!press) return;
    press.trail.push({ time: event.timeStamp, dy: press.dy });
    [press.dx, press.dy] = [event.clientX - press.x, event.clientY - press.y];
    if (Math.hypot(press.dx, press.dy) > SLIP_PX) press.drags = true;
    this.carry();
  }

  /** @param {PointerEvent} event */
  up(event) {
    this.move(event);
    const press = this.presses.get(event.pointerId);
    if (!press) return;
    this.presses.delete(event.pointerId);
    if (press.drags) this.drop(press, spotUnder(event));
    else if (press.tapped) this.redraw();
    else this.tap(press.spot);
  }

  /**
   * @param {Press} press
   * @param {Spot | null} under
   */
  drop({ spot, dx, dy, trail }, under) {
    if (!this.hand.holds(spot.card)) return this.redraw();
    const target = under && isTarget(under, spot) && under.place;
    // A flick from the Nerts pile ends over a work pile. A drag slows down first, and a flick does not.
    const lifted = trail[trail.length - 1].time;
    const lately = trail.find(({ time }) => lifted - time < FLICK.ms)?.dy ?? dy;
    const isFlick = -dy > Math.abs(dx) && (!target || lately - dy >= FLICK.px);
    const up = `${spot.card}>F`;
    if (isFlick && (this.hand.allows(up) || this.hand.isBeatenTo(spot.card))) return this.play(up);
    // Any card fits a space, so a flick that ends over one is no sign that it was meant.
    if (isFlick && target && !under?.card && spot.place !== "nerts") return this.play(up);
    return target ? this.play(`${spot.card}>${target}`) : this.pick(null);
  }

  /** Puts each dragged card, with those on it, under its finger; and all others in their places. */
  carry() {
    for (const pile of this.table.querySelectorAll("#own [data-place]")) {
      /** @type {Press | undefined} */
      let press;
      for (const card of pile.querySelectorAll("button")) {
        press =
          press ?? [...this.presses.values()].find(({ spot }) => spot.card === card.dataset.card);
        const by = press && Math.hypot(press.dx, press.dy) > STILL_PX ? press : null;
        card.classList.toggle("carried", Boolean(by));
        card.style.transform = by ? `translate(${by.dx}px, ${by.dy}px)` : "";
      }
    }
  }
}
