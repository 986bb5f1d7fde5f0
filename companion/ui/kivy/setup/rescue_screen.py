"""The screen shown at start-up if one of the owner's files is broken, with a way to go on."""

import logging
import shutil
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from pathlib import Path
from time import monotonic

from companion.storage.files import FileError
from companion.storage.home import KINDS, Home
from companion.text import Catalogue, chosen_language, say
from companion.ui.art import theme
from companion.ui.art.grid import PAGE, SCREEN
from companion.ui.kivy.toolkit.panel import Offer, Panel
from companion.ui.kivy.toolkit.window import open_window, run_window, turn_window
from hardware.watchdog import Watchdog

log = logging.getLogger(__name__)


class RescueScreen(Panel):
    """Names a broken file, and offers its backup or the defaults."""

    def __init__(
        self, error: FileError, has_backup: bool, words: Catalogue, choose: Callable[[bool], None]
    ) -> None:
        """Show the error. `choose` is told whether to take the last good copy."""
        super().__init__()
        self._error, self._has_backup, self._words, self._choose = error, has_backup, words, choose

    def draw(self) -> None:
        words = self._words
        title, problem, advice, keys = PAGE.inset(8).rows([60, ..., 90, 68], 10)
        self.heading(title, words(say("rescue.title", name=self._error.path.name)), 32, theme.EMBER)
        self.fill(problem, theme.PANEL, corner=12)
        self.label(problem.inset(14, 8), words.explain(self._error.problem)[:700], 20)
        self.label(advice, words("rescue.help"), 20)
        backup = Offer(
            words("rescue.backup"), partial(self._choose, True) if self._has_backup else None, theme.GOOD
        )
        self.buttons(
            keys, [backup, Offer(words("rescue.defaults"), partial(self._choose, False), theme.GOLD)], 21
        )


def recover(home: Home, name: str, scratch: Path, *, from_backup: bool) -> Home:
    """Set a broken file aside. On a disk that cannot be written, play goes on from copies in `scratch`."""
    try:
        home.give_up(name, for_backup=from_backup)
    except FileError as error:
        log.warning("%s", error)
        with suppress(OSError):
            shutil.copytree(home.folder, scratch, dirs_exist_ok=True)
        home = Home(scratch)
        with suppress(FileError):
            home.give_up(name, for_backup=from_backup)
    return home


def rescue(home: Home, scratch: Path, language: str | None) -> Home:
    """Ask on the screen about each broken file, and return once every file can be read."""
    while (error := home.first_fault()) and (name := error.path.name) in KINDS:
        log.error("%s", error)
        from_backup = _ask(
            error, home.is_sound(name, backup=True), Catalogue(chosen_language(language or "auto"))
        )
        home = recover(home, name, scratch, from_backup=from_backup)
    return home


def _ask(error: FileError, has_backup: bool, words: Catalogue) -> bool:
    window, answers, watchdog = open_window(SCREEN, fullscreen=True), list[bool](), Watchdog()
    turn_window(window, "auto")
    screen = RescueScreen(error, has_backup, words, answers.append)
    window.add_widget(screen)

    def tick() -> bool:
        watchdog.feed(monotonic())
        return not answers

    if not run_window(window, tick):
        raise SystemExit
    window.remove_widget(screen)
    return answers[0]
