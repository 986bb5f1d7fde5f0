"""What every screen is given, to reach the game and the other screens."""

from collections.abc import Callable
from concurrent.futures import Future
from enum import Enum, auto

from msgspec import Struct, field

from companion.referee.commands import Command, Reason, Refused, Reply, Source
from companion.referee.mode import viewing_in
from companion.referee.views.seat_view import SeatView
from companion.referee.views.table_view import TableView
from companion.text import Catalogue, Message
from companion.ui.host import Host
from companion.ui.kivy.toolkit.loudspeaker import Loudspeaker
from companion.ui.lessons import Teacher
from hardware.buttons import Button


class Goto(Enum):
    """A screen that another can lead to."""

    MENU = auto()
    START = auto()
    GAME = auto()
    HISTORY = auto()
    REPLAY = auto()
    RULES = auto()
    WHY = auto()
    CORRECT = auto()
    SETTINGS = auto()
    EDITOR = auto()
    MEND = auto()
    SELF_TEST = auto()
    PHONES = auto()
    GAMES = auto()
    PLAYERS = auto()


class Context(Struct, frozen=True):
    """A screen's way to the game, the application and the other screens."""

    host: Host
    catalogue: Catalogue
    loudspeaker: Loudspeaker
    go: Callable[[Goto], None]
    change_setting: Callable[[str, object], None]
    guard: Callable[[Callable[[], None]], None]  # does it once the adult's lock allows
    teacher: Teacher
    replies: list[Future[Reply]] = field(default_factory=list)  # to choices, not yet looked at

    @property
    def view(self) -> TableView | None:
        return self.host.referee.view()

    @property
    def has_large_text(self) -> bool:
        return self.host.files.settings.screen.large_text

    @property
    def is_in_mid_game(self) -> bool:
        return bool((view := self.view) and not view.story)

    def hand_on_show(self) -> SeatView | None:
        """Give a seat's view only while its player has asked to see it here. No other code reads one."""
        viewing = viewing_in(view.mode) if (view := self.view) else None
        own = self.host.referee.view(viewing.seat) if viewing else None
        viewing = viewing_in(own.table.mode) if own else None  # play may have moved on meanwhile
        return own if own and viewing and viewing.seat == own.seat and viewing.shown else None

    def words(self, message: Message | str) -> str:
        view = self.view
        return self.catalogue(message, self.catalogue.names(view.seats) if view else ())

    def speak(self, *messages: Message | str) -> None:
        self.loudspeaker.say(" ".join(map(self.words, messages)), self.catalogue.language)

    def click(self, button: Button) -> None:
        for down in (True, False):
            self.host.press(Source.SCREEN, button, down)

    def submit(self, command: Command) -> Future[Reply]:
        return self.host.referee.submit(Source.SCREEN, None, command)

    def choose(self, view: TableView, command: Command) -> None:
        """Send a command that this view offered. It is refused if play has moved on since."""
        self.replies.append(self.host.referee.submit(Source.SCREEN, view.revision, command))

    def take_refusal(self) -> Message | None:
        """Say why a choice was refused, unless the view says so or the adult's code was not given."""
        while self.replies and self.replies[0].done():
            reply = self.replies.pop(0).result()
            if (
                isinstance(reply, Refused)
                and isinstance(reply.reason, Reason)
                and reply.reason is not Reason.LOCKED
            ):
                return reply.message
        return None
