"""A match at one moment, frozen. The views are built from this and from nothing else."""

from collections.abc import Mapping

from msgspec import Struct

from companion.referee.chances import Chance
from companion.referee.commands import Arm, Disclosure, Seat
from companion.referee.delays import Delay
from companion.referee.mode import Mode
from companion.referee.options import Options
from companion.referee.pending import Objection
from companion.referee.table.call_record import CallRecord
from companion.referee.table.fireball_hits import Verdict
from companion.referee.table.marble_routes import MarbleRoutes
from companion.referee.table.phase import Findings, RestoreCause
from companion.referee.undo import UndoneCard
from companion.rules.game import Game
from companion.rules.history import Entry, History
from companion.rules.state import State
from companion.vision.sighting import CameraState


class Snapshot(Struct, frozen=True, kw_only=True):
    """All that the views need to know of a match. It holds the secrets, which they must leave out."""

    game_number: int  # rises with each game that is dealt or resumed
    revision: int
    seats: tuple[Seat, ...]
    handovers: tuple[int, ...]  # how often each seat has changed hands
    options: Options
    history: History  # a copy, since the game goes on
    marble_routes: MarbleRoutes  # likewise
    mode: Mode
    step_mode: Mode  # the mode, were nothing interrupting it
    objection: Objection | None
    chances: tuple[Chance, ...]
    delay: Delay | None
    is_tumbling: bool  # Roll has been pressed, and the die does not show yet
    held_end: str | None  # of a move that has been made, and stands once the others have had their moment
    standing_verdict: Verdict | None  # carried out, and still open to change
    spared: frozenset[int]  # the seats that it first called hit
    undone: tuple[Entry, Entry] | None  # the entries before and after what was taken back to get here
    undone_cards: tuple[UndoneCard, ...]
    disclosures: tuple[Disclosure, ...]
    armed: tuple[Arm, ...]
    looked: Mapping[int, int]  # how many actions stood when each seat last saw its cards

    camera_state: CameraState
    findings: Findings
    restoring: RestoreCause | None
    insisted_at: float | None
    doubted: Mapping[int, CallRecord]

    @property
    def game(self) -> Game:
        return self.history.game

    @property
    def state(self) -> State:
        return self.history.state
