// The page shows what the table sends, and sends back what is tapped. It knows no rules.

/** @import { ToPage, Words } from "./messages.js" */
import { byId, set } from "./dom.js";
import { Link } from "./link.js";
import { Seat } from "./seat.js";
import { showTable } from "./table.js";

const LANGUAGES = ["en", "fr"];

/** @type {Record<string, string>} */
let words = {};
const link = new Link(hello, take, () => showAway(words.connecting, false));
const seat = new Seat((revision, command) => link.send({ type: "Do", revision, command }));

/** The key is after the #, which a browser keeps to itself. The language, if one was chosen, is after the ?. */
function hello() {
  const wanted = [location.search.slice(1), ...navigator.languages].map((name) => name.slice(0, 2));
  const language = wanted.find((name) => LANGUAGES.includes(name)) ?? LANGUAGES[0];
  return { type: "Hello", key: location.hash.slice(1, 100), language };
}

function otherLanguage() {
  return LANGUAGES[(LANGUAGES.indexOf(document.documentElement.lang) + 1) % LANGUAGES.length];
}

/** @param {ToPage} message */
function take(message) {
  switch (message.type) {
    case "Words":
      return learn(message);
    case "Picture":
      return set(byId("ground"), { href: `data:image/jpeg;base64,${message.jpeg}` });
    case "Show":
      byId("away").hidden = true;
      byId("game").hidden = false;
      byId("game").classList.toggle("watching", message.view.seat === null);
      byId("game").dataset.revision = String(message.view.revision);
      byId("advice").hidden = !message.view.can_ask;
      byId("video").hidden = !message.view.has_video;
      showTable(message.view, message.now, words);
      return seat.show(message.view, words);
    case "Refusal":
      return seat.refuse(message);
    case "Advised":
      return seat.advise(message.text);
    case "Video":
      return save(message.mp4);
    case "Bye":
      return showAway(message.text, true);
  }
}

/** @param {string} base64 */
function save(base64) {
  const bytes = Uint8Array.from(atob(base64), (sign) => sign.charCodeAt(0));
  const anchor = document.createElement("a");
  anchor.href = URL.createObjectURL(new Blob([bytes], { type: "video/mp4" }));
  anchor.download = "vulkar.mp4";
  anchor.click();
}

/** @param {Words} message */
function learn({ language, texts }) {
  words = texts;
  document.documentElement.lang = language;
  document.title = words.title;
  byId("language").textContent = otherLanguage().toUpperCase();
  for (const target of document.querySelectorAll("[data-text]")) {
    target.textContent = words[target.getAttribute("data-text") ?? ""];
  }
  for (const target of document.querySelectorAll("[data-label]")) {
    set(target, { "aria-label": words[target.getAttribute("data-label") ?? ""] });
  }
}

/**
 * @param {string | undefined} why
 * @param {boolean} isFinal
 */
function showAway(why, isFinal) {
  seat.dialog.close();
  byId("game").hidden = true;
  byId("away").hidden = false;
  byId("again").hidden = !isFinal;
  byId("why").textContent = why ?? "vulkar\u2026";
}

byId("again").onclick = () => link.open();
byId("advice").onclick = () => link.send({ type: "AskAdvice" });
byId("video").onclick = () => link.send({ type: "AskVideo" });
byId("language").onclick = () => {
  history.replaceState(null, "", `?${otherLanguage()}${location.hash}`);
  link.open();
};
document.addEventListener("visibilitychange", () => link.wake());
addEventListener("pageshow", (event) => event.persisted && link.wake());
addEventListener("online", () => link.wake());
addEventListener("hashchange", () => link.open());
link.open();
