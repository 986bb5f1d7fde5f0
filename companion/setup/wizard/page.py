"""One page of the wizard, as an immutable value for the screen."""

from collections.abc import Mapping
from enum import StrEnum, auto

from msgspec import Struct, field

from calibration.arrays import Picture
from calibration.chart import Mark
from companion.text import Message


class WizardStage(StrEnum):
    """The wizard's pages, in order."""

    CAMERA = auto()
    PIECES = auto()
    AIM = auto()
    LANDMARKS = auto()
    OVERLAY = auto()
    PAWNS = auto()
    BLIND = auto()
    TRIAL = auto()


class Option(Struct, frozen=True):
    """A button on a page of the wizard."""

    key: str
    label: Message
    selected: bool = False


class WizardPage(Struct, frozen=True, eq=False):
    """All that the screen shows of the wizard."""

    stage: WizardStage
    picture: Picture | None = None
    marks: Mapping[str, Mark] = field(default_factory=dict)
    hidden: frozenset[str] = frozenset()
    pawns: Mapping[str, str] = field(default_factory=dict)  # the place at which to draw each
    markers: Mapping[str, str] = field(default_factory=dict)  # the letter of each loose piece
    landmark: str | None = None  # the one to tap next
    advice: Message | None = None  # in place of the stage's usual help
    notes: tuple[Message, ...] = ()  # what has gone well
    problems: tuple[Message, ...] = ()
    options: tuple[Option, ...] = ()
    busy: bool = False
    can_go_on: bool = True
    can_go_back: bool = True
