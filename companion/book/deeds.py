"""Counting what each player did in one game, from what the whole table saw."""

from collections import Counter
from collections.abc import Iterator
from itertools import pairwise

from msgspec import Struct

from companion.rules import events
from companion.rules.actions import Strike
from companion.rules.board import Kind
from companion.rules.history import Entry, History
from companion.rules.steps import FACES, MarbleRolled


class Deeds(Struct, frozen=True, omit_defaults=True):
    """How often one player did each thing in one game. Whatever was undone does not count."""

    rounds: int = 0  # their own turns, without the extra ones
    fireballs: int = 0
    felled: int = 0  # opponents sent to a pit or the water by their marbles
    best_shot: int = 0  # the most opponents felled by one marble
    times_hit: int = 0
    summits: int = 0  # times that they took the jewel from the idol
    thefts: int = 0
    rounds_with_jewel: int = 0
    cards: int = 0
    parries: int = 0  # thefts foiled and fireballs stopped
    caves: int = 0
    sixes: int = 0


def deeds_in(history: History) -> tuple[Deeds, ...]:
    """Count each seat's deeds, up to the game's present position."""
    counts = [Counter[str]() for _ in history.state.players]
    for before, entry in pairwise(history.entries[: len(history) + 1]):
        for seat, deed in _deeds_of(entry):
            counts[seat][deed] += 1
        if isinstance(entry.action, Strike) and isinstance(shot := before.state.step, MarbleRolled):
            hit = [event.seat for event in entry.events if isinstance(event, events.Hit)]
            felled, count = sum(entry.state.are_opposed(shot.seat, seat) for seat in hit), counts[shot.seat]
            count.update(fireballs=1, felled=felled)
            count["best_shot"] = max(count["best_shot"], felled)
    return tuple(Deeds(**count) for count in counts)


def _deeds_of(entry: Entry) -> Iterator[tuple[int, str]]:
    for event in entry.events:
        match event:
            case events.TurnPassed(seat, extra=False):
                yield seat, "rounds"
                if entry.state.jewel.holder == seat:
                    yield seat, "rounds_with_jewel"
            case events.Hit(seat):
                yield seat, "times_hit"
            case events.JewelTaken(seat):
                yield seat, "summits"
            case events.JewelStolen(seat):
                yield seat, "thefts"
            case events.CardPlayed(seat):
                yield seat, "cards"
            case events.TheftFoiled(victim=seat) | events.FireballStopped(seat):
                yield seat, "parries"
            case events.Moved(seat, place) if entry.game.board.kind(place) is Kind.CAVE:
                yield seat, "caves"
            case events.DieRolled(seat, pips) if pips == FACES[-1]:
                yield seat, "sixes"
            case events.DiceRolled(seat, pips, second):
                yield from [(seat, "sixes")] * (pips, second).count(FACES[-1])
