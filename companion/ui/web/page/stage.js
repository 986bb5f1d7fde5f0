// The middle of a phone's page: the one thing that is asked of this player, or a sheet that they have opened.

/** @import { PageButton, CardTile, EndButton, OwnPart, PageView } from "./messages.js" */
/** @import { Phone } from "./phone.js" */
import { byId, element, fill, icon, set } from "./dom.js";
import { languageButton, linesOf, showFeats, showMap, showPlayers } from "./parts.js";
import { button, onTap } from "./taps.js";
import { words } from "./words.js";

const REACH = 30; // of a tap on the map, in the map's units
const MOST_WORDED_ENDS = 4; // any more show only their letter and what they bring

/**
 * @typedef {{kind: "card", face: string} | {kind: "end", marker: string} | {kind: "advice", text: string}
 *   | {kind: "map"} | {kind: "token"} | {kind: "arm", face: string | null}} Sheet
 * @typedef {object} Content
 * @property {HTMLElement[]} lines
 * @property {HTMLElement[]} buttons
 * @property {number} [across] how many buttons go in a row
 * @property {boolean} [map]
 * @property {boolean} [players]
 */

/**
 * @param {Phone} phone
 * @param {PageView} view
 * @param {OwnPart} own
 */
export function showStage(phone, view, own) {
  const sheet = phone.sheet && sheetContent(phone, phone.sheet, own);
  if (!sheet) phone.sheet = null;
  const content = sheet ?? (own.replayed ? replay(phone, own.replayed) : question(phone, view, own));
  const { lines, buttons, across = 2, map = false, players = false } = content;
  if (phone.refusal) lines.unshift(set(element("p", "refusal", phone.refusal), { role: "alert" }));
  const html = (/** @type {HTMLElement[]} */ elements) => elements.map((one) => one.outerHTML);
  fill(byId("lines"), html(lines), () => lines);
  fill(byId("choices"), html(buttons), () => buttons);
  byId("choices").style.setProperty("--across", String(across));
  byId("stage").classList.toggle("with-map", map);
  byId("map").toggleAttribute("hidden", !map);
  if (map) showTappableMap(phone, view, sheet || own.replayed ? [] : own.ends);
  byId("players").hidden = !players;
  showPlayers(byId("players"), view);
  showFeats(byId("feats"), sheet || own.replayed ? { ...view, result: null } : view);
}

/**
 * @param {Phone} phone
 * @param {PageView} view
 * @param {OwnPart} own
 * @returns {Content}
 */
function question(phone, view, own) {
  const { ends, choices, needs_map: map } = own;
  const secrets = phone.hand.isCovered ? [] : own.secrets;
  const pictures = map || choices.length ? [] : own.pictures.map(([name, colour]) => icon(name, colour));
  const lines = [
    ...(pictures.length ? [element("p", "pictures", ...pictures)] : []),
    ...secrets.map(({ face, text }) => element("p", map ? "secret spare" : "secret", icon(face), text)),
    ...linesOf(map || pictures.length ? { ...view, news: [] } : view),
  ];
  if (ends.length) {
    const isWorded = ends.length <= MOST_WORDED_ENDS;
    const across = isWorded ? 2 : Math.floor(byId("stage").clientWidth / 47);
    return { lines, map, across, buttons: ends.map((end) => endButton(phone, end, isWorded)) };
  }
  const buttons = choices.map((choice) => phone.button(choice));
  const across = buttons.length > 4 ? 3 : 2;
  const players = !(map || buttons.length || view.result);
  if (own.can_replay) {
    buttons.unshift(button("replay", "replay", () => phone.replay(true), icon("fireball"), words.see_again));
  }
  return { lines, map, buttons, across, players };
}

/**
 * @param {Phone} phone
 * @param {string} verdict
 * @returns {Content}
 */
function replay(phone, verdict) {
  return { lines: [element("h2", "", verdict)], buttons: [closeButton(phone)], map: true };
}

/** @param {Phone} phone */
function closeButton(phone) {
  return button("close", "close", () => phone.open(null), words.close);
}

/**
 * @param {Phone} phone
 * @param {Sheet} sheet
 * @param {OwnPart} own
 * @returns {Content | undefined} nothing if its subject is gone
 */
