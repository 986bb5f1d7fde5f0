from typing import NamedTuple

import pytest
from msgspec.structs import replace

from companion.referee.chances import open_chances
from companion.referee.commands import NewGame, Press, Release, Seat, Source
from companion.referee.mode import viewing_in
from companion.referee.options import Options
from companion.referee.permissions import may_send
from companion.referee.referee import Referee
from companion.referee.table.marble_routes import MarbleRoutes
from companion.referee.views.publisher import Publisher
from companion.rules.game import Outcome
from companion.rules.history import History
from companion.simulation.players import Controls
from companion.simulation.rig import SimulatedClock
from companion.text import Catalogue
from companion.vision.marbles.flight import Flight, Passage, Streak
from companion.vision.sighting import CameraState, Outline, PawnSighting, Sighting
from hardware.buttons import Key
from tests.support.stock import GAME, LAYOUT, position

PAWNS = ["red", "blue", "orange", "pink"]
NAMES = [pawn.capitalize() for pawn in PAWNS]
ENGLISH = Catalogue("en")
FIXED_PAUSES = {"countdown": 3, "after_turn": 1.5}


def standing(place, shift_mm=0):
    east, south, _ = LAYOUT.by_id[place].mm
    return PawnSighting({place: 0.9}, 0.95, Outline(east + shift_mm, south, 4), 0.9)


def lying(place):
    east, south, _ = LAYOUT.by_id[place].mm
    return PawnSighting({place: 0.9}, 0.05, Outline(east, south, 8), 0.9)


def roll_of(marble="marble_east", places=("thunder_3",), **passages):
    """A marble that was followed. It goes wide of each pawn whose Passage is not given."""
    path = tuple((30 * step, 0) for step in range(5))
    pawns = dict.fromkeys(PAWNS, Passage(0)) | passages
    return Flight((Streak(marble, path, tuple(range(5)), places),), pawns, dict.fromkeys(LAYOUT.by_id, 0))


def views_with(match, history):
    """The views of a match, were its history this other one with the same public face."""
    publisher = Publisher()
    publisher.publish(replace(match.snapshot(), history=history, chances=open_chances(history)))
    return publisher.latest


class Hand(NamedTuple):
    seat: int
    cards: tuple | None  # None while they are covered


class Sitting:
    """A referee in a chosen position, with a clock and a camera that the test drives."""

    def __init__(self, *players, options=None, shut_down=lambda: None, rivals=(), young=(), **fields):
        self.clock, self.marble_routes = SimulatedClock(), MarbleRoutes()
        self.watched = frozenset(LAYOUT.by_id)
        self.save = None
        self.referee = Referee(
            GAME,
            Options(**{"mashing_s": 0} | (options or {})),
            self.clock,
            marble_routes=self.marble_routes,
            save=lambda game: self.save and self.save(game),
            shut_down=shut_down,
            when_failed=lambda: pytest.fail("the referee met an error"),
        )
        self.controls = Controls(self.referee, GAME, self.clock, self.press)
        state = position(*players, **fields)
        levels = dict(rivals)
        self.send(
            NewGame(
                tuple(
                    Seat(pawn, rival=levels.get(seat), young=seat in young)
                    for seat, pawn in enumerate(PAWNS[: len(state.players)])
                )
            )
        )
        self.match.position.history = History.dealt(GAME, Outcome(state, ()))
        self.table = {
            pawn: (lying if player.lying else standing)(player.place)
            for pawn, player in zip(PAWNS, state.players, strict=False)
        }
        self.see()

    @property
    def match(self):
        return self.referee._match

    @property
    def history(self):
        return self.match.position.history

    @property
    def state(self):
        return self.match.position.state

    @property
    def view(self):
        return self.referee.view()

    @property
    def hand(self):
        """What the table's screen would show of somebody's cards."""
        viewing = viewing_in(self.view.mode)
        return viewing and Hand(
            viewing.seat, self.referee.view(viewing.seat).cards if viewing.shown else None
        )

    @property
    def says(self):
        view = self.view
        return " ".join(ENGLISH(line, NAMES) for line in (view.prompt, *view.warnings, *view.details))

    @property
    def asks_for(self):
        """What the rings on the map are for."""
        view = self.view
        pawns = [
            f"{NAMES[pawn.seat]} {'lying' if pawn.lying else 'standing'} on {pawn.place}"
            for pawn in view.pawns_to_restore
        ]
        return [*pawns, *[f"jewel on {view.state.jewel.dropped_on}"] * view.jewel_astray, *view.empty_perches]

    def ask(self, sender, command):
        reply = self.referee.submit(sender, self.view.revision, command)
        self.referee.step()
        return reply.result(0)

    def send(self, *commands):
        """Each from its usual sender."""
        for command in commands:
            sender = next(
                source for source in reversed(Source) if may_send(source, command) or source is Source.SCREEN
            )
            self.referee.submit(sender, self.view and self.view.revision, command)
        self.referee.step()
        return self

    tap = send

    def press(self, *buttons):
        return self.send(*(edge(button) for button in buttons for edge in (Press, Release)))

    def hold(self, *buttons):
        return self.send(*map(Press, buttons))

    def release(self, button):
        return self.send(Release(button))

    def roll(self):
        return self.press(Key.ROLL)

    def choose(self, label):
        (choice,) = (choice for choice in self.view.choices if ENGLISH(choice.label, NAMES) == label)
        return self.tap(choice.command)

    def wait(self, seconds):
        self.clock.sleep(seconds)
        return self.send()

    def see(
        self, away=(), loose=0, camera_state=CameraState.STILL, covered=(), jewel=None, flight=None, **pawns
    ):
        """The table settles with these changes. A pawn is a PawnSighting, or the place where it stands."""
        self.clock.sleep(0.01)
        self.table |= {
            name: standing(pawn) if isinstance(pawn, str) else pawn for name, pawn in pawns.items()
        }
        marbles = {perch: perch not in away for perch in LAYOUT.perches}
        seen = (dict(self.table), marbles, loose, self.watched, frozenset(covered), jewel, flight)
        return self.send(Sighting(self.clock(), 1, CameraState.HAND if covered else camera_state, *seen))
