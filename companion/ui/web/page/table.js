// What the whole table knows: the prompt, the players, the map and the news.

/** @import { Drawing, PageView, PlayerTile } from "./messages.js" */
import { byId, element, fill, icon, set, shape } from "./dom.js";

const PHONE_LINES = 2;
let countdown = 0;

/**
 * @param {PageView} view
 * @param {number} now on the clock of the view's deadline
 * @param {Record<string, string>} words
 */
export function showTable(view, now, words) {
  showBanner(view, words);
  showCountdown(view.deadline === null ? 0 : view.deadline - now);
  fill("players", [view.players, view.seat], () =>
    view.players.map((player, seat) => playerTile(player, seat, seat === view.seat ? words.you : "")),
  );
  showMap(view.map);
  const room = view.seat === null || view.is_over ? Infinity : PHONE_LINES - view.warnings.length - view.details.length;
  const news = view.news.slice(Math.max(0, view.news.length - Math.max(1, room)));
  fill("lines", [view.warnings, view.details, news], () => [
    ...view.warnings.map((line) => element("p", "warning", line)),
    ...view.details.map((line) => element("p", "", line)),
    ...news.map((line) => element("p", "news", line)),
  ]);
}

/**
 * @param {PageView} view
 * @param {Record<string, string>} words
 */
function showBanner(view, words) {
  const player = view.addressee === null ? null : view.players[view.addressee];
  byId("banner").classList.toggle("addressed", player !== null);
  byId("banner").style.setProperty("--light", player?.light ?? "");
  fill("addressee", [view.addressee, player?.colour], () =>
    player ? [icon(`seat_${view.addressee}`, player.colour)] : [],
  );
  const isNew = fill("prompt", view.prompt, () => [view.prompt]);
  if (isNew && player && view.addressee === view.seat && navigator.userActivation?.hasBeenActive) {
    navigator.vibrate?.(80);
  }
  byId("die").hidden = !view.dice.length;
  byId("die").ariaLabel = `${words.die} ${view.dice.join(", ")}`;
  fill("die", view.dice, () => view.dice.map((pips) => icon(`die_${pips}`)));
}

/** @param {number} seconds */
function showCountdown(seconds) {
  const end = performance.now() + 1000 * seconds;
  const tick = () => {
    const left = end - performance.now();
    byId("countdown").hidden = left <= 0;
    byId("countdown").textContent = String(Math.ceil(left / 1000));
    if (left > 0) countdown = setTimeout(tick, (left % 1000) + 1);
  };
  clearTimeout(countdown);
  tick();
}

/**
 * @param {PlayerTile} player
 * @param {number} seat
 * @param {string} you
 */
function playerTile(player, seat, you) {
  const tile = element(
    "li",
    `${player.awaited ? "awaited" : ""} ${you ? "own" : ""}`,
    element("div", "", icon(`seat_${seat}`, player.colour), element("b", "", player.name)),
    element("div", "", ...player.icons.map((name) => icon(name))),
    element("span", "unseen", [you, player.spoken].filter(Boolean).join(", ")),
  );
  tile.style.setProperty("--colour", player.colour);
  return tile;
}

/** @param {Drawing} drawing */
function showMap({ size, frame: [x, y, width, height], part, shapes }) {
  set(byId("map"), { viewBox: `0 0 ${size.join(" ")}` });
  set(byId("frame"), { x, y, width, height, viewBox: part.join(" ") });
  fill("shapes", shapes, () => shapes.map(({ tag, attributes, text }) => shape(tag, attributes, text)));
}
