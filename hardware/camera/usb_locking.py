"""Locking a webcam's exposure and colour under Linux, without changing its picture.

Switched to manual, many go back to the last gain and temperature set, not to those that they had chosen.
"""

import math
from collections.abc import Callable

import cv2

from hardware.camera.exposure import FRAME_US, steady_exposure
from hardware.camera.frame import Frame

SETTLING_FRAMES = 20  # for the automatic picture to settle
LANDING_FRAMES = 5  # for a change of one control to show
SEARCH_S = 5  # the search is given up after this long, or a slow webcam would be taken for one that hangs
MANUAL, AUTOMATIC, EXPOSURE_UNIT_US = 1, 3, 100  # as V4L2 numbers them
GAINS, KELVINS = (0, 255), (2500, 7500)  # a driver clips what is beyond its own range
HALVINGS = 6  # steps of a search; more comes closer to the webcam's own picture, and takes longer
# These three are natural logarithms of a ratio of levels, so 0.04 is about 4%.
CLOSE = 0.04  # the search stops here; less takes longer
TOLERABLE = 0.15  # more locks more webcams, and moves their picture further from what they chose
# How much darker the picture may get so as to keep the frame rate. More keeps it in dimmer rooms, where the
# pawns' colours are then lost in noise.
DIMMEST = 0.7


class PictureLock:
    """Locks each of a webcam's controls, provided that the picture can be brought back to what it was."""

    def __init__(self, device: cv2.VideoCapture, capture: Callable[[], Frame]) -> None:
        self._device = device
        self._capture = capture
        self._is_focused = False
        self._began = self._now = 0.0

    def lock(self, mains_hz: int, *, focus: bool) -> None:
        """Let the webcam choose its picture, and then hold it. It focuses the first time, and when asked."""
        device = self._device
        self.unlock(focus=focus or not self._is_focused)
        self._began = self._capture().time
        brightness, warmth = self._measure(SETTLING_FRAMES)
        device.set(cv2.CAP_PROP_AUTOFOCUS, 0)
        self._is_focused = True
        if (exposure_us := device.get(cv2.CAP_PROP_EXPOSURE) * EXPOSURE_UNIT_US) > 0:
            self._lock_exposure(exposure_us, brightness, mains_hz)
        device.set(cv2.CAP_PROP_AUTO_WB, 0)
        error = self._search(cv2.CAP_PROP_WB_TEMPERATURE, KELVINS, lambda: self._measure()[1] - warmth)
        if abs(error) > TOLERABLE:
            device.set(cv2.CAP_PROP_AUTO_WB, 1)

    def unlock(self, *, focus: bool) -> None:
        """Let the webcam follow the light again, and with `focus` the distance too."""
        self._device.set(cv2.CAP_PROP_AUTO_EXPOSURE, AUTOMATIC)
        self._device.set(cv2.CAP_PROP_AUTO_WB, 1)
        if focus:
            self._device.set(cv2.CAP_PROP_AUTOFOCUS, 1)

    def _lock_exposure(self, chosen_us: float, brightness: float, mains_hz: int) -> None:
        """Fix an exposure that keeps the frame rate, and make up the light with gain."""
        steady_us, _ = steady_exposure(chosen_us, 1, mains_hz)
        self._device.set(cv2.CAP_PROP_AUTO_EXPOSURE, MANUAL)
        self._device.set(cv2.CAP_PROP_EXPOSURE, steady_us // EXPOSURE_UNIT_US)
        error = self._search(cv2.CAP_PROP_GAIN, GAINS, lambda: self._measure()[0] - brightness)
        if not -TOLERABLE - DIMMEST * (chosen_us > FRAME_US) < error < TOLERABLE:
            self._device.set(cv2.CAP_PROP_AUTO_EXPOSURE, AUTOMATIC)

    def _search(self, control: int, span: tuple[float, float], excess: Callable[[], float]) -> float:
        """Search by halves for the value that leaves no `excess`, which rises with it. Return the rest."""
        (low, high), error = span, excess()
        for _ in range(HALVINGS):
            if abs(error) < CLOSE or self._now - self._began > SEARCH_S:
                break
            self._device.set(control, round(middle := (low + high) / 2))
            error = excess()
            low, high = (low, middle) if error > 0 else (middle, high)
        return error

    def _measure(self, frames: int = LANDING_FRAMES) -> tuple[float, float]:
        """Wait for some frames, and return the logarithms of the brightness and of red over blue."""
        for _ in range(frames):
            frame = self._capture()
        self._now = frame.time
        blue, green, red = (math.log(level + 2) for level in cv2.mean(frame.small)[:3])
        return green, red - blue
