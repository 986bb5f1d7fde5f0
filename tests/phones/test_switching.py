"""Switching phones on: from the command line, after a restart, and with the Pi's own Wi-Fi."""

import os
import re
import socket
import subprocess
import sys
import urllib.request
from contextlib import closing
from pathlib import Path

import pytest

from companion.referee.commands import Seat
from companion.storage.links_file import load_links
from companion.text import Catalogue
from hardware.network import Address, Hotspot
from tests.support.household import Household
from tests.support.party import Party


def advice(family):
    return Catalogue("en")(family.app.phones.invitation().finding.advice)


@pytest.mark.skipif(sys.platform != "linux", reason="the window is drawn off screen")
def test_the_demo_prints_a_link_for_each_seat():
    command = [
        sys.executable,
        "-c",
        "from companion.cli import main; main()",
        "demo",
        "--phones",
        "127.0.0.1:0",
    ]
    environment = os.environ | {"SDL_VIDEODRIVER": "offscreen"}
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True, env=environment) as demo:
        try:
            links = [demo.stdout.readline() for _ in range(4)]
            with urllib.request.build_opener(urllib.request.ProxyHandler({})).open(links[0].strip()) as page:
                assert b"main.js" in page.read()
        finally:
            demo.kill()
    assert len({link for link in links if re.fullmatch(r"http://127.0.0.1:\d+/#[\w-]{22}\n", link)}) == 4


def test_links_outlast_a_restart_and_a_new_game_of_the_same_players(party):
    party.restart()
    party.app.new_game((Seat("blue", "Sam"), Seat("red", "Tom")))
    party.app.step()
    assert party.join(party.links[1]).next("Show")["view"]["seat"] == 0
    assert party.join(party.links[0]).next("Bye")["reason"] == "unknown"


def test_the_released_file_opens():
    stored = load_links(Path(__file__).parents[1] / "storage/format_1")
    assert (stored.on, [(link.seat.name, link.claimed) for link in stored.links]) == (
        True,
        [("Léa", True), ("Sam", False)],
    )


def test_a_port_in_use_is_named(home):
    with socket.create_server(("127.0.0.1", 0)) as other:
        family = Household(home, cameras=(), phones_at=Address(*other.getsockname()))
        family.app.phones.switch(True)
    assert "Address already in use" in advice(family)


@pytest.mark.skipif(sys.platform != "linux", reason="the stand-in is a shell script")
@pytest.mark.parametrize("status", [0, 1])
def test_the_hotspot_shows_its_password_or_why_it_did_not_start(home, tmp_path, monkeypatch, status):
    systemctl = tmp_path / "systemctl"
    systemctl.write_text(f'#!/bin/sh\necho "$2" >> {tmp_path}/calls\nexit {status}')
    systemctl.chmod(0o755)
    (tmp_path / "password").write_text("abcd2345\n")
    monkeypatch.setenv("PATH", str(tmp_path))
    with closing(Party(home, hotspot=Hotspot(tmp_path / "password"))) as party:
        party.app.phones.switch_hotspot(True)
        party.until(lambda: "starting" not in advice(party))
        assert party.app.phones.invitation().wifi == (None if status else ("vulkar", "abcd2345"))
        assert ("did not start" in advice(party)) is bool(status)
        party.app.phones.switch(False)
        party.until(lambda: (tmp_path / "calls").read_text().split()[-1] == "stop")
