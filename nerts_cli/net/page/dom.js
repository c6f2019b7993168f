// Helpers that build elements. What the host or a guest wrote goes in as text, never as markup.

/** @param {string} id */
export function byId(id) {
  return /** @type {HTMLElement} */ (document.getElementById(id));
}

/**
 * @param {string} tag
 * @param {string} classes
 * @param {...(Node | string)} children
 */
export function make(tag, classes, ...children) {
  const element = document.createElement(tag);
  element.className = classes;
  element.append(...children);
  return element;
}

/** @type {WeakMap<HTMLElement, string>} */
const drawn = new WeakMap();

/**
 * Fills an element, but only if `facts` have changed, so that a finger or a screen reader keeps
 * its place.
 * @param {HTMLElement} element
 * @param {unknown} facts
 * @param {() => (Node | string)[]} children
 */
export function fill(element, facts, children) {
  const key = JSON.stringify(facts);
  if (drawn.get(element) !== key) {
    drawn.set(element, key);
    const hadFocus = element.contains(document.activeElement);
    element.replaceChildren(...children());
    if (hadFocus) [...element.querySelectorAll("button")].pop()?.focus();
  }
}

/**
 * @param {string} id
 * @param {string} words
 */
export function write(id, words) {
  fill(byId(id), words, () => [words]);
}
