"""The camera and the button box. Libraries that exist only on a Pi are imported when first used."""


class HardwareError(Exception):
    """A device is missing or has stopped working. The message says which, and why."""


class EndOfRecordingError(HardwareError):
    """Unlike a camera, it is not worth opening again."""