function sheetContent(phone, sheet, own) {
  const close = closeButton(phone);
  const say = (/** @type {string} */ text) => element("p", "", text);
  const offer = (/** @type {PageButton[]} */ answers) => [...answers.map((answer) => phone.button(answer)), close];
  switch (sheet.kind) {
    case "card": {
      const card = own.cards.find(({ face }) => face === sheet.face);
      if (!card) return;
      const buttons = offer(card.claim ? [card.claim] : card.plays);
      if (card.refusal && card.arms.length) buttons.unshift(armButton(phone, card.face, "shield", words.arm_tool));
      return { lines: cardLines(card), buttons };
    }
    case "arm": {
      const armable = new Map(own.cards.filter(({ arms }) => arms.length).map((card) => [card.face, card]));
      const card = armable.get(sheet.face ?? "");
      if (card) {
        const lines = [element("h2", "", icon(card.face), card.name), element("p", "spare", words.arm_when)];
        return { lines, buttons: offer(card.arms), across: 1 };
      }
      const buttons = [...armable.values()].map(({ face, name }) => armButton(phone, face, face, name));
      return buttons.length ? { lines: [say(words.arm_which)], buttons: [...buttons, close] } : undefined;
    }
    case "end": {
      const end = own.ends.find(({ marker }) => marker === sheet.marker);
      return end && { lines: [element("h2", "", words.which_path)], buttons: offer(end.ways), across: 1 };
    }
    case "token":
      return own.keys.trade ? { lines: [say(words.token)], buttons: offer([own.keys.trade]), across: 1 } : undefined;
    case "advice":
      return { lines: [element("h2", "", icon("expert"), words.advice), say(sheet.text)], buttons: [close] };
    case "map":
      return { lines: [], buttons: [languageButton(), close], map: true };
  }
}

/**
 * Returns a button that leads to the conditions on which a card can play itself.
 * @param {Phone} phone
 * @param {string} face
 * @param {string} picture
 * @param {string} label
 */
function armButton(phone, face, picture, label) {
  const open = () => phone.open({ kind: "arm", face });
  return button("arm", ["arm", face], open, icon(picture), element("span", "fit", label));
}

/** @param {CardTile} card */
function cardLines({ face, name, effect, refusal, plays, claim }) {
  const lines = [element("h2", "", icon(face), name), element("p", "spare", effect)];
  if (refusal) lines.push(element("p", "warning", refusal));
  if (claim) lines.push(element("p", "", words.claim_tells));
  if (plays[1]?.icon) lines.push(element("h2", "", words.on_whom));
  return lines;
}

/**
 * @param {Phone} phone
 * @param {EndButton} end
 * @param {boolean} isWorded
 */
function endButton(phone, end, isWorded) {
  const made = button(
    isWorded ? "Move worded" : "Move",
    end.ways,
    () => chooseEnd(phone, end),
    element("b", "marker", end.marker),
    isWorded && element("span", "fit", end.brief),
    element("span", "prizes", ...end.icons.slice(0, 2).map((name) => icon(name))),
  );
  return set(made, { "aria-label": `${end.marker}: ${end.label}` });
}

/**
 * @param {Phone} phone
 * @param {EndButton} end
 */
function chooseEnd(phone, { ways, marker }) {
  if (ways.length === 1) phone.act(ways[0]);
  else phone.open({ kind: "end", marker });
}

/**
 * @param {Phone} phone
 * @param {PageView} view
 * @param {EndButton[]} ends
 */
function showTappableMap(phone, view, ends) {
  showMap(byId("map"), view.map, phone.media.picture);
  onTap(byId("map"), ends, (tap) => {
    const toMap = /** @type {SVGSVGElement} */ (tap.currentTarget).getScreenCTM()?.inverse();
    const { x, y } = new DOMPoint(tap.clientX, tap.clientY).matrixTransform(toMap);
    const gap = (/** @type {EndButton} */ { at }) => Math.hypot(at[0] - x, at[1] - y);
    const [nearest] = ends.filter((end) => gap(end) < REACH).sort((a, b) => gap(a) - gap(b));
    if (nearest) chooseEnd(phone, nearest);
  });
}
