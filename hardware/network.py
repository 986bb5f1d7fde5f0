"""The home network, and the Pi's own hotspot for homes that have none."""

import socket
import subprocess
from contextlib import suppress
from ipaddress import ip_address
from pathlib import Path
from typing import NamedTuple

import ifaddr

from hardware import HardwareError

EVERY_ADDRESS = "0.0.0.0"
NOT_FOR_PHONES = ("docker", "br-", "veth", "virbr", "tun", "tap", "wg", "tailscale")
HOTSPOT_UNIT = "vulkar-hotspot.service"
HOTSPOT_ADDRESS = "10.86.0.1"


class Address(NamedTuple):
    """Where the phones' server listens. Port 0 is any free one."""

    host: str = EVERY_ADDRESS
    port: int = 8086


def is_at_home(address: str) -> bool:
    """Whether it cannot be the internet's."""
    return not ip_address(address).is_global


def home_addresses() -> list[str]:
    """This machine's, at which a phone may find it. The likeliest comes first."""
    adapters = (adapter for adapter in ifaddr.get_adapters() if not adapter.name.startswith(NOT_FOR_PHONES))
    found = (ip_address(ip.ip) for adapter in adapters for ip in adapter.ips if isinstance(ip.ip, str))
    usable = [str(ip) for ip in found if not (ip.is_global or ip.is_loopback or ip.is_link_local)]
    return sorted(usable, key=lambda ip: (ip != HOTSPOT_ADDRESS, not ip.startswith("192.168.")))


def reserve(address: Address) -> socket.socket:
    """A socket that holds the address, and does not listen yet."""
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
        """Returns its password."""
        try:
            _systemctl("start")
            return self._password_file.read_text().strip()
        except (OSError, subprocess.SubprocessError) as error:
            raise HardwareError(
                "the hotspot did not start. Set the Wi-Fi country in raspi-config, or see: {command}",
                command=f"journalctl -u {HOTSPOT_UNIT}",
            ) from error

    def stop(self) -> None:
        with suppress(OSError, subprocess.SubprocessError):
            _systemctl("stop")


def _systemctl(verb: str) -> None:
    command = ["systemctl", "--no-ask-password", verb, HOTSPOT_UNIT]
    subprocess.run(command, check=True, timeout=60, capture_output=True)
