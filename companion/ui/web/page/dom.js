// Making elements. Text only ever goes in as text.

const SVG = "http://www.w3.org/2000/svg";
const SMALLEST_SHARE = 0.6; // of its usual size, to which text may shrink
const SMALLEST_PX = 10;

/** @type {WeakMap<Element, string>} */
const shown = new WeakMap();

/** @typedef {Node | string | false | null | undefined} Child */

/** @param {string} id */
export function byId(id) {
  return /** @type {HTMLElement} */ (document.getElementById(id));
}

/** @param {Child[]} children */
function present(children) {
  return /** @type {(Node | string)[]} */ (children.filter(Boolean));
}

/**
 * @param {string} tag
 * @param {string} className
 * @param {Child[]} children
 */
export function element(tag, className, ...children) {
  const made = document.createElement(tag);
  made.className = className;
  made.append(...present(children));
  return made;
}

/**
 * @template {Element} T
 * @param {T} target
 * @param {Record<string, string | number>} attributes
 */
export function set(target, attributes) {
  for (const [name, value] of Object.entries(attributes)) target.setAttribute(name, String(value));
  return target;
}

/**
 * @param {string} tag
 * @param {Record<string, string | number>} attributes
 * @param {Child[]} children
 */
export function shape(tag, attributes, ...children) {
  const made = set(document.createElementNS(SVG, tag), attributes);
  made.append(...present(children));
  return made;
}

/**
 * @param {string} name
 * @param {string | null} [colour]
 */
export function icon(name, colour) {
  const attributes = { class: "icon", "aria-hidden": "true", color: colour ?? "currentColor" };
  return shape("svg", attributes, shape("use", { href: `#icon-${name}` }));
}

/**
 * Fills an element, unless its content is unchanged: that would lose a finger's tap and a screen reader's place.
 * @param {Element} target
 * @param {unknown} content all that the children depend on
 * @param {() => Child[]} children
 */
export function fill(target, content, children) {
  const summary = JSON.stringify([content]);
  if (shown.get(target) === summary) return false;
  shown.set(target, summary);
  target.replaceChildren(...present(children()));
  return true;
}

/** @param {Element} box */
export function overflows(box) {
  return box.scrollHeight > box.clientHeight + 1 || box.scrollWidth > box.clientWidth;
}

/**
 * Makes the text of each element of class "fit" fit. It shrinks a little, then lines of class "spare" give way,
 * then it shrinks further, and at last a word may be split.
 */
export function fitText() {
  for (const box of /** @type {NodeListOf<HTMLElement>} */ (document.querySelectorAll(".fit"))) {
    const spare = /** @type {HTMLElement[]} */ ([...box.querySelectorAll(".spare")]);
    for (const line of spare) line.hidden = false;
    box.style.fontSize = "";
    box.classList.remove("squeezed");
    if (!overflows(box)) continue;
    let size = parseFloat(getComputedStyle(box).fontSize);
    const smallest = Math.max(SMALLEST_PX, size * SMALLEST_SHARE);
    const shrinkTo = (/** @type {number} */ least) => {
      while (size > least && overflows(box)) box.style.fontSize = `${(size = Math.max(least, size * 0.93))}px`;
    };
    shrinkTo(Math.max(smallest, size * 0.8));
    for (const line of spare) line.hidden = overflows(box);
    shrinkTo(smallest);
    box.classList.toggle("squeezed", overflows(box));
  }
}
