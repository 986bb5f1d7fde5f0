"""Where each place is in the camera's picture, and what the pawns look like. Arrays in, values out."""


class CalibrationError(Exception):
    """A picture or a file cannot be used. The message says why, and what to try."""
