"""Turning off a Pi's adaptive contrast, which would change a locked picture whenever an arm came in."""

import logging
import os
from typing import Any

log = logging.getLogger(__name__)

TUNING_VARIABLE = "LIBCAMERA_RPI_TUNING_FILE"


def opened_with_fixed_contrast(picamera2: Any, number: int, model: str) -> Any:
    """Open a camera with an edited copy of its sensor's tuning file, since no control fixes the contrast."""
    try:
        tuning = picamera2.load_tuning_file(f"{model}.json")
        picamera2.find_tuning_algo(tuning, "rpi.contrast")["ce_enable"] = 0
    except (RuntimeError, KeyError, StopIteration):
        log.warning("No tuning was found for the %s, so its contrast will follow the scene", model)
        return picamera2(number)
    # libcamera reads the tuning as its manager starts, and asking for the model has started one.
    picamera2._cm._cms = None
    try:
        return picamera2(number, tuning=tuning)
    finally:
        # The variable names a file that is now deleted, and would hide the camera next time.
        os.environ.pop(TUNING_VARIABLE, None)
