// The story on the television: faces and bubbles, the chase, and the scene of a great moment.

/** @import { Bubble, Chase, StagedScene, StoryPart } from "./messages.js" */
import { byId, element, fill, fitText, icon, overflows, set, shape } from "./dom.js";

let curtain = 0;

/** @param {StoryPart | null} story */
export function showStory(story) {
  const bubbles = story?.bubbles ?? [];
  fill(byId("tv-bubbles"), bubbles, () => bubbles.map(bubbleOf));
  showChase(story?.chase ?? null);
  showScene(story?.scene ?? null);
}

/** Fits the page's text. The story gives way, part by part, to what the referee is asking for. */
export function fitAroundTheStory() {
  const parts = ["tv-chase", "tv-bubbles", "tv-scene"].map(byId);
  for (const part of parts) part.classList.remove("crowded-out");
  fitText();
  for (const part of parts) {
    if (!overflows(byId("tv-lines"))) return;
    part.classList.add("crowded-out");
    fitText();
  }
}

/** @param {Bubble} bubble */
function bubbleOf({ face, colour, text, card }) {
  const words = element("p", "", card && icon(card), element("b", "fit", text));
  words.style.background = colour;
  return element("div", "bubble", icon(face, colour), words);
}

/** @param {Chase | null} chase */
function showChase(chase) {
  const strip = byId("tv-race");
  strip.toggleAttribute("hidden", !chase);
  byId("television").dataset.danger = String(chase?.danger ?? 0);
  byId("television").style.setProperty("--danger", chase?.colour ?? "");
  fill(byId("tv-chase"), [chase?.face, chase?.headline, chase?.chances], () => [
    chase?.headline && element("h2", "", icon(chase.face ?? "jewel"), chase.headline),
    ...(chase?.chances ?? []).map((line) => element("p", "spare", line)),
  ]);
  if (!chase) return;
  const { size, shapes } = chase.strip;
  set(strip, { viewBox: `0 0 ${size.join(" ")}` });
  fill(strip, shapes, () => [shape("g", {}, ...shapes.map(({ tag, attributes, text }) => shape(tag, attributes, text)))]);
}

/** @param {StagedScene | null} scene */
function showScene(scene) {
  const target = byId("tv-scene");
  if (!fill(target, scene, () => (scene ? [stageOf(scene), element("b", "fit", scene.sentence)] : []))) return;
  clearTimeout(curtain);
  target.hidden = !scene;
  if (!scene) return;
  target.style.background = scene.backdrop;
  curtain = setTimeout(() => {
    target.hidden = true;
    fitAroundTheStory();
  }, 1000 * scene.seconds);
}

/** @param {StagedScene} scene */
function stageOf({ size, sprites, action_seconds }) {
  const duration = matchMedia("(prefers-reduced-motion: reduce)").matches ? 0 : 1000 * action_seconds;
  const icons = sprites.map(({ icon: name, colour, side, start, end, degrees }) => {
    const box = { x: -side / 2, y: -side / 2, width: side, height: side };
    const sprite = shape("g", {}, shape("use", { ...box, href: `#icon-${name}`, color: colour }));
    const transform = [
      `translate(${start[0]}px, ${start[1]}px) rotate(0deg)`,
      `translate(${end[0]}px, ${end[1]}px) rotate(${degrees}deg)`,
    ];
    sprite.animate({ transform }, { duration, easing: "ease-out", fill: "forwards" });
    return sprite;
  });
  return shape("svg", { viewBox: `0 0 ${size.join(" ")}`, "aria-hidden": "true" }, ...icons);
}
