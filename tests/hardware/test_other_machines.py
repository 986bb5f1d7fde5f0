"""Windows, macOS, a newer Python and a Pi's radio, all as stand-ins."""

import os
import shutil
import subprocess
import sys
import tomllib
from pathlib import Path
from types import SimpleNamespace

import cv2
import pytest
from packaging.requirements import Requirement
from packaging.specifiers import SpecifierSet

from hardware import HardwareError, addresses
from hardware.camera import usb
from hardware.network import Hotspot

ROOT = Path(__file__).parents[2]
PROJECT = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["project"]
on_linux = pytest.mark.skipif(sys.platform != "linux", reason="the stand-ins are shell scripts")


@pytest.fixture
def program(tmp_path, monkeypatch):
    """Puts a shell script first on the PATH."""
    monkeypatch.setenv("PATH", f"{tmp_path}{os.pathsep}{os.environ['PATH']}")

    def install(name, script):
        (tmp_path / name).write_text(f"#!/usr/bin/env bash\ncd {tmp_path}\n{script}\n")
        (tmp_path / name).chmod(0o755)

    return install


@on_linux
@pytest.mark.skipif(not shutil.which("make"), reason="needs make")
@pytest.mark.parametrize(("minor", "fits"), [(10, False), (11, True), (14, True), (15, False)])
def test_make_demo_says_which_pythons_will_do(tmp_path, program, minor, fits):
    pretend = f"import sys; sys.version_info = (3, {minor}, 0)"
    program(
        "python3", f'[[ $1 == -c ]] && exec {sys.executable} -c "{pretend}; $2"; echo making a venv; exit 1'
    )
    command = ["make", "-C", ROOT, "demo", f"VENV={tmp_path}/venv", "PYTHON=python3"]
    made = subprocess.run(command, capture_output=True, text=True, check=False)
    assert ("making a venv" in made.stdout, f"3.{minor}" in SpecifierSet(PROJECT["requires-python"])) == (
        fits,
        fits,
    )
    assert (
        f"needs Python 3.11 to 3.14, the newest that Kivy supports, and python3 is 3.{minor}" in made.stderr
    ) != fits


@pytest.mark.parametrize(("system", "newest"), [("darwin", "4.12.0.88"), ("win32", "4.14.0.94")])
def test_a_mac_gets_an_opencv_that_has_no_sdl_of_its_own(system, newest):
    versions = ["4.11.0.86", "4.12.0.88", "4.13.0.92", "4.14.0.94", "5.1.0.1"]
    for need in map(Requirement, PROJECT["dependencies"]):
        if "opencv" in need.name and (not need.marker or need.marker.evaluate({"sys_platform": system})):
            versions = list(need.specifier.filter(versions))
    assert versions[-1] == newest


@pytest.mark.parametrize(("system", "backend"), [("win32", cv2.CAP_MSMF), ("darwin", cv2.CAP_AVFOUNDATION)])
def test_webcams_are_listed_without_being_opened(monkeypatch, system, backend):
    listed = {backend: [SimpleNamespace(index=0), SimpleNamespace(index=1)]}
    monkeypatch.setitem(sys.modules, "cv2_enumerate_cameras", SimpleNamespace(enumerate_cameras=listed.get))
    monkeypatch.setattr(usb, "sys", SimpleNamespace(platform=system))
    monkeypatch.setattr(cv2, "VideoCapture", lambda *_: pytest.fail("a webcam was opened"))
    assert usb.usb_cameras() == [0, 1]


def test_windows_is_told_to_open_webcams_quickly_before_opencv_is_loaded():
    variable = "OPENCV_VIDEOIO_MSMF_ENABLE_HW_TRANSFORMS"
    script = f"import os, sys, companion; print('cv2' in sys.modules, os.environ['{variable}'])"
    bare = {name: value for name, value in os.environ.items() if name != variable}
    assert subprocess.check_output([sys.executable, "-c", script], env=bare, text=True) == "False 0\n"


WINDOWS_ROUTES = """Itin\xe9raires actifs\xa0:\r
Destination r\xe9seau    Masque r\xe9seau  Adr. passerelle   Adr. interface M\xe9trique\r
          0.0.0.0          0.0.0.0      192.168.7.1     192.168.7.20    281\r
          0.0.0.0          0.0.0.0         10.0.0.1         10.0.0.5     35\r
"""
MAC_ROUTE = "   route to: default\n    gateway: 10.0.0.1\n  interface: en0\n"
LINUX_ROUTES = """Iface\tDestination\tGateway \tFlags\tRefCnt\tUse\tMetric\tMask\t\tMTU\tWindow\tIRTT
eth1\t00000000\t0107A8C0\t0003\t0\t0\t700\t00000000\t0\t0\t0
wlan0\t00000000\t0100000A\t0003\t0\t0\t600\t00000000\t0\t0\t0
vboxnet0\t0038A8C0\t00000000\t0001\t0\t0\t0\t00FFFFFF\t0\t0\t0
"""


