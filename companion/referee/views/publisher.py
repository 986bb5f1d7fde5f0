"""Turning each snapshot of a match into the views that its readers poll."""

from collections import deque
from collections.abc import Sequence

from companion.referee.commands import Source
from companion.referee.cues import Moment
from companion.referee.mode import (
    AwaitingMarble,
    AwaitingMove,
    AwaitingPieces,
    AwaitingRival,
    AwaitingRoll,
    AwaitingVerdict,
    BetweenTurns,
    GameOver,
    Mode,
    countdown_in,
    on_the_board,
    viewing_in,
)
from companion.referee.permissions import refusal_in
from companion.referee.snapshot import Snapshot
from companion.referee.table.marble_routes import lanes_in_play
from companion.referee.table.phase import RestoreCause
from companion.referee.views.chronicle import Chronicle
from companion.referee.views.event_lines import tell_disclosure, told
from companion.referee.views.event_log import LINES, EventLog, last_roll, overruled_place
from companion.referee.views.fireball_prompts import ways_to_change
from companion.referee.views.move_ends import ends_of
from companion.referee.views.news import latest_news
from companion.referee.views.prompts import ok_label, prompt_for
from companion.referee.views.restore_instructions import pawns_to_restore
from companion.referee.views.seat_view import SeatView, seat_view_of
from companion.referee.views.shots import safe_spaces
from companion.referee.views.story import story_of
from companion.referee.views.table_view import Replay, TableView
from companion.referee.views.warnings import warnings_for
from companion.rules.actions import Roll
from companion.rules.refusals import Rule
from companion.rules.steps import Retreat, Tidy
from companion.rules.view import view_of
from companion.text import Message, say
from companion.vision.sighting import CameraState

MOMENTS_KEPT = 16  # for a reader who has missed some views


class Views:
    """The views of one moment. A seat's is worked out on its reader's thread, when it is first asked for."""

    def __init__(self, table: TableView, snapshot: Snapshot) -> None:
        self.table = table
        self.rules = snapshot.game
        self._snapshot = snapshot
        self._of_seats: dict[int, SeatView] = {}

    def of_seat(self, seat: int) -> SeatView | None:
        if seat not in self._of_seats and seat in range(len(self.table.seats)):
            self._of_seats[seat] = seat_view_of(seat, self.table, self._snapshot)
        return self._of_seats.get(seat)


