"""The app as a process, its watchdog, and the doctor."""

import os
import signal
import socket
import subprocess
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

import pytest

from companion.diagnostics import doctor
from companion.storage.home import Home
from hardware.machine import Machine
from tests.support.command_line import json_of, vulkar
from tests.support.household import Household

on_linux = pytest.mark.skipif(sys.platform != "linux", reason="needs Unix sockets and an offscreen window")


@pytest.fixture
def systemd(monkeypatch):
    with TemporaryDirectory() as folder, socket.socket(socket.AF_UNIX, socket.SOCK_DGRAM) as listener:
        listener.bind(f"{folder}/notify")
        monkeypatch.setenv("NOTIFY_SOCKET", f"{folder}/notify")
        monkeypatch.setenv("WATCHDOG_USEC", "2000000")
        yield listener


def messages(listener):
    listener.setblocking(False)
    heard = []
    while True:
        try:
            heard.append(listener.recv(99).decode())
        except BlockingIOError:
            return heard


@on_linux
def test_the_watchdog_is_fed_only_while_both_the_screen_and_the_referee_are_alive(home, systemd):
    app, clock = (family := Household(home, cameras=())).app, family.clock

    def heard_while(*alive):
        for _ in range(8):
            clock.sleep(1)
            for thread in alive:
                thread()
        return messages(systemd)

    assert heard_while(app.step, app.beat) == ["READY=1"] + ["WATCHDOG=1"] * 7
    assert heard_while(app.step) == []
    heard_while(app.beat)
    assert heard_while(app.beat) == []
    assert heard_while(app.step, app.beat) == ["WATCHDOG=1"] * 8


@on_linux
@pytest.mark.parametrize("settings", ["format: 1", "format: 1\nbroken: ["], ids=["sound", "broken"])
def test_the_appliance_comes_up_refuses_a_second_copy_and_closes_on_sigterm(home, systemd, settings):
    (home / "settings.yaml").write_text(settings)
    command = [Path(sys.executable).with_name("vulkar"), "play", "--appliance", "--camera", "none"]
    with subprocess.Popen(
        command, env=os.environ | {"SDL_VIDEODRIVER": "offscreen"}, stderr=subprocess.PIPE
    ) as app:
        try:
            systemd.settimeout(90)
            assert [systemd.recv(99) for _ in range(3)] == [b"READY=1", b"WATCHDOG=1", b"WATCHDOG=1"]
            second = vulkar("play", "--camera", "none")
            assert (second.exit_code, "already running" in second.stderr) == (1, True)
            assert "In use by the running app" in json_of("doctor", "--language", "en")[0]["advice"]
            app.send_signal(signal.SIGTERM)
            assert (app.wait(30), b"Traceback" in app.stderr.read()) == (0, False)
        finally:
            app.kill()
    assert (home / "settings.yaml").read_text() == settings


def test_on_a_pc_the_doctor_says_what_is_absent(home):
    (home / "deck.yaml").write_text("format: 1\ncard: {}")
    findings = {f["check"]: f for f in json_of("doctor", "--camera", "none", "--language", "en")}
    assert list(findings) == [
        "camera",
        "buttons",
        "calibration",
        "screen",
        "sound",
        "power",
        "heat",
        "storage",
        "files",
        "phones",
    ]
    assert [findings[check]["ok"] for check in ("camera", "buttons", "calibration", "files")] == [False] * 4
    assert "did you mean cards?" in findings["files"]["advice"]
    assert "Pas de caméra" in vulkar("doctor", "--camera", "none", "--language", "fr").stdout


def test_a_hot_pi_on_a_weak_supply_is_told_so(home, tmp_path):
    readings = {
        "hwmon/hwmon2/name": "rpi_volt",
        "hwmon/hwmon2/in0_lcrit_alarm": "1",
        "thermal/thermal_zone0/temp": "83200",
    }
    for name, reading in readings.items():
        (path := tmp_path / "sys/class" / name).parent.mkdir(parents=True, exist_ok=True)
        path.write_text(f"{reading}\n")
    findings = {finding.check: finding for finding in doctor.of_machine(Home(home), Machine(tmp_path))}
    assert [findings[check].advice.key for check in ("power", "heat")] == ["doctor.weak", "doctor.hot"]


@on_linux
@pytest.mark.parametrize(("options", "restarts"), [(["--display", "cage"], True), (["--dry-run"], False)])
def test_one_command_copies_this_folder_to_the_pi_and_installs_it(tmp_path, options, restarts):
    stand_ins = {"ssh": 'cd "$PI" && sh -c "${@: -1}"', "sudo": 'echo "$*" >>"$PI/asked"'}
    for name, script in stand_ins.items():
        (tmp_path / name).write_text(f"#!/usr/bin/env bash\n{script}\n")
        (tmp_path / name).chmod(0o755)
    (pi := tmp_path / "pi").mkdir()
    command = [sys.executable, Path(__file__).parents[1] / "systemd/install_on_pi.py", "owner@pi", *options]
    subprocess.run(command, env={"PATH": f"{tmp_path}:{os.environ['PATH']}", "PI": str(pi)}, check=True)
    installing, *then = (pi / "asked").read_text().splitlines()
    assert (installing.split(), bool(then)) == (
        ["bash", "vulkar-installer/systemd/install.sh", *options],
        restarts,
    )
    copied = {str(path.relative_to(pi / "vulkar-installer")) for path in pi.rglob("*/*")}
    assert {"pyproject.toml", "systemd/install.sh", "companion/vision/weights/pieces.onnx"} <= copied
