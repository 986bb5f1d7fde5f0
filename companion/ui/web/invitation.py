"""What the table's screen shows so that phones can join."""

import cv2
import numpy as np
from msgspec import Struct

from calibration.arrays import Picture
from companion.diagnostics.doctor import Finding

QUIET_MODULES = 2  # the encoder leaves two more


class Invitation(Struct, frozen=True):
    """The links that may be shown now, and whether phones can follow them."""

    finding: Finding
    links: tuple[str | None, ...] = ()  # by seat. None where there is no code to show
    claimed: frozenset[int] = frozenset()
    spectators: str | None = None
    wifi: tuple[str, str] | None = None  # the hotspot's name and password


def wifi_code(name: str, password: str) -> str:
    return f"WIFI:T:WPA;S:{name};P:{password};;"


def qr_picture(text: str, side: int) -> Picture:
    """At most `side` pixels wide, with a whole number of them to each module."""
    modules = np.pad(cv2.QRCodeEncoder.create().encode(text), QUIET_MODULES, constant_values=255)
    times = max(1, side // len(modules))
    return np.dstack([modules.repeat(times, 0).repeat(times, 1)] * 3)
