"""Whole games with no window and no waiting: camera, referee and players are stepped in turn."""

from collections.abc import Sequence
from contextlib import closing
from dataclasses import replace
from itertools import zip_longest
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory

from calibration.layout import Layout
from companion.app.simulated import scratch_copy, simulated_application
from companion.data import DATA
from companion.diagnostics.faults import Fault
from companion.referee.commands import Level, Seat
from companion.referee.mode import GameOver
from companion.referee.public_state import without_secrets
from companion.rules.state import PLAIN, SEATS, Variants
from companion.simulation.careless_players import CarelessPlayers
from companion.simulation.rig import Rig, SimulatedClock
from companion.simulation.tally import Tally
from companion.simulation.timed_players import Habit, TimedPlayers
from companion.storage.home import Home
from hardware.mock.box import GameBox
from hardware.mock.room import Room

GIVE_UP_S = 12 * 3600  # of simulated time


class Simulation:
    """Plays scripted games on the owner's board, deck and house rules, each in its own simulated room."""

    def __init__(
        self,
        home: Home,
        *,
        camera: bool,
        save: bool = False,
        variants: Variants = PLAIN,
        habit: Habit = Habit.PLAIN,
    ) -> None:
        self._habit = habit
        self._variants = variants
        self.tally = Tally()
        self.faults: set[Fault] = set()
        self._home = home
        self._layout = home.board().layout()
        self._camera = camera
        self._games = home.folder if save else None

    def run(self, games: int, seed: int) -> Tally:
        """Play games of two, three and four players in turn, and return what was counted."""
        rng = Random(seed)
        for index in range(games):
            self.play(SEATS[-1 if self._variants.teams else index % len(SEATS)], rng.getrandbits(32))
        return self.tally

    def contest(self, entrants: Sequence[Level | None], games: int, seed: int) -> list[int]:
        """Count each entrant's wins. None is a scripted player, and all move up a seat after each game."""
        rng, count, wins = Random(seed), len(entrants), [0] * len(entrants)
        for index in range(games):
            seated = [(seat - index) % count for seat in range(count)]
            for winner in self.play(count, rng.getrandbits(32), [entrants[each] for each in seated]):
                wins[seated[winner]] += 1
        return wins

    def play(self, players: int, seed: int, rivals: Sequence[Level | None] = ()) -> tuple[int, ...]:
        """Play one game, and return the seats that won."""
        clock, rng = SimulatedClock(), Random(seed)
        room = _room(self._layout, seed, rng)
        pawns = rng.sample(list(room.box.pawns), players)
        rig = Rig(self._layout, room, clock, clock.sleep) if self._camera else None
        with TemporaryDirectory() as folder:
            application, controls = simulated_application(
                self._scratch_home(Path(folder)), rig, clock, self._games
            )
            with closing(application):
                application.games.stand_aside()
                timed = TimedPlayers(controls, rng, self.tally, self._habit)
                if rig:
                    rig.table.set_up(dict.fromkeys(pawns, controls.game.board.start))
                    script = CarelessPlayers(
                        controls, rng, self.tally, rig.table, application.camera.stopwatch
                    ).play()
                else:
                    script = timed.play()
                seats = tuple(
                    Seat(pawn, rival=rival, young=self._habit is Habit.YOUNG)
                    for pawn, rival in zip_longest(pawns, rivals)
                )
                application.new_game(seats, seed, self._variants)
                application.step()
                for _ in script:
                    application.step()
                    application.camera.thread.step() if rig else clock.sleep(timed.idle_s)
                    application.step()
                    if clock() > GIVE_UP_S or {Fault.INTERNAL, Fault.VISION} & set(
                        application.faults.present
                    ):
                        break
                else:
                    self.tally.finished += 1
        self.tally.games += 1
        self.faults.update(application.faults.present)
        view = application.referee.view()
        return (
            without_secrets(view.state).team_of(view.mode.winner)
            if view and isinstance(view.mode, GameOver)
            else ()
        )

    def _scratch_home(self, folder: Path) -> Home:
        """Copy the owner's files, but with the default delays and die, which the scripted players expect."""
        scratch = scratch_copy(self._home, folder, "board.yaml", "deck.yaml", "equipment.yaml")
        scratch.save(
            Home(DATA).settings().model_copy(update={"house_rules": self._home.settings().house_rules})
        )
        return scratch


def _room(layout: Layout, seed: int, rng: Random) -> Room:
    """Return a random room and box, in which a ridge hides one place besides whatever is behind the idol."""
    overhung = rng.choice([place.id for place in layout.places if place.kind == "trail"])
    box = GameBox.random(seed, tuple(layout.perches))
    return replace(Room.random(layout, seed).troubled(), box=box, overhung=(overhung,))
