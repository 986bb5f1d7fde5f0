"""Whole games with no window and no waiting: camera, referee and players are stepped in turn."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from random import Random

from calibration.layout import Layout
from companion.referee.commands import Fault, NewGame, Seat, edge
from companion.referee.options import Options
from companion.referee.referee import Referee
from companion.rules.game import Game
from companion.rules.history import History
from companion.rules.state import SEATS
from companion.simulation.careless_players import CarelessPlayers
from companion.simulation.players import Players
from companion.simulation.rig import Rig, SimulatedClock
from companion.simulation.tally import Tally
from hardware.buttons import ButtonBox, Pins
from hardware.mock.box import GameBox
from hardware.mock.pins import MockPins
from hardware.mock.room import Room

TAP_S = 1.0  # between two things that players do, when no camera sets the pace
GIVE_UP_S = 12 * 3600  # of simulated time


class Simulation:
    def __init__(self, game: Game, layout: Layout, pins: Pins, *, camera: bool) -> None:
        self.tally = Tally()
        self.clock = SimulatedClock()
        self.referee = Referee(game, Options(), self.clock)
        self._layout = layout
        self._camera = camera
        self._fingers = MockPins(pins)
        self._box = ButtonBox(pins, lambda *change: self.referee.post(edge(*change)), self._fingers.factory)

    def run(self, games: int, seed: int) -> Tally:
        luck = Random(seed)
        for index in range(games):
            self.play(SEATS[index % len(SEATS)], luck.getrandbits(32))
        return self.tally

    def play(self, players: int, seed: int) -> History:
        referee, clock, luck = self.referee, self.clock, Random(seed)
        room = self._room(seed, luck)
        pawns = luck.sample(list(room.box.pawns), players)
        pass_time: Callable[[], None]
        if self._camera:
            rig = Rig(self._layout, room, clock, clock.sleep)
            camera_thread, stopwatch = rig.watched_by(referee)
            pass_time = camera_thread.step
            rig.table.set_up(dict.fromkeys(pawns, referee.game.board.start))
            script = CarelessPlayers(
                referee, self._fingers.press, luck, self.tally, rig.table, stopwatch
            ).play()
        else:
            pass_time = partial(clock.sleep, TAP_S)
            script = Players(referee, self._fingers.press, luck, self.tally).play()

        referee.post(NewGame(tuple(map(Seat, pawns)), seed))
        referee.step()
        give_up = clock() + GIVE_UP_S
        for _ in script:
            referee.step()
            pass_time()
            referee.step()
            if clock() > give_up or Fault.INTERNAL in referee.faults:
                break
        else:
            self.tally.finished += 1
        self.tally.games += 1
        assert referee.match
        return referee.match.history

    def _room(self, seed: int, luck: Random) -> Room:
        """Besides whatever is behind the idol, a ridge hides one space of a trail."""
        layout = self._layout
        overhung = luck.choice([place.id for place in layout.places if place.kind == "trail"])
        return replace(
            Room.random(layout, seed), box=GameBox.random(seed, tuple(layout.perches)), overhung=(overhung,)
        )

    def close(self) -> None:
        self._box.close()
