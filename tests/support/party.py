"""The real application with its phones on, at the loopback address, and a bare client for its socket."""

import asyncio
import json
import time
from concurrent.futures import ThreadPoolExecutor
from urllib.parse import urlsplit

import aiohttp
import msgspec

from companion.referee.commands import Confirm, Resume, Seat, Source
from companion.rules.actions import Roll
from companion.rules.game import Outcome
from companion.rules.history import History
from companion.rules.state import PLAIN
from hardware.network import Address
from tests.support.household import Household
from tests.support.stock import GAME, position

SEATS = Seat("red", "Léa"), Seat("blue", "Sam"), Seat("orange", "Maximilienne"), Seat("pink")
LONG_NAMES = tuple(
    map(
        Seat,
        ("red", "blue", "orange", "pink"),
        ("Maximilienne", "Marie-Amélie", "MOHAMMED-WAM", "Gwendoline M"),
    )
)
PATIENCE_S = 20


class Party(Household):
    def __init__(self, folder, seed=1, seats=SEATS, variants=PLAIN, **devices):
        super().__init__(folder, cameras=(), **devices)
        self.app.start()
        self.app.new_game(seats, seed, variants)
        self.app.step()
        self.seats = seats
        self.app.phones.switch(True)
        invitation = self.app.phones.invitation()
        self.links, self.spectators = invitation.links, invitation.spectators
        self.port = urlsplit(self.spectators).port
        self.site = f"http://127.0.0.1:{self.port}"
        self._clients = []

    def set_up(self, *players, **fields):
        history = History.dealt(GAME, Outcome(position(*players, **fields), ()))
        self.referee.submit(
            Source.APPLICATION, None, Resume(self.seats[: len(history.state.players)], history)
        )
        self.app.step()
        self.press_ok()
        return self

    def do(self, *commands):
        for command in commands:
            self.tap(command)
            self.app.step()
        return self

    def roll(self, pips=None):
        """Rolls, and lets the die come to rest."""
        self.do(Roll(pips)).wait(5)
        return self

    def new_game(self, *seats):
        self.app.new_game(seats)
        self.app.step()

    def press_ok(self):
        self.tap(Confirm())
        self.app.step()

    def restart(self):
        self.app.close()
        self._devices["phones_at"] = Address("127.0.0.1", self.port)
        self.switch_on().app.start()

    def wait(self, seconds):
        self.clock.sleep(seconds)
        self.app.step()

    def until(self, condition):
        deadline = time.monotonic() + PATIENCE_S
        while not (result := condition()):
            assert time.monotonic() < deadline
            time.sleep(0.003)
            self.app.step()
        return result

    def connect(self, **headers):
        self._clients.append(Client(self))
        return self._clients[-1].open(**headers)

    def join(self, link, language="en"):
        return self.connect().send({"type": "Hello", "key": key_of(link), "language": language})

    def close(self):
        for client in self._clients:
            client.close()
        self.app.close()


def key_of(link):
    return link.rpartition("#")[2]


class Client:
    """It steps the referee while it waits for a message."""

    def __init__(self, party):
        self._party, self._loop = party, asyncio.new_event_loop()
        self.kinds_received = []

    def _run(self, coroutine):
        """On another thread, since an open Playwright keeps an event loop running on this one."""
        with ThreadPoolExecutor(1) as thread:
            return thread.submit(self._loop.run_until_complete, coroutine).result()

    def open(self, **headers):
        async def connect():
            self._session = aiohttp.ClientSession()
            site = self._party.site
            return await self._session.ws_connect(f"{site}/socket", headers={"Origin": site} | headers)

        self._socket = self._run(connect())
        return self

    def send(self, message):
        self._run(self._socket.send_str(message if isinstance(message, str) else json.dumps(message)))
        return self

    def do(self, command, revision=None):
        revision = self._party.view.revision if revision is None else revision
        return self.send({"type": "Do", "revision": revision, "command": msgspec.to_builtins(command)})

    def next(self, *kinds):
        """None if the socket closes first."""

        async def receive():
            async for message in self._socket:
                self.kinds_received.append((content := message.json())["type"])
                if content["type"] in kinds:
                    return content
            return None

        task = self._loop.create_task(receive())
        self._party.until(lambda: self._run(asyncio.wait([task], timeout=0.003))[0])
        return task.result()

    def seat(self):
        """The seat whose cards come in the next message about the game, or None if it shows no game."""
        message = self.next("Show", "Standby")
        return message["view"]["own"]["seat"] if message["type"] == "Show" else None

    def close(self):
        if not self._loop.is_closed():
            self._run(self._session.close())
            self._loop.close()
