// From fingers, a mouse or keys to moves. Whether a move is allowed is for the host to say.

/**
 * @typedef {object} Hands
 * @property {() => number} seen  The table's count of events.
 * @property {(move: string, seen: number, otherwise?: Otherwise) => void} play
 * @property {(words: string) => void} say
 * @property {() => void} redraw
 *
 * @typedef {(why: string) => void} Otherwise  Called, in place of saying why, for an illegal move.
 * @typedef {{place: string, card: string, isTop: boolean, seen: number}} Spot
 */

export const DOUBLE_TAP_MS = 300;
const DRAG_PX = 12;
const SLIP_PX = 30; // a hurried tap may slide this far

/**
 * @param {Spot} to
 * @param {Spot} from
 */
function isTarget(to, from) {
  return to.place !== from.place && /^[F\d]$/.test(to.place);
}

export class Touch {
  /**
   * @param {HTMLElement} table
   * @param {Hands} hands
   */
  constructor(table, hands) {
    this.hands = hands;
    /** @type {Spot | null} */
    this.picked = null;
    this.tapped = { place: "", time: 0 };
    /** @type {{id: number, x: number, y: number, spot: Spot, far: number, ghost?: HTMLElement} | null} */
    this.press = null;
    table.addEventListener("pointerdown", (event) => this.down(event, table));
    table.addEventListener("pointermove", (event) => this.move(event));
    table.addEventListener("pointerup", (event) => this.up(event));
    table.addEventListener("pointercancel", () => this.release());
    table.addEventListener("contextmenu", (event) => event.preventDefault());
    // Keys and screen readers click with no pointer.
    table.addEventListener("click", (event) => {
      const spot = event.detail === 0 && this.spotOf(event.target);
      if (spot) this.tap(spot);
    });
  }

  /** @param {Spot | null} spot */
  pick(spot) {
    this.picked = spot;
    this.hands.redraw();
  }

  /**
   * Anywhere on a pile that is not one of its cards stands for its top card.
   * @param {EventTarget | null} target
   * @returns {Spot | null}
   */
  spotOf(target) {
    const pile = target instanceof Element && target.closest("[data-place]");
    if (!(pile instanceof HTMLElement && target instanceof Element)) return null;
    const cards = [...pile.querySelectorAll("button[data-card]")];
    const top = cards[cards.length - 1];
    const card = target.closest("button[data-card]") ?? top;
    const [place, seen] = [pile.dataset.place ?? "", this.hands.seen()];
    return { place, card: card?.getAttribute("data-card") ?? "", isTop: card === top, seen };
  }

  /** @param {Spot} spot */
  tap(spot) {
    const time = performance.now();
    if (spot.place === this.tapped.place && time - this.tapped.time < DOUBLE_TAP_MS) return;
    this.tapped = { place: spot.place, time };
    const { picked } = this;
    if (spot.place === "stock") {
      this.hands.play("turn", spot.seen);
      this.pick(null);
    } else if (picked && isTarget(spot, picked)) {
      // If the picked card does not fit there, the tap was for the card that it landed on.
      this.put(picked, spot, (why) => this.reachFor(spot, why));
    } else {
      this.reachFor(spot);
      if (spot.card === picked?.card) this.pick(null);
    }
  }

  /**
   * Sends a card up if it will go, and otherwise leaves it picked.
   * @param {Spot} spot
   * @param {string} why  What to say in that case.
   */
  reachFor(spot, why = "") {
    const say = () => this.hands.say(why);
    if (spot.card && spot.isTop) this.hands.play(`${spot.card}>F`, spot.seen, say);
    else say();
    this.pick(spot.card && !why ? spot : null);
  }

  /**
   * @param {Spot} from
   * @param {Spot} to
   * @param {Otherwise} [otherwise]
   */
  put(from, to, otherwise) {
    this.hands.play(`${from.card}>${to.place}`, from.seen, otherwise);
    this.pick(null);
  }

  /**
   * @param {PointerEvent} event
   * @param {HTMLElement} table
   */
  down(event, table) {
    const spot = event.button === 0 && this.spotOf(event.target);
    if (!spot) return;
    event.preventDefault();
    // The stock cannot be dragged, so it need not wait, even for the other thumb.
    if (spot.place === "stock") return this.tap(spot);
    this.release();
    table.setPointerCapture(event.pointerId);
    this.press = { id: event.pointerId, x: event.clientX, y: event.clientY, spot, far: 0 };
  }

  /** @param {PointerEvent} event */
  move(event) {
    const { press } = this;
    if (press?.id !== event.pointerId || !press.spot.card) return;
    press.far = Math.max(press.far, Math.hypot(event.clientX - press.x, event.clientY - press.y));
    if (!press.ghost && press.far > DRAG_PX) {
      const card = document.querySelector(`button[data-card="${press.spot.card}"]`);
      press.ghost = /** @type {HTMLElement | undefined} */ (card?.cloneNode(true));
      press.ghost?.classList.add("ghost");
      if (press.ghost) document.body.append(press.ghost);
    }
    press.ghost?.style.setProperty("translate", `${event.clientX}px ${event.clientY}px`);
  }

  /** @param {PointerEvent} event */
  up(event) {
    const { press } = this;
    if (press?.id !== event.pointerId) return;
    this.release();
    const under = this.spotOf(document.elementFromPoint(event.clientX, event.clientY));
    if (press.ghost && under && isTarget(under, press.spot)) this.put(press.spot, under);
    else if (press.far <= SLIP_PX) this.tap(press.spot);
    else this.pick(null);
  }

  release() {
    this.press?.ghost?.remove();
    this.press = null;
  }
}
