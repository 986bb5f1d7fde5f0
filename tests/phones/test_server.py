"""The socket and the site, tried by clients that are wrong, rude or slow."""

import http.client
import logging
import socket
import zipfile
from contextlib import ExitStack, closing, suppress

import aiohttp
import pytest

from companion.referee.commands import Redo, ShowCards, Undo, Wait
from companion.rules.actions import Play, Roll, SetTurn
from companion.rules.cards import Card
from companion.ui.web import limits
from companion.ui.web.gate import FORBIDDEN, Gate
from tests.support.household import Household
from tests.support.party import key_of
from tests.support.scene import holding


def get(party, path="/", method="GET", **headers):
    with closing(http.client.HTTPConnection("127.0.0.1", party.port, timeout=20)) as connection:
        connection.request(method, path, headers=headers)
        return connection.getresponse()


def test_nothing_listens_until_phones_are_switched_on_or_after_they_are_off(party, tmp_path):
    family = Household(tmp_path, cameras=())
    family.app.start()
    assert not family.app.phones.are_on
    party.app.phones.switch(False)
    party.restart()
    with pytest.raises(ConnectionRefusedError):
        get(party)


def test_a_seat_plays_and_everyone_sees_it(party):
    party.set_up("start", "start", rolls=(4,))
    first, television = party.join(party.links[0], "fr"), party.join(party.spectators)
    assert first.next("Show")["view"]["prompt"] == "Léa, lance le dé"
    assert television.next("Show")["view"]["own"] is None
    first.do(Roll())
    assert television.next("Show")["view"]["prompt"] == "Léa, move 4 spaces"


@pytest.mark.parametrize("key", ["x" * 22, "é"])
def test_a_wrong_link_is_shown_nothing(party, key):
    client = party.join(f"#{key}")
    assert client.next("Bye")["reason"] == "unknown"
    assert client.kinds_received == ["Bye"]


def test_a_phone_acts_for_its_own_seat_alone(party):
    party.set_up(holding("beach_2", Card.DOUBLE), holding("start", Card.FIREBALL))
    before, second, television = (
        party.history.latest,
        party.join(party.links[1]),
        party.join(party.spectators),
    )
    for command in Roll(), Play(0, Card.DOUBLE), Wait(0), ShowCards(1), Undo(), Redo(), SetTurn(1):
        for client in second, television:
            assert client.do(command).next("TapRefused")["text"] == "That is not yours to do."
    assert second.do(Play(1, Card.DOUBLE)).next("TapRefused")["text"] == "You do not have that card."
    assert second.do(Play(1, Card.FIREBALL), revision=0).next("TapRefused")["text"].startswith("Too late")
    assert (party.history.latest, party.view.warnings) == (before, ())


@pytest.mark.parametrize(
    "message",
    [
        "{",
        "[" * 900,
        "null",
        {"type": "Do", "revision": "1", "command": {"type": "Roll"}},
        {"type": "Do", "revision": 1, "command": {"type": "NewGame", "seats": []}},
        {"type": "Do", "revision": 1, "command": {"type": "Press", "button": "undo"}},
        {"type": "Do", "revision": 1, "command": {"type": "Move", "end": "x" * limits.MESSAGE_BYTES}},
    ],
)
def test_a_malformed_message_ends_the_connection_and_changes_nothing(party, message):
    before = party.history.latest
    for client in party.connect(), party.join(party.links[0]):
        assert client.send(message).next("TapRefused") is None
    assert (party.history.latest, party.faults) == (before, ())


def test_too_many_taps_spectators_and_connections_are_refused(party):
    client = party.join(party.links[1])
    for _ in range(3 * limits.MESSAGE_BURST):
        client.do(Roll())
    assert client.next("Bye")["reason"] == "too_fast"
    for _ in range(limits.SPECTATORS):
        assert party.join(party.spectators).next("Show")
    assert party.join(party.spectators).next("Bye")["reason"] == "full"
    with ExitStack() as held:
        for _ in range(limits.CONNECTIONS_OF_A_DEVICE):
            last = held.enter_context(socket.create_connection(("127.0.0.1", party.port), timeout=20))
        assert last.recv(12) == b"HTTP/1.1 503"


