"""When the referee waits for cards, and for whom. It rests on public knowledge, so it gives no hand away."""

from collections.abc import Sequence

from msgspec import Struct
from msgspec.structs import replace

from companion.referee.chances import open_chances, would_tell_a_secret
from companion.referee.commands import Seat
from companion.referee.options import UNTIL_OK, Options
from companion.referee.table.marble_routes import MarbleRoutes
from companion.referee.targets import aimed_at
from companion.referee.undo import standing_strike
from companion.rules.events import Moved, TurnPassed
from companion.rules.history import History
from companion.rules.state import State
from companion.rules.steps import (
    Advance,
    CardPending,
    FireballDue,
    MarbleRolled,
    Ready,
    Retreat,
    RollDue,
    Rolled,
    Theft,
)

# The time that everyone has to reach for a card before a quicker player's act can end their chance.
# Raising it spares slow players from asking the table, and makes the die tumble longer for quick ones.
FAIR_S = 3.0


class Delay(Struct, frozen=True):
    """A wait for cards. Most are never noticed, since they only hold back an act that comes too soon."""

    until: float  # on the referee's clock
    seconds: float
    others: frozenset[int]  # the seats that it is for, until each says "go on"
    asked: tuple[int, ...] = ()  # the seats that are asked by name in turn, with no clock
    is_shown: bool = True

    @property
    def end(self) -> float:
        """The time at which the delay ends, which is infinite while only an answer can end it."""
        return UNTIL_OK if self.asked else self.until

    def is_over(self, now: float) -> bool:
        return not self.asked and (now >= self.until or not self.others)

    def after_go_on(self, seat: int) -> "Delay":
        return replace(self, others=self.others - {seat})

    def after_ok(self) -> "Delay | None":
        """Return what is left after OK, which answers for the player being asked, or else for the table."""
        return replace(self.after_go_on(self.asked[0]), asked=self.asked[1:]) if self.asked else None

    def restarted(self, now: float) -> "Delay":
        return replace(self, until=now + self.seconds) if self.is_shown else self


def delay_for(
    history: History, seats: Sequence[Seat], options: Options, routes: MarbleRoutes, now: float, *, sure: bool
) -> Delay | None:
    """Return the delay that begins at the latest entry. `sure` says that the camera is sure who was hit."""
    game, state, step = history.game, history.state, history.state.step
    holders = _holders(state)
    if isinstance(step, MarbleRolled):  # the camera can be wrong, whatever cards there are
        seconds, is_shown, others = (options.countdown or 0) if sure else 0, True, frozenset(state.playing)
    elif isinstance(step, Ready) and seats[state.active].rival and _follows_a_verdict(history, options):
        seconds, is_shown, others = (
            FAIR_S,
            False,
            frozenset(state.playing),
        )  # its roll ends the time to object
    else:
        seconds, is_shown = _time_for_cards(history, options) if holders else (0, False)
        others = holders - _has_no_need_to_wait(history)
    targets = sorted(holders & aimed_at(game, state, routes))
    asked = tuple(seat for seat in targets if seats[seat].is_young or isinstance(step, Theft))
    delay = Delay(now + seconds, seconds, others, asked, is_shown or bool(asked) or seconds == UNTIL_OK)
    return None if delay.is_over(now) else delay


def fair_moment(state: State, now: float) -> Delay:
    """Return a hidden delay for everyone who may hold a card."""
    return Delay(now + FAIR_S, FAIR_S, _holders(state), is_shown=False)


def _holders(state: State) -> frozenset[int]:
    return frozenset(seat for seat in state.playing if state.players[seat].may_hold_a_card)


def _follows_a_verdict(history: History, options: Options) -> bool:
    return options.after_turn is None and standing_strike(history) == len(history) - 1


def _time_for_cards(history: History, options: Options) -> tuple[float, bool]:
    """Return the seconds, and whether they are shown as a countdown. A pause in the settings comes first."""
    game, state, fixed = history.game, history.state, options.countdown
    ends = [route.end for route in game.routes(state)]
    match state.step:
        case CardPending() if fixed is None:
            return FAIR_S * would_tell_a_secret(game, state), True
        case CardPending() | FireballDue():
            return fixed or 0, True
        case Rolled() | Advance() if not ends:
            return fixed or 0, True
        case Rolled() | Advance() if game.board.dock in ends:
            return (FAIR_S, False) if fixed is None else (fixed, True)
        # The end of a Move Back counts too, since most cards were refused while it lasted.
        case Ready() if state.previous is not None and {TurnPassed, Moved} & set(
            map(type, history.latest.events)
        ):
            return FAIR_S if options.after_turn is None else options.after_turn, False
        case Ready() | RollDue() | Rolled() | Advance() | Retreat() if fixed is None:
            return FAIR_S * any(
                isinstance(chance.step, CardPending) for chance in open_chances(history)
            ), False
    return 0, False


def _has_no_need_to_wait(history: History) -> set[int]:
    """Return whoever has just played the card, or is free to act when they please."""
    state = history.state
    match state.step:
        case CardPending(seat) | Retreat(chooser=seat):
            return {seat}
        case Ready() | RollDue():
            return {state.active}
    return {state.active} if history.game.routes(state) else set()
