"""The phones' page in a real browser: Chromium through Playwright, or WebKit through Selenium."""

import os
import shutil
import subprocess
import time
from contextlib import ExitStack, closing, contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

from playwright.sync_api import sync_playwright
from selenium import webdriver
from selenium.webdriver.common.action_chains import ActionChains

from companion.text import Catalogue

PHONE_SIZES = (320, 568), (375, 553), (390, 664), (740, 360)
TELEVISION, UPRIGHT_TABLET = (1280, 720), (768, 1024)
PROBE = (Path(__file__).parent / "probe.js").read_text("utf-8")

CHROMIUM = shutil.which("chromium") or shutil.which("chromium-browser")
WEBKIT = next(Path("/usr/lib").glob("*/webkit2gtk-4.*/MiniBrowser"), None)
WEBKIT_DRIVER, XVFB = shutil.which("WebKitWebDriver"), shutil.which("Xvfb")
MISSING = {
    "chromium": None if CHROMIUM else "needs Chromium: sudo apt-get install chromium",
    "webkit": None
    if WEBKIT and WEBKIT_DRIVER and XVFB
    else "needs WebKit: sudo apt-get install webkit2gtk-driver gstreamer1.0-libav xvfb",
}


@contextmanager
def launched(engine):
    """Yields a function that opens an address in a window of a given size, and returns its tab."""
    with ExitStack() as stack:
        yield {"chromium": _launch_chromium, "webkit": _launch_webkit}[engine](stack)


def _launch_chromium(stack):
    only_loopback = "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"
    browser = stack.enter_context(sync_playwright()).chromium.launch(
        executable_path=CHROMIUM, args=[only_loopback, "--no-proxy-server"]
    )
    stack.enter_context(closing(browser))
    return lambda address, size: ChromiumTab(browser, address, size)


def _launch_webkit(stack):
    screen = stack.enter_context(
        subprocess.Popen([XVFB, "-displayfd", "1", "-screen", "0", "1400x1100x24"], stdout=subprocess.PIPE)
    )
    stack.callback(screen.terminate)
    home = Path(stack.enter_context(TemporaryDirectory(ignore_cleanup_errors=True)))
    (home / "gtk-3.0").mkdir()
    # The toolbar would otherwise keep a window wider than a phone.
    (home / "gtk-3.0/gtk.css").write_text(
        "* {min-width: 0; padding: 0; margin: 0; border: 0; font-size: 1px}"
    )
    environment = os.environ | {
        "DISPLAY": f":{int(screen.stdout.readline())}",
        "XDG_CONFIG_HOME": str(home),
        "WEBKIT_DISABLE_COMPOSITING_MODE": "1",
        "no_proxy": "*",
    }
    options = webdriver.WebKitGTKOptions()
    options.binary_location = str(WEBKIT)
    options.add_argument("--automation")
    service = webdriver.WebKitGTKService(WEBKIT_DRIVER, env=environment)
    driver = stack.enter_context(webdriver.WebKitGTK(options=options, service=service))
    first = driver.current_window_handle
    return lambda address, size: WebKitTab(driver, first, address, size)


class ChromiumTab:
    def __init__(self, browser, address, size):
        viewport = {"width": size[0], "height": size[1]}
        self.page = browser.new_context(
            viewport=viewport, has_touch=True, is_mobile=min(size) < 500
        ).new_page()
        self.page.goto(address)
        self.reload, self.close = self.page.reload, self.page.context.close

    def run(self, script, *arguments):
        return self.page.evaluate(f"(all) => (function () {{ {script} }})(...all)", arguments)

    def tap(self, x, y):
        self.page.touchscreen.tap(x, y)

    def screenshot(self, path):
        self.page.screenshot(path=path)


class WebKitTab:
    """WebKit's driver has no finger, so it clicks."""

    def __init__(self, driver, first, address, size):
        """`first` is the window that stays open. The driver lists its windows in no fixed order."""
        driver.switch_to.new_window("window")
        self._driver, self._first, self._handle = driver, first, driver.current_window_handle
        driver.front = self._handle
        toolbar = driver.execute_script("return outerHeight - innerHeight")
        driver.set_window_size(size[0], size[1] + toolbar)
        driver.get(address)

    def _in_front(self):
        if self._driver.front != self._handle:
            self._driver.switch_to.window(self._handle)
            self._driver.front = self._handle
        return self._driver

    def run(self, script, *arguments):
        return self._in_front().execute_script(script, *arguments)

    def tap(self, x, y):
        actions = ActionChains(self._in_front(), duration=0)
        actions.w3c_actions.pointer_action.move_to_location(round(x), round(y)).click()
        actions.perform()

    def reload(self):
        self._in_front().refresh()

    def close(self):
        self._in_front().close()
        self._driver.switch_to.window(self._first)


class Phone:
    """One page of a `Party`, seen and tapped as a player would. Its clock moves only by `wait`."""

    def __init__(self, browser, party, link, language="en", size=PHONE_SIZES[0]):
        self.party, self.size, self._words = party, size, Catalogue(language)
        self.tab = browser(link.replace("#", f"?{language}#"), size)
        self.tab.run(PROBE)
        party.until(lambda: self.tab.run("return [innerWidth, innerHeight]") == list(size))

    def reload(self):
        self.tab.reload()
        self.tab.run(PROBE)
        return self

    def caught_up(self):
        """Waits until the page shows the referee's present view."""

        def is_caught_up():
            view = self.party.view
            prompt = self._words(view.prompt, self._words.names(view.seats))
            return self.tab.run("return probe.reaches(...arguments)", view.revision, prompt, view.is_tumbling)

        self.party.until(is_caught_up)
        return self

    @property
    def text(self):
        return self.tab.run("return document.body.innerText").replace("\N{NO-BREAK SPACE}", " ")

    @property
    def flaws(self):
        """Cards out of sight, clipped text, small targets, and the script's errors."""
        return self.tab.run("return probe.flaws()")

    @property
    def sent(self):
        """The kind of each request or command that the page has sent."""
        return [each.get("command", each)["type"] for each in self.tab.run("return probe.sent")]

    def targets(self, selector="button"):
        """The middle of each enabled button on show, with what it says and means."""
        return self.tab.run("return probe.targets(arguments[0])", selector)

    def shows(self, text):
        deadline = time.monotonic() + 20
        while text not in (shown := self.text):
            assert time.monotonic() < deadline, shown
            time.sleep(0.02)
            self.party.app.step()
        return self

    def wait(self, seconds):
        self.tab.run("probe.wait(arguments[0])", seconds)
        return self

    def tap(self, selector, *, sends=True, after=1):
        """Taps once the page has been still for so many seconds. A command that it `sends` is carried out."""
        target = self.party.until(lambda: self.targets(selector))[0]
        before = self.party.view
        self.wait(after).tab.tap(target["x"], target["y"])
        if sends:
            self.party.until(lambda: self.party.view is not before)
        return self