def handshake(party, key="dGhlIHNhbXBsZSBub25jZQ=="):
    connection = socket.create_connection(("127.0.0.1", party.port), timeout=3)
    headers = [f"Host: 127.0.0.1:{party.port}", f"Origin: {party.site}", f"Sec-WebSocket-Key: {key}"]
    upgrade = ["Upgrade: websocket", "Connection: Upgrade", "Sec-WebSocket-Version: 13"]
    connection.sendall("\r\n".join(["GET /socket HTTP/1.1", *headers, *upgrade, "", ""]).encode())
    return connection


def test_frames_that_make_no_message_count_towards_the_limit(party, monkeypatch):
    monkeypatch.setattr(limits, "STRANGER_S", 60)
    opening, continuation = b"\x01\x80\0\0\0\0", b"\x00\x80\0\0\0\0"  # masked, empty and unfinished
    with handshake(party) as connection:
        assert connection.recv(999).startswith(b"HTTP/1.1 101")
        with suppress(ConnectionError):
            connection.sendall(opening + continuation * 50_000)
            assert connection.recv(999) == b""
    assert party.join(party.links[0]).next("Show")


@pytest.mark.parametrize("key", ["é" * 24, "dGhlIHNhbXBsZSBub25jZQ==\r\nSec-WebSocket-Protocol: other"])
def test_an_odd_handshake_is_refused_without_a_line_in_the_log(party, caplog, key):
    with handshake(party, key) as connection:
        assert (connection.recv(12), caplog.text) == (b"HTTP/1.1 400", "")


def test_a_spectators_link_may_be_typed_without_its_sign(party):
    key = key_of(party.spectators)
    assert [get(party, path).headers["Location"] for path in (f"/{key}", f"/%23{key}")] == [f"/#{key}"] * 2
    assert "with its # and the letters after it" in party.join("#").next("Bye")["text"]


def test_an_address_of_the_internet_is_turned_away():
    gate = Gate(lambda: None)
    assert (gate.refusal("1.2.3.4"), gate.refusal("192.168.1.9")) == (FORBIDDEN, None)


def test_a_page_that_never_reads_holds_nobody_up(party):
    party.set_up("start", "start", rolls=(4,))
    party.join(party.links[1])
    with socket.create_connection(("127.0.0.1", party.port)) as half_a_request:
        half_a_request.send(b"GET / HT")
        party.join(party.links[0]).do(Roll())
        assert party.until(lambda: party.view.dice) == (4,)


def test_other_sites_and_other_files_are_kept_out(party):
    assert "default-src 'self'" in get(party).headers["Content-Security-Policy"]
    assert get(party, Host=f"elsewhere.invalid:{party.port}").status == 421
    assert get(party, method="POST").status == 405
    for path in "/../server.py", "/%2e%2e/server.py", "/messages.d.ts", "/phones.json":
        assert get(party, path).status == 404
    for origin in "http://elsewhere.invalid", "null":
        with pytest.raises(aiohttp.WSServerHandshakeError, match="403"):
            party.connect(Origin=origin)


def test_a_claimed_code_is_hidden_and_showing_it_again_drops_the_phone(party):
    first = party.join(party.links[0])
    first.next("Show")
    assert party.app.phones.invitation().links == (None, *party.links[1:])
    party.app.phones.renew(0)
    assert first.next("Bye")["reason"] == "dropped"
    assert party.join(party.links[0]).next("Bye")["reason"] == "unknown"
    assert party.join(party.app.phones.invitation().links[0]).next("Show")


def test_a_second_page_takes_the_seat_and_the_first_is_told(party):
    first = party.join(party.links[0])
    first.next("Show")
    assert party.join(party.links[0]).next("Show")
    assert first.next("Bye")["reason"] == "elsewhere"


def test_a_link_has_128_bits_and_is_in_no_log_or_report(party, caplog):
    caplog.set_level(logging.DEBUG)
    key = key_of(party.links[0])
    party.join(party.links[0]).send(key).next("Bye")
    get(party, f"/{key}")
    with zipfile.ZipFile(party.app.write_report().result()) as report:
        assert not any(key.encode() in report.read(name) for name in report.namelist())
    assert key not in caplog.text
    assert len(key) * 6 >= 128
