"""What a page may ask of the application, beside the commands that go to the referee."""

from collections.abc import Callable
from concurrent.futures import Future
from typing import NamedTuple

from companion.book.titles import Honours
from companion.bots.advice import Adviser
from companion.narration.narrator import Narrator
from companion.referee.commands import GameCommand, Reply

Relay = Callable[[int, int, GameCommand], Future[Reply]]  # takes a seat, a revision and a command


class Extras(NamedTuple):
    """The expert's advice, the video of the best fireballs, the story, and the titles earned."""

    adviser: Adviser
    has_video: Callable[[], bool]
    video: Callable[[], Future[bytes]]
    narrator: Narrator
    honours: Callable[[], Honours | None]
    relay: Relay | None = None  # takes the taps in the referee's place, and passes them on
