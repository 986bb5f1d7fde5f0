"""The devices: cameras, buttons, sound, speech, the network and the machine itself.

Libraries that exist only on a Pi are imported when they are first used.
"""

from collections.abc import Mapping


class HardwareError(Exception):
    """A device is missing or has stopped working. The message says which, and why."""

    def __init__(self, wording: str, /, **values: object) -> None:
        """Keep the `wording` apart from the values for its blanks, so that it can be translated."""
        super().__init__(wording.format(**values))
        self.wording = wording
        self.values: Mapping[str, object] = values


class EndOfRecordingError(HardwareError):
    """A video or a folder of photos has been played to its end, so it is not worth opening again."""
