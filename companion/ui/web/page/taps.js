// Buttons that ignore a tap which was aimed at what stood in their place a moment before.

import { element, set } from "./dom.js";

// A longer time catches a slower finger, and makes a quick player tap twice.
const AIM_MS = 650;
// Nobody can see a new button and tap it sooner than this.
const REACTION_MS = 300;

/** @typedef {{meaning: string, box: DOMRect}} Target */

/** The targets that were on show before each of the latest changes of the page.
 * @type {{until: number, targets: Target[]}[]} */
let earlier = [];
let touchedAt = 0;
let lastTap = { meaning: "", at: -Infinity };

addEventListener("pointerdown", () => (touchedAt = performance.now()), true);

/** Call before each change of the page, to note where its targets were. */
export function notePlaces() {
  const now = performance.now();
  const targets = [...document.querySelectorAll("[data-meaning]")].map((target) => ({
    meaning: target.getAttribute("data-meaning") ?? "",
    box: target.getBoundingClientRect(),
  }));
  earlier = [...earlier.filter(({ until }) => until > now - 10 * AIM_MS), { until: now, targets }];
}

/**
 * Whether a tap can only have been meant for the target that it reached.
 * @param {MouseEvent} tap
 * @param {string} meaning
 */
function isMeant({ clientX: x, clientY: y, detail }, meaning) {
  if (!detail) return true; // from a keyboard or a screen reader, which aim at no place
  if (lastTap.meaning === meaning && touchedAt - lastTap.at < AIM_MS) return false;
  return earlier.every(({ until, targets }) => {
    const there = targets.find(({ box }) => box.left <= x && x < box.right && box.top <= y && y < box.bottom);
    return there?.meaning === meaning || until < touchedAt - (there ? AIM_MS : REACTION_MS);
  });
}

/**
 * Makes an element act on a tap that was meant for it. It shakes at any other.
 * @template {HTMLElement} T
 * @param {T} target
 * @param {unknown} meaning differs between any two things that a tap could do
 * @param {(tap: MouseEvent) => void} action
 * @param {() => void} [whenIgnored]
 */
export function onTap(target, meaning, action, whenIgnored) {
  const summary = JSON.stringify(meaning);
  target.onclick = (tap) => {
    if (isMeant(tap, summary)) {
      lastTap = { meaning: summary, at: performance.now() };
      action(tap);
    } else {
      target.animate({ translate: ["-3px", "3px", "0"] }, 150);
      if (touchedAt - lastTap.at >= AIM_MS) whenIgnored?.();
    }
  };
  return set(target, { "data-meaning": summary });
}

/**
 * @param {string} className
 * @param {unknown} meaning
 * @param {(() => void) | null} action null for a button that is greyed out
 * @param {import("./dom.js").Child[]} children
 */
export function button(className, meaning, action, ...children) {
  const made = /** @type {HTMLButtonElement} */ (element("button", className, ...children));
  made.disabled = !action;
  return onTap(made, meaning, () => action?.());
}
