"""What every screen is given."""

from collections.abc import Callable
from dataclasses import dataclass
from enum import Enum, auto

from companion.app.application import Application
from companion.referee.commands import Answer, Press, Release, Tap
from companion.referee.referee import Referee
from companion.referee.views.table_view import TableView
from companion.text import Catalogue, Message
from companion.ui.kivy.loudspeaker import Loudspeaker
from hardware.buttons import Button


class Goto(Enum):
    MENU = auto()
    START = auto()
    GAME = auto()
    HISTORY = auto()
    RULES = auto()
    WHY = auto()
    CORRECT = auto()
    SETTINGS = auto()
    EDITOR = auto()
    MEND = auto()
    SELF_TEST = auto()


@dataclass(frozen=True)
class Context:
    console: Application
    catalogue: Catalogue
    loudspeaker: Loudspeaker
    go: Callable[[Goto], None]
    change_setting: Callable[[str, object], None]
    guard: Callable[[Callable[[], None]], None]  # does it once the adult's lock allows

    @property
    def referee(self) -> Referee:
        return self.console.referee

    def words(self, message: Message | str) -> str:
        display = self.referee.display
        return self.catalogue(message, self.catalogue.names(display.seats) if display else ())

    def click(self, button: Button) -> None:
        self.referee.post(Press(button))
        self.referee.post(Release(button))

    def answer(self, display: TableView, answer: Answer) -> None:
        self.referee.post(Tap(display.revision, answer))
