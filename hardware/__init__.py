"""The camera and the button box. Libraries that exist only on a Pi are imported when first used."""

from collections.abc import Mapping


class HardwareError(Exception):
    """A device is missing or has stopped working. The message says which, and why."""

    def __init__(self, wording: str, /, **values: object) -> None:
        """`wording` has a blank for each value, so that it can be translated."""
        super().__init__(wording.format(**values))
        self.wording = wording
        self.values: Mapping[str, object] = values


class EndOfRecordingError(HardwareError):
    """Unlike a camera, it is not worth opening again."""
