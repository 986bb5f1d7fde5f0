"""Choosing an exposure that lamps on the mains do not make flicker."""


def flicker_period_us(mains_hz: int) -> int:
    """A lamp brightens twice in each cycle of the mains."""
    return round(1e6 / (2 * mains_hz))


def steady_exposure(exposure_us: float, gain: float, mains_hz: int) -> tuple[int, float]:
    """A whole number of flickers, and the gain that keeps the brightness. Shorter ones mean daylight."""
    period = flicker_period_us(mains_hz)
    steady = exposure_us // period * period or exposure_us
    return round(steady), gain * exposure_us / steady
