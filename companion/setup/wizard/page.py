"""One page of the wizard, as an immutable value for the screen."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from enum import StrEnum, auto

from calibration.arrays import Picture
from companion.setup.chart import Mark
from companion.text import Message


class WizardStage(StrEnum):
    CAMERA = auto()
    PIECES = auto()
    AIM = auto()
    LANDMARKS = auto()
    OVERLAY = auto()
    PAWNS = auto()
    BLIND = auto()
    TRIAL = auto()


@dataclass(frozen=True)
class Option:
    key: str
    label: Message
    selected: bool = False


@dataclass(frozen=True, eq=False)
class WizardPage:
    stage: WizardStage
    picture: Picture | None = None
    marks: Mapping[str, Mark] = field(default_factory=dict)
    hidden: frozenset[str] = frozenset()
    pawns: Mapping[str, str] = field(default_factory=dict)  # the place at which to draw each
    landmark: str | None = None  # the one to tap next
    notes: tuple[Message, ...] = ()
    problems: tuple[Message, ...] = ()
    options: tuple[Option, ...] = ()
    busy: bool = False
    can_go_on: bool = True
    can_go_back: bool = True
