"""The phone page in Debian's Chromium."""

import math
import shutil
import time

from playwright.sync_api import expect

PROGRAM = shutil.which("chromium") or shutil.which("chromium-browser")
NO_BROWSER = "needs Chromium: sudo apt-get install chromium"
PHONE = {"viewport": {"width": 360, "height": 740}, "has_touch": True, "is_mobile": True}
TELEVISION = {"viewport": {"width": 1280, "height": 720}}
DOUBLE_TAP_S = 0.4
FLAWS = """() => [...document.querySelectorAll("button, h1, h2, p")].filter((one) => {
  const { width, height, left, right } = one.getBoundingClientRect();
  const isSmall = one.tagName === "BUTTON" && Math.min(width, height) < 31;
  return width && (isSmall || left < 0 || right > innerWidth || one.scrollWidth > one.clientWidth + 1);
}).map((one) => one.textContent)"""

expect.set_options(timeout=20_000)


def launch(playwright):
    """It can reach the loopback address alone."""
    rules = "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"
    return playwright.chromium.launch(executable_path=PROGRAM, args=[rules, "--no-proxy-server"])


class Phone:
    def __init__(self, browser, party, link, language="en", device=PHONE):
        self.party = party
        self.page = browser.new_context(locale=language, **device).new_page()
        self.errors, self.requests, self.received = [], [], []
        self.page.on("pageerror", self._note_error)
        self.page.on("console", lambda line: "Content Security" in line.text and self._note_error(line.text))
        self.page.on("request", lambda request: self.requests.append(request.url))
        self.page.on("websocket", lambda one: one.on("framereceived", lambda f: self.received.append(f)))
        self._tapped = -math.inf, (0, 0)
        self.page.goto(link)

    def _note_error(self, error):
        self.errors.append(str(error))

    @property
    def flaws(self):
        """Text that does not fit, and targets that are too small."""
        return self.page.evaluate(FLAWS)

    def caught_up(self):
        self.page.wait_for_selector(f'#game[data-revision="{self.party.view.revision}"]')
        return self

    def offers(self, *selectors):
        """Once it has caught up, whether it shows each of these."""
        script = """([revision, selectors]) => !game.hidden && game.dataset.revision == revision
            && selectors.map((one) => !!document.querySelector(one))"""
        shown = self.page.wait_for_function(script, arg=[self.party.view.revision, selectors], polling=10)
        return shown.json_value()

    def shows(self, text):
        expect(self.page.get_by_text(text).filter(visible=True).first).to_be_visible()

    def has(self, selector):
        return self.page.locator(selector).count() > 0

    def tap(self, selector, *, sends=True):
        """With a finger. If it `sends` a command, that is then carried out."""
        target = self.page.locator(selector).first
        box = target.bounding_box()
        spot = box["x"] + box["width"] / 2, box["y"] + box["height"] / 2
        if math.dist(spot, self._tapped[1]) < 25:
            time.sleep(max(0, self._tapped[0] + DOUBLE_TAP_S - time.monotonic()))
        before = self.party.view
        target.tap()
        self._tapped = time.monotonic(), spot
        if sends and self.has("#choice[open]"):
            self.tap("#answers button")
        elif sends:
            self.party.until(lambda: self.party.view is not before)
        return self
