"""What the table's screen shows so that phones can join."""

import cv2
import numpy as np
from msgspec import Struct

from calibration.arrays import Picture
from companion.diagnostics.doctor import Finding
from companion.referee.commands import Seat

QUIET_MODULES = 2  # the encoder leaves two more


class UnsurePhone(Struct, frozen=True):
    """A phone whose owner may or may not be among the present players."""

    key: str
    last_seat: Seat


class Invitation(Struct, frozen=True):
    """The links that may be shown now, and whether phones can follow them."""

    finding: Finding
    links: tuple[str | None, ...] = ()  # by seat. None where there is no code to show
    claimed: frozenset[int] = frozenset()  # the seats that have a phone
    connected: frozenset[int] = frozenset()  # the seats whose page is open now
    spectators: str | None = None
    wifi: tuple[str, str] | None = None  # the hotspot's name and password


def wifi_code(name: str, password: str) -> str:
    """Return the text of a QR code that makes a phone join a Wi-Fi network."""
    return f"WIFI:T:WPA;S:{name};P:{password};;"


def qr_picture(text: str, side: int) -> Picture:
    """Draw a QR code at most `side` pixels wide, with a whole number of them to each module."""
    modules = np.pad(cv2.QRCodeEncoder.create().encode(text), QUIET_MODULES, constant_values=255)
    times = max(1, side // len(modules))
    return np.dstack([modules.repeat(times, 0).repeat(times, 1)] * 3)
