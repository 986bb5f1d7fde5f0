// The spectators' page, for a television or a tablet. It shows the table's view, and has no cards.

/** @import { PageView } from "./messages.js" */
/** @import { Media } from "./main.js" */
import { byId, fill, icon } from "./dom.js";
import { languageButton, linesOf, showCountdown, showDice, showFeats, showMap, showPlayers, showVideo } from "./parts.js";
import { fitAroundTheStory, showStory } from "./story.js";

/**
 * @param {PageView} view
 * @param {Media} media
 * @param {number} secondsLeft of the countdown
 */
export function showTelevision(view, media, secondsLeft) {
  showBanner(view);
  showCountdown(byId("tv-countdown"), secondsLeft);
  showMap(byId("tv-map"), view.map, media.picture);
  byId("tv-map").toggleAttribute("hidden", media.video !== null);
  showVideo(byId("tv-video"), media.video);
  fill(byId("tv-lines"), [view.warnings, view.details, view.news], () => linesOf(view));
  showStory(view.story);
  showFeats(byId("tv-feats"), view);
  byId("tv-foot").hidden = view.result !== null;
  showPlayers(byId("tv-players"), view);
  fill(byId("tv-language"), null, () => [languageButton()]);
  fitAroundTheStory();
}

/** @param {PageView} view */
function showBanner(view) {
  const player = view.addressee === null ? null : view.players[view.addressee];
  byId("tv-banner").classList.toggle("addressed", player !== null);
  byId("tv-banner").style.setProperty("--light", player?.light ?? "");
  fill(byId("tv-addressee"), [view.addressee, player?.colour], () => [
    player && icon(`seat_${view.addressee}`, player.colour),
  ]);
  fill(byId("tv-prompt"), view.prompt, () => [view.prompt]);
  showDice(byId("tv-dice"), view);
}
