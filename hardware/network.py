"""Where the phones' server listens, and the Pi's own hotspot for homes that have no network."""

import socket
import subprocess
from contextlib import suppress
from ipaddress import ip_address
from pathlib import Path
from typing import NamedTuple

from hardware import HardwareError

EVERY_ADDRESS = "0.0.0.0"
HOTSPOT_UNIT = "vulkar-hotspot.service"
RADIO_STAYS_OFF = "75"  # the exit status that systemd/hotspot.sh gives for it


class Address(NamedTuple):
    """Where the phones' server listens. Port 0 is any free one."""

    host: str = EVERY_ADDRESS
    port: int = 8086


def is_at_home(address: str) -> bool:
    """Tell whether an IP address is a private one, which cannot come from the internet."""
    return not ip_address(address).is_global


def reserve(address: Address) -> socket.socket:
    """Return a socket that holds the address, and does not listen yet. Raises HardwareError if it cannot."""
    holder = socket.socket()
    try:
        if not hasattr(socket, "SO_EXCLUSIVEADDRUSE"):  # on Windows, this would share a port in use
            holder.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR, 1)
        holder.bind(address)
    except OSError as error:
        holder.close()
        raise HardwareError(
            "phones cannot be served at {address}: {reason}",
            address=f"{address.host}:{address.port}",
            reason=error.strerror,
        ) from error
    return holder


class Hotspot:
    """The Wi-Fi network that systemd/hotspot.sh makes. Starting it takes some seconds."""

    name = "vulkar"

    def __init__(self, password_file: Path = Path("/var/lib/vulkar-hotspot/password")) -> None:
        self._password_file = password_file

    def start(self) -> str:
        """Start the network, and return its password."""
        try:
            _systemctl("start")
            return self._password_file.read_text().strip()
        except (OSError, subprocess.SubprocessError) as error:
            log = f"journalctl -u {HOTSPOT_UNIT}"
            if _exit_status() == RADIO_STAYS_OFF:
                raise HardwareError(
                    "the Wi-Fi stays off. Set its country in raspi-config, or see: {command}", command=log
                ) from error
            raise HardwareError(
                "the hotspot did not start. Try again, or see: {command}", command=log
            ) from error

    def stop(self) -> None:
        """Stop the network, so that the Pi goes back to the home's Wi-Fi."""
        with suppress(OSError, subprocess.SubprocessError):
            _systemctl("stop")


def _exit_status() -> str | None:
    with suppress(OSError, subprocess.SubprocessError):
        return _systemctl("show", "--value", "--property=ExecMainStatus")
    return None


def _systemctl(*arguments: str) -> str:
    command = ["systemctl", "--no-ask-password", *arguments, HOTSPOT_UNIT]
    return subprocess.run(command, check=True, timeout=60, capture_output=True, text=True).stdout.strip()
