"""Choosing an exposure that fits in one frame, and that lamps on the mains do not make flicker."""

FRAME_RATE = 30  # frames a second; fewer allow a longer exposure, and lose a fast marble
FRAME_US = round(1e6 / FRAME_RATE)


def flicker_period_us(mains_hz: int) -> int:
    """Return the time between a lamp's flickers, of which there are two in each cycle of the mains."""
    return round(1e6 / (2 * mains_hz))


def steady_exposure(exposure_us: float, gain: float, mains_hz: int) -> tuple[int, float]:
    """Return an exposure of a whole number of flickers within one frame, and the gain that is as bright.

    An exposure shorter than one flicker means daylight, and is kept.
    """
    period = flicker_period_us(mains_hz)
    steady = min(exposure_us, FRAME_US) // period * period or exposure_us
    return round(steady), gain * exposure_us / steady