def machine_with(monkeypatch, tmp_path, system, routes, adapters):
    found = [
        SimpleNamespace(
            name="{GUID}" if system == "win32" else name, nice_name=name, ips=[SimpleNamespace(ip=ip)]
        )
        for name, ip in adapters.items()
    ]
    (tmp_path / "route").write_text(routes, "utf-8")
    monkeypatch.setattr(addresses.ifaddr, "get_adapters", lambda: found)
    monkeypatch.setattr(addresses, "sys", SimpleNamespace(platform=system))
    monkeypatch.setattr(addresses, "ROUTES", tmp_path / "route")
    monkeypatch.setattr(addresses, "_output_of", lambda *command: routes)
    monkeypatch.setattr(addresses, "_default_route", addresses._default_route.__wrapped__)


@pytest.mark.parametrize(
    ("system", "routes", "names"),
    [
        (
            "win32",
            WINDOWS_ROUTES,
            ["VirtualBox Host-Only Ethernet Adapter", "Realtek USB GbE", "Intel Wi-Fi 6"],
        ),
        ("darwin", MAC_ROUTE, ["bridge100", "en5", "en0"]),
        ("linux", LINUX_ROUTES, ["vboxnet0", "eth1", "wlan0"]),
    ],
    ids=["Windows", "macOS", "Linux"],
)
@pytest.mark.parametrize("has_a_router", [True, False])
def test_the_code_names_the_default_routes_address_and_a_virtual_one_last(
    monkeypatch, tmp_path, system, routes, names, has_a_router
):
    adapters = dict(zip(names, ["192.168.56.1", "192.168.7.20", "10.0.0.5"], strict=True))
    machine_with(monkeypatch, tmp_path, system, routes * has_a_router, adapters)
    real = ["10.0.0.5", "192.168.7.20"] if has_a_router else ["192.168.7.20", "10.0.0.5"]
    assert addresses.home_addresses() == [*real, "192.168.56.1"]


def test_the_hotspot_outranks_the_default_route_and_a_vpn_is_never_named(monkeypatch, tmp_path):
    adapters = {
        "tun0": "10.8.0.2",
        "wlan0": "10.0.0.5",
        "wlan1": addresses.HOTSPOT_ADDRESS,
        "lo": "127.0.0.1",
    }
    machine_with(monkeypatch, tmp_path, "linux", LINUX_ROUTES, adapters)
    assert addresses.home_addresses() == [addresses.HOTSPOT_ADDRESS, "10.0.0.5"]


# Its radio is ready once it has been waited for so many times.
NMCLI = """
ready() {{ (($(cat waits 2>/dev/null | wc -l) >= {waits})); }}
case "$*" in
*"device status") echo wifi-p2p:disconnected; ready && echo wifi:disconnected || echo wifi:unavailable ;;
*"connection up"*) ready && exit {status} || exit 4 ;;
esac
"""
SYSTEMCTL = f"""
if [[ $2 == show ]]; then exec cat status; fi
STATE_DIRECTORY=$PWD bash {ROOT}/systemd/hotspot.sh "$2"
echo $? >status
[[ $(cat status) == 0 ]]
"""


@on_linux
@pytest.mark.parametrize(
    ("waits", "status", "problem"),
    [(6, 0, None), (999, 0, "Set its country"), (0, 4, "Try again"), (0, 3, "Try again")],
    ids=["slow radio", "no radio", "refused", "timed out"],
)
def test_the_hotspot_waits_for_the_radio_and_blames_the_country_only_if_it_stays_off(
    tmp_path, program, waits, status, problem
):
    program("nmcli", NMCLI.format(waits=waits, status=status))
    program("systemctl", SYSTEMCTL)
    program("sleep", "echo >>waits")
    (tmp_path / "password").write_text("abcd2345\n")
    if problem:
        with pytest.raises(HardwareError, match=problem):
            Hotspot(tmp_path / "password").start()
    else:
        assert Hotspot(tmp_path / "password").start() == "abcd2345"
