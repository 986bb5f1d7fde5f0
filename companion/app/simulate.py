"""Whole games with no window and no waiting: camera, referee and players are stepped in turn."""

from contextlib import closing
from dataclasses import replace
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory

from calibration.layout import Layout
from companion.app.simulated import scratch_copy, simulated_application
from companion.data import DATA
from companion.diagnostics.faults import Fault
from companion.referee.commands import Seat
from companion.rules.state import SEATS
from companion.simulation.careless_players import CarelessPlayers
from companion.simulation.players import Players
from companion.simulation.rig import Rig, SimulatedClock
from companion.simulation.tally import Tally
from companion.storage.home import Home
from hardware.mock.box import GameBox
from hardware.mock.room import Room

TAP_S = 1.0  # between two things that players do, when no camera sets the pace
GIVE_UP_S = 12 * 3600  # of simulated time


class Simulation:
    """Scripted players on the owner's board, deck and house rules. Each game has its own room."""

    def __init__(self, home: Home, *, camera: bool, save: bool = False) -> None:
        self.tally = Tally()
        self.faults: set[Fault] = set()
        self._home = home
        self._layout = home.board().layout()
        self._camera = camera
        self._games = home.folder if save else None

    def run(self, games: int, seed: int) -> Tally:
        luck = Random(seed)
        for index in range(games):
            self.play(SEATS[index % len(SEATS)], luck.getrandbits(32))
        return self.tally

    def play(self, players: int, seed: int) -> None:
        clock, luck = SimulatedClock(), Random(seed)
        room = _room(self._layout, seed, luck)
        pawns = luck.sample(list(room.box.pawns), players)
        rig = Rig(self._layout, room, clock, clock.sleep) if self._camera else None
        with TemporaryDirectory() as folder:
            application, controls = simulated_application(
                self._scratch_home(Path(folder)), rig, clock, self._games
            )
            with closing(application):
                if rig:
                    rig.table.set_up(dict.fromkeys(pawns, controls.game.board.start))
                    script = CarelessPlayers(
                        controls, luck, self.tally, rig.table, application.camera.stopwatch
                    ).play()
                else:
                    script = Players(controls, luck, self.tally).play()
                application.new_game(tuple(map(Seat, pawns)), seed)
                application.step()
                for _ in script:
                    application.step()
                    application.camera.thread.step() if rig else clock.sleep(TAP_S)
                    application.step()
                    if clock() > GIVE_UP_S or {Fault.INTERNAL, Fault.VISION} & set(
                        application.faults.present
                    ):
                        break
                else:
                    self.tally.finished += 1
        self.tally.games += 1
        self.faults.update(application.faults.present)

    def _scratch_home(self, folder: Path) -> Home:
        """The players know the usual delays and the referee's die, whatever the owner prefers."""
        scratch = scratch_copy(self._home, folder, "board.yaml", "deck.yaml", "equipment.yaml")
        scratch.save(
            Home(DATA).settings().model_copy(update={"house_rules": self._home.settings().house_rules})
        )
        return scratch


def _room(layout: Layout, seed: int, luck: Random) -> Room:
    """Besides whatever is behind the idol, a ridge hides one place of a trail."""
    overhung = luck.choice([place.id for place in layout.places if place.kind == "trail"])
    box = GameBox.random(seed, tuple(layout.perches))
    return replace(Room.random(layout, seed), box=box, overhung=(overhung,))
