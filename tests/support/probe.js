// What the tests put into a page: a clock of their own, a record of what it sends, and a check of its layout.

let now = performance.now();
performance.now = () => now;

const errors = [];
addEventListener("error", (event) => errors.push(`error: ${event.message}`));
addEventListener("securitypolicyviolation", (event) => errors.push(`blocked: ${event.blockedURI}`));

const sent = [];
const send = WebSocket.prototype.send;
WebSocket.prototype.send = function (message) {
  if (!message.includes('"Hello"')) sent.push(JSON.parse(message));
  send.call(this, message);
};

const isDrawn = (one) => one.getClientRects().length > 0 && !one.closest(".unseen");
function drawn(selector) {
  for (const animation of document.getAnimations()) animation.cancel(); // a button that shakes has no one place
  return [...document.querySelectorAll(selector)].filter(isDrawn);
}
const holds = (outer, inner, slack) =>
  inner.left >= outer.left - 1 && inner.right <= outer.right + 1 &&
  inner.top >= outer.top - slack && inner.bottom <= outer.bottom + slack;
const screenBox = () => new DOMRect(0, 0, innerWidth, innerHeight);

function isInSight(one) {
  const box = one.getBoundingClientRect();
  const points = [[0.1, 0.15], [0.9, 0.15], [0.5, 0.5], [0.1, 0.85], [0.9, 0.85]];
  const reached = ([x, y]) => one.contains(document.elementFromPoint(box.x + x * box.width, box.y + y * box.height));
  return holds(screenBox(), box, 1) && points.every(reached);
}

// Each line of text must lie inside every box round it. A font's own box may stand a little proud of its line.
function* clippedTexts() {
  const texts = document.createTreeWalker(document.body, NodeFilter.SHOW_TEXT);
  while (texts.nextNode()) {
    const text = texts.currentNode;
    const parent = text.parentElement;
    if (!text.data.trim() || !isDrawn(parent) || parent.closest("svg")) continue;
    const range = document.createRange();
    range.selectNodeContents(text);
    const size = parseFloat(getComputedStyle(parent).fontSize);
    const boxes = [screenBox()];
    for (let box = parent; box !== document.body; box = box.parentElement) boxes.push(box.getBoundingClientRect());
    if (!boxes.every((box) => holds(box, range.getBoundingClientRect(), 0.15 * size + 1))) yield `clipped: ${text.data}`;
    if (size < 10) yield `tiny: ${text.data}`;
  }
}

window.probe = {
  sent,
  wait: (seconds) => void (now += 1000 * seconds),
  // Waits a moment for the view with this revision, prompt and die, and says whether it has come.
  reaches: async (revision, prompt, isTumbling) => {
    const isThere = () =>
      document.body.dataset.revision === String(revision) &&
      drawn("h1")[0]?.textContent === prompt &&
      drawn(".tumbling").length > 0 === isTumbling;
    for (let tries = 0; tries < 30 && !isThere(); tries++) await new Promise((wake) => setTimeout(wake, 10));
    return isThere();
  },
  targets: (selector) =>
    drawn(selector).filter((one) => !one.disabled).map((one) => {
      const { x, y, width, height } = one.getBoundingClientRect();
      return { x: x + width / 2, y: y + height / 2, text: one.innerText?.split("\n")[0] ?? "", kind: one.className, face: one.dataset.face ?? null };
    }),
  flaws: () => [
    ...errors,
    ...clippedTexts(),
    ...drawn("button .squeezed").map((one) => `split: ${one.textContent}`),
    ...drawn("button, a").flatMap((one) => {
      const { width, height } = one.getBoundingClientRect();
      if (Math.min(width, height) < 43.9) return [`small: ${one.innerText}`];
      return isInSight(one) ? [] : [`out of sight: ${one.innerText}`];
    }),
    ...(document.documentElement.scrollHeight > innerHeight ? ["the page scrolls"] : []),
  ],
};
