// The page shows what the table sends, and sends back what is tapped. It knows no rules.

/** @import { PageView, ToPage } from "./messages.js" */
import { byId, element, fill, set } from "./dom.js";
import { Phone } from "./phone.js";
import { TableSocket } from "./socket.js";
import { button, notePlaces } from "./taps.js";
import { showTelevision } from "./television.js";
import { language, site, words } from "./words.js";

const FAILURES_BEFORE_THE_NAME = 3;

/** @typedef {{picture: string, video: string | null}} Media the addresses of the map's ground and of the video */

/** @type {Media} */
const media = { picture: "", video: null };
/** @type {{view: PageView, endsAt: number} | null} */
let shown = null;
let hasAskedForVideo = false;
let areSwitchedOff = false;
// The key is after the #, which a browser keeps to itself.
const socket = new TableSocket(() => ({ type: "Hello", key: location.hash.slice(1, 100), language }), take, lose);
const phone = new Phone((request) => socket.send(request), media);

/** @param {ToPage} message */
function take(message) {
  areSwitchedOff = message.type === "Bye" && message.reason === "switched_off";
  switch (message.type) {
    case "MapPicture":
      media.picture = `data:image/jpeg;base64,${message.jpeg}`;
      return draw();
    case "Show": {
      const { view, now } = message;
      shown = { view, endsAt: performance.now() + 1000 * ((view.deadline ?? now) - now) };
      followVideo(view);
      return draw();
    }
    case "Video":
      media.video = URL.createObjectURL(
        new Blob([Uint8Array.from(atob(message.mp4), (sign) => sign.charCodeAt(0))], { type: "video/mp4" }),
      );
      if (shown) followVideo(shown.view);
      return draw();
    case "TapRefused":
      return phone.refuse(message.text);
    case "Advised":
      return phone.open({ kind: "advice", text: message.text });
    case "Standby":
      return showAway(message.text);
    case "Bye":
      if (areSwitchedOff) return showAway(message.text);
      socket.stop();
      return showAway(message.text, button("gold", "again", () => socket.open(), words.again));
  }
}

/**
 * Asks for the video when there is one, and lets it go when play resumes.
 * @param {PageView} view
 */
function followVideo({ result }) {
  if (result?.has_video && !hasAskedForVideo && !media.video) socket.send({ type: "AskVideo" });
  hasAskedForVideo = Boolean(result?.has_video);
  if (media.video && !hasAskedForVideo) {
    URL.revokeObjectURL(media.video);
    media.video = null;
  }
}

function draw() {
  if (!shown) return;
  const { view, endsAt } = shown;
  const secondsLeft = (endsAt - performance.now()) / 1000;
  showOnly(view.own ? "phone" : "television");
  if (view.own) phone.show(view, secondsLeft);
  else showTelevision(view, media, secondsLeft);
  document.body.dataset.revision = String(view.revision);
}

/**
 * Some releases of Safari open a WebSocket to a name, and not to a number.
 * @param {number} failures in a row
 */
function lose(failures) {
  if (areSwitchedOff) return;
  if (failures < FAILURES_BEFORE_THE_NAME || location.hostname === site.localName) return showAway(words.connecting);
  const address = new URL(location.href);
  address.hostname = site.localName;
  showAway(words.connecting, set(element("a", "gold", `${words.by_name} ${address.host}`), { href: address.href }));
}

/**
 * @param {string} why no game is shown
 * @param {HTMLElement} [wayBack]
 */
function showAway(why, wayBack) {
  shown = null;
  hasAskedForVideo = false;
  delete document.body.dataset.revision;
  showOnly("away");
  phone.forget();
  fill(byId("why"), why, () => [why]);
  fill(byId("way-back"), wayBack?.outerHTML, () => [wayBack]);
}

/** @param {string} id */
function showOnly(id) {
  if (byId(id).hidden) notePlaces();
  for (const other of ["phone", "television", "away"]) byId(other).hidden = other !== id;
}

document.documentElement.lang = language;
document.title = byId("why").textContent = words.title;
for (const target of document.querySelectorAll("[data-label]")) {
  set(target, { "aria-label": words[target.getAttribute("data-label") ?? ""] });
}
document.addEventListener("visibilitychange", () => socket.wake());
addEventListener("pageshow", (event) => event.persisted && socket.wake());
addEventListener("online", () => socket.wake());
addEventListener("hashchange", () => location.reload());
addEventListener("resize", draw);
socket.open();
