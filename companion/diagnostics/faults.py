"""What has gone wrong without ending the game."""

from enum import StrEnum, auto


class Fault(StrEnum):
    """A trouble that the screen tells of, while play goes on."""

    CAMERA = auto()
    CALIBRATION = auto()
    VISION = auto()
    BUTTONS = auto()
    SAVING = auto()
    RECOVERED = auto()
    INTERNAL = auto()


class Faults:
    """The faults that are present now. Any thread may note or read them."""

    def __init__(self) -> None:
        self._present = dict.fromkeys(Fault, False)

    @property
    def present(self) -> tuple[Fault, ...]:
        return tuple(fault for fault in Fault if self._present[fault])

    def note(self, fault: Fault, *, present: bool = True) -> None:
        self._present[fault] = present
