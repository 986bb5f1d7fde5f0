"""Switching phones on: from the command line, after a restart, and with the Pi's own Wi-Fi."""

import os
import re
import socket
import subprocess
import sys
import urllib.request
from contextlib import closing

import pytest

from companion.rules.steps import Over
from companion.text import Catalogue
from hardware.network import Address, Hotspot
from tests.support.household import Household
from tests.support.party import Party


def advice(family):
    return Catalogue("en")(family.app.phones.invitation().finding.advice)


@pytest.mark.exam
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


def test_with_no_game_a_page_is_told_that_it_is_connected(home):
    with closing(Party(home)) as party:
        party.set_up("dock", "start", agenda=(Over(0),), holder=0).restart()
        for link in party.links[0], party.spectators:
            assert party.join(link).next("Standby")["text"].startswith("Connected to the table. Waiting")


def test_a_page_is_told_when_phones_are_switched_off(party):
    page = party.join(party.links[0])
    page.next("Show")
    party.app.phones.switch(False)
    assert page.next("Bye")["text"].startswith("Phones have been switched off")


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
