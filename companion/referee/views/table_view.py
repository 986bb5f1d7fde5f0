"""What the whole table may know: one immutable value, with no secret in it and nothing left to decide."""

from collections.abc import Mapping

from msgspec import Struct

from companion.referee.commands import GameCommand, Seat
from companion.referee.cues import Moment
from companion.referee.mode import Mode
from companion.referee.table.call_record import CallRecord
from companion.referee.table.fireball_hits import Verdict
from companion.referee.undo import UndoneCard
from companion.referee.views.chronicle import PublicEntry
from companion.referee.views.event_log import Line
from companion.referee.views.move_ends import End
from companion.referee.views.restore_instructions import PawnToRestore
from companion.referee.views.shots import Shot
from companion.referee.views.story import Story
from companion.rules.actions import Action
from companion.rules.board import Lane
from companion.rules.cards import Card
from companion.rules.refusals import Rule
from companion.rules.view import View
from companion.text import Message
from companion.vision.marbles.flight import Flight
from companion.vision.sighting import CameraState


class Choice(Struct, frozen=True):
    """A button that the referee offers."""

    label: Message
    command: GameCommand
    selected: bool = False


class Replay(Struct, frozen=True):
    """A fireball that can be shown again."""

    flight: Flight
    doubtful: tuple[int, ...]  # the seats to look at
    hit: tuple[int, ...] = ()  # the verdict, as it stands
    is_asked: bool = True  # the players have yet to give it, so the film is shown without their asking


class TableView(Struct, frozen=True, kw_only=True):
    """All that the table's screen, its LEDs and its speaker show."""

    game_number: int  # rises with each game that is dealt or resumed
    revision: int  # to be sent back with any choice made on this view
    seats: tuple[Seat, ...]
    handovers: tuple[int, ...]  # how often each seat has changed hands
    state: View  # the rules' own, without its secrets
    mode: Mode
    actions: int  # how many have been done, and not undone
    asks_for_code: bool

    prompt: Message
    addressee: int | None  # the seat that the prompt speaks to
    details: tuple[Message, ...]
    warnings: tuple[Message, ...]
    rule: Rule | None  # the one behind a refusal
    lit: frozenset[int]
    blinking: frozenset[int]  # the player who is looking at their cards

    choices: tuple[Choice, ...]
    ok: Message | None  # what OK would do, if anything
    can_roll: bool
    can_redo: bool
    deadline: float | None  # of a countdown or a Wait, on the referee's clock
    waiting_for: frozenset[int]  # the seats that may yet play a card, and have not said "go on"
    is_tumbling: bool  # Roll has been pressed, and the die does not show yet
    verdict: Verdict | None  # on the latest fireball, from when it is carried out until the next roll
    verdict_marks: tuple[Choice, ...]  # one for each player, to change it

    dice: tuple[int, ...]  # as they were last rolled
    ends: Mapping[str, End]
    held_end: str | None  # the one that was chosen, while the others may still play a card
    refused: str | None  # the place of a move that was refused
    overruled: str | None  # where the latest move ended, if the table had to allow it
    shots: tuple[Shot, ...]
    lanes: tuple[Lane, ...]  # that the fireball which is due may take
    safe: tuple[str, ...]  # the spaces of the trails on which a marble does no harm
    open_hands: tuple[tuple[Card, ...], ...]  # by seat, if the table plays with its cards face up

    camera_state: CameraState
    pawns_to_restore: tuple[PawnToRestore, ...]
    empty_perches: tuple[str, ...]
    jewel_astray: bool
    hand_in_the_way: bool
    replay: Replay | None  # of the latest fireball, until the next roll
    insisted_at: float | None  # when Roll was pressed with a move still unseen
    doubted: Mapping[
        int, CallRecord
    ]  # the camera's latest calls that were questioned or corrected, by number

    undone: Action | None  # what was taken back to reach this position
    undone_cards: tuple[UndoneCard, ...]
    news: tuple[Message, ...]
    log: tuple[Line, ...]
    chronicle: tuple[PublicEntry, ...]  # the deal, and every action that stands
    story: Story | None  # once the game is over
    moments: tuple[Moment, ...]  # the latest few
    moments_so_far: int

    @property
    def people(self) -> list[int]:
        """The seats that are still in the game, and are not a rival's."""
        players = zip(self.seats, self.state.players, strict=True)
        return [number for number, (seat, player) in enumerate(players) if not (seat.rival or player.gone)]

    @property
    def speaks_to_a_child(self) -> bool:
        """Whether the prompt is for a young player, who is shown fewer words and more pictures."""
        return self.addressee is not None and self.seats[self.addressee].is_young

    def moments_since(self, earlier: "TableView | None") -> tuple[Moment, ...]:
        """Return the moments that are new since an earlier view, so that each sound plays once."""
        new = self.moments_so_far - (earlier.moments_so_far if earlier else 0)
        return self.moments[max(len(self.moments) - new, 0) :]
