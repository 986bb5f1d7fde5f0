// The hand. Each card keeps its place for as long as it is held, so none slides under a finger.

/** @import { CardTile } from "./messages.js" */
import { byId, element, fill, icon, set } from "./dom.js";
import { button, onTap } from "./taps.js";
import { words } from "./words.js";

const PLACES = 4;
const COVERED = "vulkar-covered";

export class Hand {
  /**
   * @param {(card: CardTile) => void} whenTapped
   * @param {() => void} whenTooLate a card was tapped just after its moment had passed
   */
  constructor(whenTapped, whenTooLate) {
    this.whenTooLate = whenTooLate;
    this.whenTapped = whenTapped;
    /** @type {(CardTile | undefined)[]} */
    this.places = [];
    this.isCovered = storage()?.getItem(COVERED) === "true";
  }

  /** @param {boolean} covered it lasts through a reload */
  cover(covered) {
    this.isCovered = covered;
    storage()?.setItem(COVERED, String(covered));
  }

  /**
   * @param {CardTile[]} cards
   * @param {() => void} uncover
   */
  show(cards, uncover) {
    this.arrange(cards);
    const hand = byId("hand");
    if (this.isCovered) return fill(hand, "covered", () => [button("uncover", "uncover", uncover, words.uncover)]);
    if (!cards.length) return fill(hand, "empty", () => [element("p", "none", words.no_cards)]);
    fill(hand, this.places.length, () => this.places.map(() => element("div", "place")));
    this.places.forEach((card, place) => fill(hand.children[place], card, () => [card && this.tile(card, place)]));
  }

  /** @param {CardTile[]} cards */
  arrange(cards) {
    const unplaced = [...cards];
    const take = (/** @type {number} */ index) => (index < 0 ? undefined : unplaced.splice(index, 1)[0]);
    this.places = Array.from({ length: Math.max(PLACES, cards.length) }, (_, place) => this.places[place])
      .map((old) => take(unplaced.findIndex(({ face }) => face === old?.face)))
      .map((kept) => kept ?? take(0));
  }

  /**
   * @param {CardTile} card
   * @param {number} place
   */
  tile(card, place) {
    const { face, name, effect, refusal, plays } = card;
    const armed = card.arms.find(({ selected }) => selected);
    const made = element(
      "button",
      ["card", !refusal && "playable", card.is_urged && "urged"].filter(Boolean).join(" "),
      element("span", "title", icon(face), element("b", "fit", name)),
      armed ? element("span", "effect armed fit", icon("shield"), armed.label) : element("span", "effect fit", effect),
      refusal && element("span", "unseen", refusal),
    );
    const whenLate = (/** @type {Partial<CardTile>} */ old) => old.face === face && old.plays?.length && this.whenTooLate();
    onTap(made, { place, face, plays }, () => this.whenTapped(card), whenLate);
    return set(made, { "data-face": face });
  }
}

/** Safari refuses all storage when it is told to block cookies. */
function storage() {
  try {
    return localStorage;
  } catch {
    return null;
  }
}
