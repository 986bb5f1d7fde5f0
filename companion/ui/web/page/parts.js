// The parts that a phone and the television both show.

/** @import { Drawing, PageView } from "./messages.js" */
import { element, fill, icon, set, shape } from "./dom.js";
import { button } from "./taps.js";
import { changeLanguage, nextLanguage, words } from "./words.js";

let countdown = 0;

/**
 * @param {HTMLElement} target
 * @param {number} seconds nothing is shown if this is not positive
 */
export function showCountdown(target, seconds) {
  const end = performance.now() + 1000 * seconds;
  const tick = () => {
    const left = end - performance.now();
    target.style.visibility = left > 0 ? "" : "hidden";
    target.textContent = String(Math.max(0, Math.ceil(left / 1000)));
    if (left > 0) countdown = setTimeout(tick, (left % 1000) + 1);
  };
  clearTimeout(countdown);
  target.hidden = seconds <= 0;
  tick();
}

/**
 * @param {HTMLElement} target
 * @param {PageView} view
 */
export function showDice(target, { dice, is_tumbling }) {
  target.hidden = !dice.length && !is_tumbling;
  target.classList.toggle("tumbling", is_tumbling);
  set(target, { "aria-label": `${words.die} ${is_tumbling ? "" : dice.join(", ")}` });
  const faces = is_tumbling ? ["unknown"] : dice;
  fill(target, faces, () => faces.map((face) => icon(`die_${face}`)));
}

/**
 * Returns the lines under the prompt. Where room is short, the news gives way, oldest first.
 * @param {PageView} view
 */
export function linesOf({ warnings, details, news }) {
  return [
    ...warnings.map((line) => element("p", "warning", line)),
    ...details.map((line) => element("p", "", line)),
    ...news.map((line) => element("p", "news spare", line)),
  ];
}

/**
 * @param {HTMLElement} target
 * @param {PageView} view
 */
export function showPlayers(target, { players }) {
  fill(target, players, () =>
    players.map((player, seat) => {
      const tile = element(
        "li",
        player.awaited ? "awaited" : "",
        element("div", "", element("b", "fit", player.name)),
        element("div", "holds", icon(`seat_${seat}`, player.colour), ...player.icons.map((name) => icon(name))),
        element("span", "unseen", player.spoken),
      );
      tile.style.setProperty("--colour", player.colour);
      tile.style.setProperty("--team", player.team ?? "transparent");
      return tile;
    }),
  );
}

/**
 * @param {HTMLElement} target a table, for the figures of a game that is over
 * @param {PageView} view
 */
export function showFeats(target, { result, players }) {
  const feats = result?.feats ?? [];
  target.hidden = !result;
  fill(target, [feats, players], () => [
    element(
      "tr",
      "",
      element("td", ""),
      ...feats.map((feat) => element("th", "", icon(feat.icon), element("small", "fit", feat.label))),
    ),
    ...players.map(({ name, colour }, seat) =>
      element(
        "tr",
        "",
        element("th", "", element("div", "", icon(`seat_${seat}`, colour), element("b", "fit", name))),
        ...feats.map(({ counts }) => element("td", "", String(counts[seat]))),
      ),
    ),
  ]);
}

/**
 * @param {Element} target
 * @param {Drawing} drawing
 * @param {string} picture the address of the ground, or of a replay's frame
 */
export function showMap(target, { size, frame: [x, y, width, height], part, shapes }, picture) {
  fill(target, null, () => [
    shape("svg", { preserveAspectRatio: "none" }, shape("image", { width: 1, height: 1, preserveAspectRatio: "none" })),
    shape("g", {}),
  ]);
  const [frame, drawn] = target.children;
  set(target, { viewBox: `0 0 ${size.join(" ")}` });
  set(frame, { x, y, width, height, viewBox: part.join(" ") });
  if (frame.children[0].getAttribute("href") !== picture) set(frame.children[0], { href: picture });
  fill(drawn, shapes, () => shapes.map(({ tag, attributes, text }) => shape(tag, attributes, text)));
}

/**
 * Plays a video in a loop, without sound, as browsers allow with no tap.
 * @param {HTMLElement} target
 * @param {string | null} address null to hide it
 */
export function showVideo(target, address) {
  const video = /** @type {HTMLVideoElement} */ (target);
  video.hidden = !address;
  if (!address) return video.pause();
  if (video.src !== address) video.src = address;
  video.play().catch(() => (video.controls = true)); // a phone that is saving power wants a tap
}

export function languageButton() {
  const made = button("language", "language", changeLanguage, nextLanguage.toUpperCase());
  return set(made, { "aria-label": words.other_language });
}
