"""Locking a webcam's exposure and colour under Linux, without changing its picture.

Switched to manual, many go back to the last gain and temperature set, not to those that they had chosen.
"""

import math
from collections.abc import Callable

import cv2

from hardware.camera.exposure import steady_exposure
from hardware.camera.frame import Frame

SETTLING_FRAMES, LANDING_FRAMES = 20, 5  # for the automatic picture, and for one control
SEARCH_S = 5  # a slow webcam must not be taken for one that hangs
MANUAL, AUTOMATIC, EXPOSURE_UNIT_US = 1, 3, 100
GAINS, KELVINS, HALVINGS = (0, 255), (2500, 7500), 6  # a driver clips what is beyond its own range
CLOSE, TOLERABLE = 0.04, 0.15  # differences of logarithms


class PictureLock:
    """Each control is locked only if the picture can be brought back to what it was."""

    def __init__(self, device: cv2.VideoCapture, capture: Callable[[], Frame]) -> None:
        self._device = device
        self._capture = capture
        self._is_focused = False
        self._began = self._now = 0.0

    def lock(self, mains_hz: int, *, focus: bool) -> None:
        device = self._device
        self.unlock(focus=focus or not self._is_focused)
        self._began = self._capture().time
        level, warmth = self._measure(SETTLING_FRAMES)
        device.set(cv2.CAP_PROP_AUTOFOCUS, 0)
        self._is_focused = True
        if (exposure_us := device.get(cv2.CAP_PROP_EXPOSURE) * EXPOSURE_UNIT_US) > 0:
            device.set(cv2.CAP_PROP_AUTO_EXPOSURE, MANUAL)
            device.set(cv2.CAP_PROP_EXPOSURE, steady_exposure(exposure_us, 1, mains_hz)[0] / EXPOSURE_UNIT_US)
            if not self._restore(cv2.CAP_PROP_GAIN, GAINS, lambda: self._measure()[0] - level):
                device.set(cv2.CAP_PROP_AUTO_EXPOSURE, AUTOMATIC)
        device.set(cv2.CAP_PROP_AUTO_WB, 0)
        if not self._restore(cv2.CAP_PROP_WB_TEMPERATURE, KELVINS, lambda: self._measure()[1] - warmth):
            device.set(cv2.CAP_PROP_AUTO_WB, 1)

    def unlock(self, *, focus: bool) -> None:
        self._device.set(cv2.CAP_PROP_AUTO_EXPOSURE, AUTOMATIC)
        self._device.set(cv2.CAP_PROP_AUTO_WB, 1)
        if focus:
            self._device.set(cv2.CAP_PROP_AUTOFOCUS, 1)

    def _restore(self, control: int, span: tuple[float, float], excess: Callable[[], float]) -> bool:
        """Search by halves for the value that leaves no `excess`, which rises with it."""
        (low, high), error = span, excess()
        for _ in range(HALVINGS):
            if abs(error) < CLOSE or self._now - self._began > SEARCH_S:
                break
            self._device.set(control, round(middle := (low + high) / 2))
            error = excess()
            low, high = (low, middle) if error > 0 else (middle, high)
        return abs(error) < TOLERABLE

    def _measure(self, frames: int = LANDING_FRAMES) -> tuple[float, float]:
        """The logarithms of the brightness, and of red over blue."""
        for _ in range(frames):
            frame = self._capture()
        self._now = frame.time
        blue, green, red = (math.log(level + 2) for level in cv2.mean(frame.small)[:3])
        return green, red - blue
