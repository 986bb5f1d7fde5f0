"""The one place that hides secrets: hands, the deck's order and the luck to come."""

from msgspec import Struct
from msgspec.structs import replace

from companion.rules.cards import Card
from companion.rules.events import CardDrawn, CardTaken, Event
from companion.rules.state import PLAIN, Jewel, State, Token, Variants
from companion.rules.steps import CardPending, Step


class PlayerView(Struct, frozen=True):
    """What everyone knows of one player."""

    place: str
    lying: bool
    cards: int
    token: Token
    extra_turns: int
    gone: bool = False


class View(Struct, frozen=True):
    """A state without what its reader may not know."""

    players: tuple[PlayerView, ...]
    hand: tuple[Card, ...]  # the viewer's own
    agenda: tuple[Step, ...]
    deck: int
    discards: tuple[Card, ...]
    active: int
    turn: int
    jewel: Jewel
    double: bool
    move_backs: tuple[CardPending, ...]
    previous: int | None = None
    queued: tuple[CardPending, ...] = ()
    trades: tuple[int, ...] = ()
    variants: Variants = PLAIN

    @property
    def step(self) -> Step:
        return self.agenda[-1]


def view_of(state: State, viewer: int | None = None) -> View:
    """What one seat knows, or with no viewer what the whole table knows."""
    return View(
        players=tuple(
            PlayerView(p.place, p.lying, len(p.hand), p.token, p.extra_turns, p.gone) for p in state.players
        ),
        hand=() if viewer is None else state.players[viewer].hand,
        agenda=state.agenda,
        deck=len(state.deck),
        discards=state.discards,
        active=state.active,
        turn=state.turn,
        jewel=state.jewel,
        double=state.double,
        move_backs=state.move_backs,
        previous=state.previous,
        queued=state.queued,
        trades=state.trades,
        variants=state.variants,
    )


def censored(event: Event, viewer: int | None = None) -> Event:
    match event:
        case CardDrawn(seat) if viewer != seat:
            return replace(event, card=None)
        case CardTaken(seat, victim) if viewer not in (seat, victim):
            return replace(event, card=None)
    return event
