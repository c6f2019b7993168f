// Animates cards from place to place. A card is known by its `data-key`, wherever it is drawn next.

const TRAVEL_MS = 180;
const lessMotion = matchMedia("(prefers-reduced-motion: reduce)");

/**
 * Calls `draw`, and slides each card from where it was to where it is now.
 * A card that was not on show before comes from the element that its `data-from` names, if any.
 * @param {HTMLElement} table
 * @param {() => void} draw
 */
export function withTravel(table, draw) {
  const cards = () => /** @type {HTMLElement[]} */ ([...table.querySelectorAll("[data-key]")]);
  const before = new Map(cards().map((card) => [card.dataset.key, card.getBoundingClientRect()]));
  draw();
  if (lessMotion.matches) return;
  for (const card of cards()) {
    const was = before.get(card.dataset.key);
    const from = was?.width
      ? was
      : document.getElementById(card.dataset.from ?? "")?.getBoundingClientRect();
    if (from) travel(card, from);
  }
}

/**
 * @param {HTMLElement} card
 * @param {DOMRect} from
 */
function travel(card, from) {
  const to = card.getBoundingClientRect();
  const dx = (from.left + from.right - to.left - to.right) / 2;
  const dy = (from.top + from.bottom - to.top - to.bottom) / 2;
  if (!to.width || Math.hypot(dx, dy) < 12) return;
  const scale = Math.min(from.width / to.width, from.height / to.height);
  const start = `translate(${dx}px, ${dy}px) scale(${scale})`;
  // Meanwhile a tap goes through it, to the pile that is underneath.
  card.classList.add("travelling");
  const flight = card.animate(
    { transform: [start, "none"] },
    { duration: TRAVEL_MS, easing: "ease-out" },
  );
  flight.addEventListener("finish", () => card.classList.remove("travelling"));
}
