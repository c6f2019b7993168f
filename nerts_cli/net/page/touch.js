// From fingers, a mouse or keys to moves. Whether a move is allowed is for the host to say.

/**
 * @typedef {object} Hands
 * @property {() => number} seen  The table's count of events.
 * @property {(move: string, seen: number, hopeful?: boolean) => void} play
 *   A `hopeful` move may as well be the first of two taps, so its refusal goes unsaid.
 * @property {() => void} redraw
 *
 * @typedef {{place: string, card: string, isTop: boolean, seen: number}} Spot
 */

const DOUBLE_TAP_MS = 300;
const DRAG_PX = 12;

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
    /** @type {{id: number, x: number, y: number, spot: Spot, ghost?: HTMLElement} | null} */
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
    } else if (!(picked && this.put(picked, spot))) {
      if (spot.card && spot.isTop) this.hands.play(`${spot.card}>F`, spot.seen, true);
      this.pick(spot.card && spot.card !== picked?.card ? spot : null);
    }
  }

  /**
   * Says whether `to` is a place to put a card.
   * @param {Spot} from
   * @param {Spot | null} to
   */
  put(from, to) {
    if (!to || to.place === from.place || !/^[F\d]$/.test(to.place)) return false;
    this.hands.play(`${from.card}>${to.place}`, from.seen);
    this.pick(null);
    return true;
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
    this.press = { id: event.pointerId, x: event.clientX, y: event.clientY, spot };
  }

  /** @param {PointerEvent} event */
  move(event) {
    const { press } = this;
    if (press?.id !== event.pointerId || !press.spot.card) return;
    if (!press.ghost && Math.hypot(event.clientX - press.x, event.clientY - press.y) > DRAG_PX) {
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
    if (!press.ghost) this.tap(press.spot);
    else if (!this.put(press.spot, under)) this.pick(null);
  }

  release() {
    this.press?.ghost?.remove();
    this.press = null;
  }
}
