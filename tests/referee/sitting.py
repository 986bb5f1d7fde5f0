from companion.referee.intents import NewGame, Press, Seat, Tap
from companion.referee.pauses import Delays
from companion.referee.referee import Referee
from companion.rules.game import Outcome
from companion.rules.history import History
from companion.simulation.rig import SimulatedClock
from companion.text import Catalogue
from companion.vision.sighting import Gaze, PawnSighting, Sighting
from hardware.buttons import Key
from tests.stock import GAME, LAYOUT, position

PAWNS = ["red", "blue", "orange", "pink"]
ENGLISH = Catalogue("en")


def lying(place):
    return PawnSighting({place: 0.9}, standing=False)


class Sitting:
    """A referee in a chosen position, with a clock and a camera that the test drives."""

    def __init__(self, *players, delays=None, **fields):
        self.clock = SimulatedClock()
        self.watched = frozenset(LAYOUT.by_id)
        self.referee = Referee(GAME, delays or Delays(), self.clock)
        state = position(*players, **fields)
        self.send(NewGame(tuple(map(Seat, PAWNS[: len(state.players)]))))
        self.referee.match.history = History(GAME, Outcome(state, ()))
        self.table = {
            pawn: PawnSighting({player.place: 0.9}, not player.lying)
            for pawn, player in zip(PAWNS, state.players, strict=False)
        }
        self.see()

    @property
    def state(self):
        return self.referee.match.state

    @property
    def display(self):
        return self.referee.display

    @property
    def says(self):
        display = self.display
        return " ".join(
            ENGLISH(line, PAWNS) for line in (display.prompt, *display.warnings, *display.details)
        )

    def send(self, *messages):
        for message in messages:
            self.referee.post(message)
        self.referee.step()
        return self

    def press(self, *buttons):
        return self.send(*map(Press, buttons))

    def roll(self):
        return self.press(Key.ROLL)

    def tap(self, choice):
        return self.send(Tap(self.display.revision, choice))

    def choose(self, label):
        (choice,) = (choice for choice in self.display.choices if ENGLISH(choice.label, PAWNS) == label)
        return self.tap(choice.choice)

    def wait(self, seconds):
        self.clock.sleep(seconds)
        return self.send()

    def see(self, away=(), loose=0, gaze=Gaze.STILL, **pawns):
        """The table settles with these changes. A pawn is a PawnSighting, or the place where it stands."""
        self.clock.sleep(0.01)
        self.table |= {n: PawnSighting({p: 0.9}, True) if isinstance(p, str) else p for n, p in pawns.items()}
        marbles = {perch: perch not in away for perch in LAYOUT.perches}
        return self.send(Sighting(self.clock(), 1, gaze, dict(self.table), marbles, loose, self.watched))