class Publisher:
    """The holder of the latest views, which any thread may read."""

    def __init__(self) -> None:
        self.latest: Views | None = None
        self._log = EventLog()
        self._chronicle = Chronicle()
        self._moments: deque[Moment] = deque(maxlen=MOMENTS_KEPT)
        self._moments_so_far = 0

    def publish(
        self, snapshot: Snapshot, moments: Sequence[Moment] = (), *, asks_for_code: bool = False
    ) -> None:
        self._moments += moments
        self._moments_so_far += len(moments)
        self.latest = Views(self._table_view(snapshot, asks_for_code), snapshot)

    def _table_view(self, snapshot: Snapshot, asks_for_code: bool) -> TableView:
        mode, state, history = snapshot.mode, snapshot.state, snapshot.history
        board, viewing = on_the_board(mode), viewing_in(mode)
        prompt, objection = prompt_for(mode, snapshot), snapshot.objection
        awaited = prompt_for(board, snapshot).seat if viewing else prompt.seat
        is_for_a_child = prompt.seat is not None and snapshot.seats[prompt.seat].is_young
        choosing = board.under if isinstance(board, AwaitingRival) else board
        return TableView(
            game_number=snapshot.game_number,
            revision=snapshot.revision,
            seats=snapshot.seats,
            handovers=snapshot.handovers,
            state=view_of(state),
            mode=mode,
            actions=len(history),
            asks_for_code=asks_for_code,
            prompt=prompt.line,
            addressee=prompt.seat,
            details=prompt.details[:1] if is_for_a_child else prompt.details,
            warnings=warnings_for(board, snapshot),
            rule=objection.rule if objection else None,
            lit=frozenset([] if awaited is None else [awaited]),
            blinking=frozenset([viewing.seat] if viewing else []),
            choices=prompt.choices,
            ok=ok_label(mode, snapshot),
            can_roll=_can_roll(board, snapshot)
            and not (viewing and refusal_in(viewing, snapshot.options, Source.SCREEN, Roll())),
            can_redo=history.can_redo,
            deadline=countdown_in(mode),
            waiting_for=snapshot.delay.others if snapshot.delay else frozenset(),
            is_tumbling=snapshot.is_tumbling and not isinstance(board, AwaitingPieces),
            verdict=snapshot.standing_verdict,
            verdict_marks=ways_to_change(snapshot),
            dice=() if isinstance(state.step, Retreat) else last_roll(history),
            ends=ends_of(snapshot.game, state, board.routes) if isinstance(board, AwaitingMove) else {},
            held_end=snapshot.held_end if isinstance(board, AwaitingMove) else None,
            refused=objection.place if objection and objection.rule is not Rule.WHICH_PATH else None,
            overruled=overruled_place(history),
            shots=prompt.shots,
            lanes=lanes_in_play(snapshot.game, state, snapshot.marble_routes)
            if isinstance(choosing, AwaitingMarble)
            else (),
            safe=safe_spaces(snapshot.game),
            open_hands=tuple(player.hand for player in state.players) if snapshot.options.open_hands else (),
            camera_state=snapshot.camera_state,
            pawns_to_restore=pawns_to_restore(snapshot),
            empty_perches=snapshot.findings.empty_perches,
            jewel_astray=snapshot.findings.jewel_astray
            or (isinstance(state.step, Tidy) and state.step.jewel),
            hand_in_the_way=snapshot.findings.hand_in_the_way,
            replay=_replay(snapshot),
            insisted_at=snapshot.insisted_at,
            doubted=snapshot.doubted,
            news=_news(snapshot),
            undone=snapshot.undone[1].action if snapshot.undone else None,
            undone_cards=snapshot.undone_cards,
            log=self._log.lines_of(history, snapshot.disclosures),
            chronicle=self._chronicle.of(history),
            story=story_of(history) if isinstance(snapshot.step_mode, GameOver) else None,
            moments=tuple(self._moments),
            moments_so_far=self._moments_so_far,
        )


def _can_roll(mode: Mode, snapshot: Snapshot) -> bool:
    """Say whether Roll does anything. With a move due it asks for a reading; after an undo it plays on."""
    match mode:
        case AwaitingMove():
            return snapshot.camera_state is not CameraState.OFF
        case AwaitingRoll() | AwaitingPieces(RestoreCause.UNDO, AwaitingRoll()):
            return not snapshot.options.real_die
        case BetweenTurns(then=AwaitingRoll()):
            return not (snapshot.options.real_die or snapshot.is_tumbling)
    return False


def _news(snapshot: Snapshot) -> tuple[Message, ...]:
    """Return the latest news. Whatever may have shown a hand stays in it for the rest of the turn."""
    history = snapshot.history
    if snapshot.undone and not snapshot.restoring:
        news: tuple[Message, ...] = (say("prompt.undone", what=told(*snapshot.undone)),)
    else:
        news = latest_news(history)
    for disclosure in snapshot.disclosures[-1:]:
        if history.entries[min(disclosure.actions, len(history))].state.turn == history.state.turn:
            news = (*news, tell_disclosure(disclosure))[-LINES:]
    return news


def _replay(snapshot: Snapshot) -> Replay | None:
    mode = snapshot.step_mode
    verdict = mode.verdict if isinstance(mode, AwaitingVerdict) else snapshot.standing_verdict
    if not (verdict and (flight := verdict.flight) and flight.film and flight.film.times):
        return None
    is_asked = isinstance(mode, AwaitingVerdict)
    return Replay(flight, tuple(sorted(verdict.doubtful)) * is_asked, tuple(sorted(verdict.hit)), is_asked)
