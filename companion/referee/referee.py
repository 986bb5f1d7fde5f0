"""The one owner of the game. Other threads post to its queue and read its display."""

from collections.abc import Callable
from queue import SimpleQueue

from companion.referee.aim import Aim
from companion.referee.display import Display
from companion.referee.intents import Mend, NewGame, Press, Tap
from companion.referee.match import Match
from companion.referee.pauses import Delays
from companion.referee.presenter import present
from companion.rules.game import Game
from companion.vision.sighting import Sighting

Input = Sighting | Press | Tap | NewGame | Mend


class Referee:
    def __init__(self, game: Game, delays: Delays, clock: Callable[[], float]) -> None:
        self.game = game
        self.clock = clock
        self.aim = Aim()
        self.match: Match | None = None
        self.display: Display | None = None
        self.when_shown: list[Callable[[Display], None]] = []
        self._delays = delays
        self._inbox: SimpleQueue[Input] = SimpleQueue()
        self._sighting: Sighting | None = None

    def post(self, message: Input) -> None:
        self._inbox.put(message)

    def step(self) -> None:
        """Deal with all that has come in, in order, and with the passing of time."""
        changed = False
        if self.match and self.match.is_due():
            self.match.carry_on()
            changed = True
        while not self._inbox.empty():
            self._receive(self._inbox.get())
            changed = True
        if changed and self.match:
            self.display = present(self.match)
            for listener in self.when_shown:
                listener(self.display)

    def _receive(self, message: Input) -> None:
        if isinstance(message, NewGame):
            revision = self.match.revision + 1 if self.match else 0
            self.match = Match(self.game, message, self._delays, self.clock, self.aim, revision)
        elif isinstance(message, Sighting):
            self._sighting = message
        elif isinstance(message, Mend):
            self.game = message.game
        if not self.match:
            return
        match message:
            case Press(button):
                self.match.press(button)
            case Tap():
                self.match.tap(message)
            case Mend(game):
                self.match.mended_board = None if game.board.plays_like(self.match.game.board) else game.board
            case _ if self._sighting:
                self.match.see(self._sighting)
        self.match.carry_on()
