// What one player holds, and may do.

/** @import { Button, CardTile, Command, PageView, Refusal } from "./messages.js" */
import { byId, element, fill, icon } from "./dom.js";

const REFUSAL_MS = 6000;
const REACH = 30; // of a tap on the map, in the map's units
const DOUBLE_TAP_MS = 350;

export class Seat {
  /** @param {(revision: number, command: Command) => void} send */
  constructor(send) {
    this.send = send;
    /** @type {PageView | null} */
    this.view = null;
    /** @type {Record<string, string>} */
    this.words = {};
    this.refusalTimer = 0;
    this.tapped = { at: -Infinity, x: 0, y: 0 };
    this.dialog = /** @type {HTMLDialogElement} */ (byId("choice"));
    byId("cover").onclick = () => this.cover(true, "uncover");
    byId("uncover").onclick = () => this.cover(false, "cover");
    byId("cards").onclick = () => this.view?.cards.length && this.cover(true, "uncover");
    byId("close").onclick = () => this.dialog.close();
    byId("map").onclick = (event) => this.tapMap(event);
  }

  /**
   * @param {PageView} view
   * @param {Record<string, string>} words
   */
  show(view, words) {
    const { cards, secrets, ends, buttons, players } = view;
    const offers = (/** @type {PageView} */ one) => JSON.stringify([one.cards, one.ends]);
    if (this.view && offers(this.view) !== offers(view)) this.dialog.close();
    this.view = view;
    this.words = words;
    byId("hand").hidden = view.seat === null || view.is_over;
    byId("map").classList.toggle("tappable", ends.length > 0);
    byId("cards").classList.toggle("few", cards.length <= 2 && !ends.length);
    fill("cards", cards, () =>
      cards.length ? cards.map((card) => this.cardTile(card)) : [element("li", "none", words.no_cards)],
    );
    fill("secrets", secrets, () => secrets.map(({ face, text }) => element("span", "", icon(face), text)));
    fill("ends", ends, () =>
      ends.map(({ marker, label, ways }) => {
        const choose = () => this.choose(words.which_path, ways);
        return this.key("Move", choose, element("b", "", marker), " ", label);
      }),
    );
    fill("buttons", [buttons, players.map(({ colour }) => colour)], () => buttons.map((one) => this.button(one)));
  }

  /** @param {string} text */
  advise(text) {
    byId("question").textContent = text;
    byId("answers").replaceChildren();
    this.dialog.showModal();
  }

  /** @param {Refusal} refusal */
  refuse({ text, buttons }) {
    byId("refusal").replaceChildren(element("span", "", text), ...buttons.map((one) => this.button(one)));
    clearTimeout(this.refusalTimer);
    this.refusalTimer = setTimeout(() => byId("refusal").replaceChildren(), REFUSAL_MS);
  }

  /**
   * @param {boolean} covered
   * @param {string} focus
   */
  cover(covered, focus) {
    byId("cards").hidden = byId("hand-top").hidden = covered;
    byId("uncover").hidden = !covered;
    byId(focus).focus({ preventScroll: true });
  }

  /** @param {CardTile} card */
  cardTile({ face, name, effect, refusal, plays }) {
    const tile = element("li", refusal ? "" : "playable", element("h2", "", icon(face), name));
    tile.dataset.face = face;
    if (!(refusal && plays.length)) tile.append(element("p", "", effect));
    if (refusal) tile.append(element("p", "why", refusal));
    if (plays.length) {
      const label = refusal ? plays[0].label : this.words.play;
      const play = this.key(plays[0].command.type, () => this.choose(this.words.on_whom, plays), label);
      play.ariaLabel = `${label}: ${name}`;
      tile.append(play);
    }
    return tile;
  }

  /** @param {Button} button */
  button({ label, command, icon: name, selected }) {
    const colour = name?.startsWith("seat_") ? this.view?.players[Number(name.slice(5))].colour : undefined;
    const made = this.key(command.type, () => this.act(command), ...(name ? [icon(name, colour)] : []), label);
    if (selected !== null) made.ariaPressed = String(selected);
    return made;
  }

  /**
   * The second half of a double tap would land on whatever the first had brought.
   * @param {string} kind
   * @param {() => void} action
   * @param {(Node | string)[]} children
   */
  key(kind, action, ...children) {
    const made = element("button", kind, ...children);
    made.onclick = (event) => {
      event.stopPropagation();
      const { at, x, y } = this.tapped;
      this.tapped = { at: event.timeStamp, x: event.clientX, y: event.clientY };
      const isNear = event.detail > 0 && Math.hypot(event.clientX - x, event.clientY - y) < 20;
      if (!isNear || event.timeStamp - at > DOUBLE_TAP_MS) action();
    };
    return made;
  }

  /**
   * @param {string} question
   * @param {Button[]} answers
   */
  choose(question, answers) {
    if (answers.length === 1) return this.act(answers[0].command);
    byId("question").textContent = question;
    byId("answers").replaceChildren(...answers.map((answer) => this.button(answer)));
    this.dialog.showModal();
  }

  /** @param {Command} command */
  act(command) {
    this.dialog.close();
    byId("refusal").replaceChildren();
    if (this.view) this.send(this.view.revision, command);
  }

  /** @param {MouseEvent} event */
  tapMap(event) {
    const map = /** @type {SVGSVGElement} */ (event.currentTarget);
    const { x, y } = new DOMPoint(event.clientX, event.clientY).matrixTransform(map.getScreenCTM()?.inverse());
    const gap = (/** @type {{at: number[]}} */ { at }) => Math.hypot(at[0] - x, at[1] - y);
    const [nearest] = (this.view?.ends ?? []).filter((end) => gap(end) < REACH).sort((a, b) => gap(a) - gap(b));
    if (nearest) this.choose(this.words.which_path, nearest.ways);
  }
}
