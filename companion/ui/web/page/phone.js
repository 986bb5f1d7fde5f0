// A player's page. The hand, the keys and the tools never move; only the stage between them changes.

/** @import { PageButton, CardTile, OwnPart, PageView } from "./messages.js" */
/** @import { Media } from "./main.js" */
/** @import { Sheet } from "./stage.js" */
import { byId, element, fill, fitText, icon, set } from "./dom.js";
import { Hand } from "./hand.js";
import { showCountdown, showDice, showVideo } from "./parts.js";
import { showStage } from "./stage.js";
import { button, notePlaces } from "./taps.js";
import { words } from "./words.js";

const REFUSAL_MS = 5000;
const KEYS = /** @type {const} */ (["wait", "go_on", "ok", "roll"]);

export class Phone {
  /**
   * @param {(request: object) => void} send
   * @param {Media} media
   */
  constructor(send, media) {
    this.send = send;
    this.media = media;
    /** @type {PageView | null} */
    this.view = null;
    /** @type {Sheet | null} */
    this.sheet = null;
    this.refusal = "";
    this.refusalTimer = 0;
    this.hand = new Hand((card) => this.tapCard(card), () => this.refuse(words.too_late));
  }

  /**
   * @param {PageView} view
   * @param {number} secondsLeft of the countdown
   */
  show(view, secondsLeft) {
    const asked = (/** @type {PageView | null} */ one) =>
      one && one.addressee === one.own?.seat ? JSON.stringify([one.prompt, one.own.ends, one.own.choices]) : "";
    if (asked(view) && asked(view) !== asked(this.view)) {
      this.sheet = null;
      if (navigator.userActivation?.hasBeenActive) navigator.vibrate?.(80);
    }
    this.view = view;
    showCountdown(byId("countdown"), secondsLeft);
    this.draw();
  }

  /** Takes the cards off the page, when it no longer holds a seat. */
  forget() {
    this.view = this.sheet = null;
    for (const id of ["hand", "lines", "choices"]) fill(byId(id), null, () => []);
  }

  /** @param {Sheet | null} sheet */
  open(sheet) {
    if (this.view?.own?.replayed) this.replay(false);
    this.sheet = sheet;
    this.draw();
  }

  /** @param {boolean} wanted whether the map is to show the latest fireball again */
  replay(wanted) {
    this.send({ type: "AskReplay", wanted });
  }

  /** @param {string} text why a tap did nothing */
  refuse(text) {
    this.refusal = text;
    clearTimeout(this.refusalTimer);
    if (text) this.refusalTimer = setTimeout(() => this.refuse(""), REFUSAL_MS);
    this.draw();
  }

  /** @param {PageButton} chosen */
  act({ command }) {
    this.send({ type: "Do", revision: this.view?.revision, command });
    this.sheet = null;
    this.refuse("");
  }

  /** @param {CardTile} card */
  tapCard({ plays, face }) {
    if (plays.length === 1) this.act(plays[0]);
    else this.open({ kind: "card", face });
  }

  /** @param {boolean} covered */
  cover(covered) {
    this.hand.cover(covered);
    this.open(null);
  }

  /** @param {PageButton} offered */
  button(offered) {
    const { label, command, selected } = offered;
    const picture = offered.icon && icon(offered.icon, offered.colour);
    // A switch is the same button whether it is on or off.
    const meaning = selected === null ? offered : [label, offered.moment];
    const made = button(command.type, meaning, () => this.act(offered), picture, element("span", "fit", label));
    return selected === null ? made : set(made, { "aria-pressed": String(selected) });
  }

  draw() {
    const { view } = this;
    if (!view?.own) return;
    notePlaces();
    this.drawHeading(view, view.own);
    showStage(this, view, view.own);
    this.drawTools(view, view.own);
    byId("hand").hidden = view.result !== null;
    this.hand.show(view.own.cards, () => this.cover(false));
    byId("ending").hidden = !view.result;
    showVideo(byId("video"), this.media.video);
    if (view.result) this.drawLastKeys();
    else this.drawKeys(view.own);
    fitText();
  }

  /**
   * @param {PageView} view
   * @param {OwnPart} own
   */
  drawHeading(view, { seat }) {
    const { name, colour, light, icons } = view.players[seat];
    const treasures = icons.filter((one) => one === "jewel" || one === "token");
    byId("phone").style.setProperty("--light", light);
    fill(byId("owner"), [seat, name, colour, treasures], () => [
      icon(`seat_${seat}`, colour),
      element("b", "fit", name),
      ...treasures.map((one) => icon(one)),
    ]);
    byId("banner").classList.toggle("addressed", view.addressee === seat);
    fill(byId("prompt"), view.prompt, () => [view.prompt]);
    showDice(byId("dice"), view);
  }

  /**
   * @param {PageView} view
   * @param {OwnPart} own
   */
  drawTools(view, own) {
    const canCover = !(this.hand.isCovered || view.result);
    const armable = own.cards.filter(({ arms }) => arms.length && !this.hand.isCovered);
    const face = new Set(armable.map((card) => card.face)).size === 1 ? armable[0].face : null;
    /** @type {[name: string, icon: string, label: string, isOffered: boolean, action: () => void][]} */
    const tools = [
      ["map", "bridge", words.map_tool, true, () => this.open({ kind: "map" })],
      ["advice", "expert", words.advice_tool, own.can_ask, () => this.send({ type: "AskAdvice" })],
      ["token", "token", words.token_tool, own.keys.trade !== null, () => this.open({ kind: "token" })],
      ["arm", "shield", words.arm_tool, armable.length > 0, () => this.open({ kind: "arm", face })],
      ["cover", "card", words.cover, canCover, () => this.cover(true)],
    ];
    fill(byId("tools"), [tools, face], () =>
      tools.map(([name, picture, label, isOffered, action]) =>
        button(name, name, isOffered ? action : null, icon(picture), element("span", "fit", label)),
      ),
    );
  }

  /** @param {OwnPart} own */
  drawKeys({ keys }) {
    fill(byId("keys"), "playing", () => KEYS.map(() => element("div", "place")));
    KEYS.forEach((name, place) => {
      const key = keys[name];
      // A key that always does the same may be tapped as soon as it lights up.
      const meaning = key?.moment ? key : name;
      fill(byId("keys").children[place], key, () => [
        button(name, meaning, key && (() => this.act(key)), element("span", "fit", key?.label ?? words[name])),
      ]);
    });
  }

  drawLastKeys() {
    const { video } = this.media;
    const save = () => set(element("a", ""), { href: video ?? "", download: "vulkar.mp4" }).click();
    fill(byId("keys"), [video], () => [
      button("save", "save", video ? save : null, words.video),
      button("rematch gold", "rematch", () => this.send({ type: "AskRematch" }), words.rematch),
    ]);
  }
}
