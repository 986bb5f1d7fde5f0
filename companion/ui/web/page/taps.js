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
 * Returns what else a tap may have been meant for: a target's meaning, or "" for an empty place.
 * @param {MouseEvent} tap
 * @param {string} meaning of the target that it reached
 */
function otherAim({ clientX: x, clientY: y }, meaning) {
  for (const { until, targets } of earlier) {
    const there = targets.find(({ box }) => box.left <= x && x < box.right && box.top <= y && y < box.bottom);
    if (there?.meaning !== meaning && until > touchedAt - (there ? AIM_MS : REACTION_MS)) return there?.meaning ?? "";
  }
  return null;
}

/**
 * Makes an element act on a tap that was surely meant for it. It shakes at any other.
 * @template {HTMLElement} T
 * @param {T} target
 * @param {unknown} meaning differs between any two things that a tap could do
 * @param {(tap: MouseEvent) => void} action
 * @param {(aimedAt: any) => void} [whenLate] is given the meaning of the target that this one has just replaced
 */
export function onTap(target, meaning, action, whenLate) {
  const summary = JSON.stringify(meaning);
  target.onclick = (tap) => {
    const isFromAFinger = tap.detail > 0; // a keyboard or a screen reader aims at no place
    const isSoonAfterATap = touchedAt - lastTap.at < AIM_MS;
    const aim = otherAim(tap, summary);
    if (isFromAFinger && (aim !== null || (isSoonAfterATap && lastTap.meaning === summary))) {
      target.animate({ translate: ["-3px", "3px", "0"] }, 150);
      if (aim && !isSoonAfterATap) whenLate?.(JSON.parse(aim));
    } else {
      lastTap = { meaning: summary, at: performance.now() };
      action(tap);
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
