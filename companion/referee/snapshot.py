"""A match at one moment, frozen. The views are built from this and from nothing else."""

from collections.abc import Mapping

from msgspec import Struct

from companion.referee.commands import Seat
from companion.referee.mode import Mode
from companion.referee.options import Options
from companion.referee.pending import Objection
from companion.referee.table.call_record import CallRecord
from companion.referee.table.marble_routes import MarbleRoutes
from companion.referee.table.phase import Findings, RestoreCause
from companion.rules.game import Game
from companion.rules.history import Entry, History
from companion.rules.state import State
from companion.vision.sighting import CameraState


class Snapshot(Struct, frozen=True, kw_only=True):
    """All that the views need to know of a match. It holds the secrets, which they must leave out."""

    game_number: int  # rises with each game that is dealt or resumed
    revision: int
    seats: tuple[Seat, ...]
    options: Options
    history: History  # a copy, since the game goes on
    marble_routes: MarbleRoutes  # likewise
    mode: Mode
    step_mode: Mode  # the mode, were nothing interrupting it
    objection: Objection | None
    undone: Entry | None  # what was taken back to reach this position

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
