// Making elements. Text only ever goes in as text.

const SVG = "http://www.w3.org/2000/svg";

/** @type {WeakMap<Element, string>} */
const shown = new WeakMap();

/** @param {string} id */
export function byId(id) {
  return /** @type {HTMLElement} */ (document.getElementById(id));
}

/**
 * @param {string} tag
 * @param {string} className
 * @param {(Node | string)[]} children
 */
export function element(tag, className, ...children) {
  const made = document.createElement(tag);
  made.className = className;
  made.append(...children);
  return made;
}

/**
 * @param {Element} target
 * @param {Record<string, string | number>} attributes
 */
export function set(target, attributes) {
  for (const [name, value] of Object.entries(attributes)) target.setAttribute(name, String(value));
  return target;
}

/**
 * @param {string} tag
 * @param {Record<string, string | number>} attributes
 * @param {(Node | string)[]} children
 */
export function shape(tag, attributes, ...children) {
  const made = set(document.createElementNS(SVG, tag), attributes);
  made.append(...children);
  return made;
}

/** @param {string} name */
export function icon(name, color = "currentColor") {
  return shape("svg", { class: "icon", "aria-hidden": "true", color }, shape("use", { href: `icons.svg#${name}` }));
}

/**
 * Fills an element only if its content has changed, which would lose a finger's tap and a screen reader's place.
 * @param {string} id
 * @param {unknown} content
 * @param {() => (Node | string)[]} children
 */
export function fill(id, content, children) {
  const target = byId(id);
  const summary = JSON.stringify([document.documentElement.lang, content]);
  if (shown.get(target) === summary) return false;
  shown.set(target, summary);
  target.replaceChildren(...children());
  return true;
}
