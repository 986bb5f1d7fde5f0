"""What a page may ask of the application, beside the commands that go to the referee."""

from collections.abc import Callable
from concurrent.futures import Future
from typing import NamedTuple

from companion.bots.advice import Adviser


class Extras(NamedTuple):
    """The expert's advice, and the video of the best fireballs."""

    adviser: Adviser
    has_video: Callable[[], bool]
    video: Callable[[], Future[bytes]]
