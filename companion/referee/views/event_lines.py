"""Putting what one action did into words."""

import re
from collections.abc import Iterator
from functools import cache

from msgspec.structs import asdict

from companion.referee.commands import Disclosure
from companion.referee.views.move_ends import heading_of
from companion.rules import events
from companion.rules.board import Kind
from companion.rules.events import Event
from companion.rules.history import Entry
from companion.rules.situation import count_of, walk_due
from companion.rules.steps import Advance, CardPending, MarbleRolled, Retreat, Rolled
from companion.rules.view import censored
from companion.text import Message, say

_TEXT_NAMES = {"seat": "who", "victim": "other", "target": "other"}
_NAMED_STOPS = Kind.BRIDGE, Kind.CAVE, Kind.SUMMIT, Kind.START, Kind.DOCK


def tell(event: Event, before: Entry) -> Message:
    """Word one event of the action that followed this entry."""
    state = before.state
    match event, state.step:
        case events.Moved(), _:
            return _move(event, before)
        case events.CardCancelled(card=card), CardPending(seat):
            return say("news.card_cancelled", who=seat, card=card)
    return plainly(event)


def plainly(event: Event) -> Message:
    """Word an event from its own fields alone."""
    fields = {_TEXT_NAMES.get(name, name): value for name, value in asdict(censored(event)).items()}
    return say(news_key(type(event)), **fields)


def tell_in_full(event: Event, before: Entry) -> Message:
    """Word an event so that one move can be told from another, for the history and for an undo."""
    line, board = tell(event, before), before.game.board
    if isinstance(event, events.Moved) and board.kind(event.place) is Kind.TRAIL:
        return say(
            "news.and_where", what=line, traits=[heading_of(board, before.state, event.seat, event.place)]
        )
    return line


def told(before: Entry, entry: Entry) -> Message:
    """Sum one action up in a line."""
    hit = tuple(event.seat for event in entry.events if isinstance(event, events.Hit | events.Spared))
    if hit[1:]:
        return say("news.hits", seats=hit)
    silent = "news.marble_rolled" if isinstance(entry.state.step, MarbleRolled) else "news.went_on"
    return next((tell_in_full(event, before) for event in worth_telling(entry)), say(silent))


def worth_telling(entry: Entry) -> Iterator[Event]:
    return (event for event in entry.events if not isinstance(event, events.TurnPassed) or event.extra)


def tell_disclosure(disclosure: Disclosure) -> Message:
    return say(f"disclosure.{disclosure.kind}", who=disclosure.seat)


@cache
def news_key(kind: type) -> str:
    """Return the key of the text for a kind of event: `DieRolled` gives "news.die_rolled"."""
    return "news." + re.sub(r"(?<!^)(?=[A-Z])", "_", kind.__name__).lower()


def _move(event: events.Moved, before: Entry) -> Message:
    """Word a move. One to a named place may have stopped short of its count, so the place is told."""
    board, step = before.game.board, before.state.step
    kind, walk = board.kind(event.place), walk_due(board, before.state)
    if kind in _NAMED_STOPS:
        number = next((number for number, cave in board.caves.items() if cave == event.place), 0)
        return say(f"news.moved_to_{kind}", who=event.seat, number=number)
    if event.overruled or not walk:
        return say("news.moved", who=event.seat)
    return say(
        "news.moved_back" if isinstance(step, Retreat) else "news.moved_by", who=event.seat, count=walk.count
    )


def move_lost(before: Entry, entry: Entry) -> Message | None:
    """Say why play passes on, when a fireball has come between a player's roll and their move."""
    state = before.state
    if not any(isinstance(event, events.Hit) and event.seat == state.active for event in entry.events):
        return None
    match state.agenda:
        case *_, Rolled() as roll, MarbleRolled():
            return say("news.move_lost", who=state.active, count=count_of(state, roll))
        case *_, Advance(count), MarbleRolled():
            return say("news.move_lost", who=state.active, count=count)
    return None
