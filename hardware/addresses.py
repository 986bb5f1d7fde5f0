"""The addresses at which a phone may find this machine, and which of them to put in a QR code."""

import re
import subprocess
import sys
from functools import lru_cache
from ipaddress import ip_address
from pathlib import Path

import ifaddr

HOTSPOT_ADDRESS = "10.86.0.1"
ROUTES = Path("/proc/net/route")
# Both are matched against an adapter's readable name. No phone is behind a container's network or a VPN.
UNREACHABLE = re.compile(
    r"^(docker|br-|veth|virbr|u?tun|tap|wg)|tailscale|wireguard|vpn|wintun", re.IGNORECASE
)
# These are nearly always a virtual machine's, but a phone may be on one, as when a Mac shares its internet.
VIRTUAL = re.compile(r"^(bridge\d|vboxnet|vmnet|vnic)|virtual|vmware", re.IGNORECASE)


def home_addresses() -> list[str]:
    """List this machine's private IPv4 addresses. The one that a phone most likely reaches comes first."""
    adapters = {
        ip.ip: adapter.nice_name
        for adapter in ifaddr.get_adapters()
        for ip in adapter.ips
        if isinstance(ip.ip, str) and _is_private(ip.ip) and not UNREACHABLE.search(adapter.nice_name)
    }
    towards_router = _default_route(frozenset(adapters)) if len(adapters) > 1 else None

    def unlikeliness(address: str) -> tuple[bool, ...]:
        return (
            address != HOTSPOT_ADDRESS,
            towards_router not in (address, adapters[address]),
            bool(VIRTUAL.search(adapters[address])),
            not address.startswith("192.168."),
        )

    return sorted(adapters, key=unlikeliness)


def _is_private(address: str) -> bool:
    ip = ip_address(address)
    return not (ip.is_global or ip.is_loopback or ip.is_link_local)


@lru_cache(maxsize=1)
def _default_route(addresses: frozenset[str]) -> str | None:
    """Name the adapter that leads to the router (on Windows, give its address). Nothing is sent.

    The system is asked again only when this machine's `addresses` change, since a screen polls this.
    """
    try:
        if sys.platform == "linux":
            routes = re.findall(r"(?m)^(\S+)\s+0{8}(?:\s+\S+){4}\s+(\d+)\s+0{8}\s", ROUTES.read_text())
        elif sys.platform == "win32":
            table = _output_of("route", "print", "-4", "0.0.0.0")
            routes = re.findall(r"(?m)^\s*0\.0\.0\.0\s+0\.0\.0\.0\s.*\s([\d.]+)\s+(\d+)\s*$", table)
        else:
            route = _output_of("route", "-n", "get", "default")
            routes = [(name, 0) for name in re.findall(r"interface: (\S+)", route)]
    except (OSError, subprocess.SubprocessError):
        return None
    return str(min(routes, key=lambda route: int(route[1]))[0]) if routes else None  # the lowest metric wins


def _output_of(*command: str) -> str:
    return subprocess.run(command, capture_output=True, timeout=3, check=True).stdout.decode("latin-1")
