"""The lines of the History: all that has happened, as the whole table may hear it."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import islice

from msgspec import Struct

from companion.referee.commands import Disclosure
from companion.referee.views.event_lines import move_lost, tell_disclosure, tell_in_full
from companion.rules.cards import AHEAD
from companion.rules.events import (
    CardPlayed,
    DiceRolled,
    DieRolled,
    Event,
    MapMended,
    Moved,
    Stayed,
    TurnPassed,
)
from companion.rules.history import Entry, History
from companion.rules.steps import Over
from companion.text import Message

LINES = 3  # of news under the prompt
ACTIONS_SEARCHED = 12  # how far back the news and the die are looked for


class Line(Struct, frozen=True):
    """One event, in words."""

    turn: int
    seat: int  # whose turn it was
    message: Message
    actions: int | None  # what `GoBack` takes to return to just before it, if it can be taken back


class EventLog:
    """Every line of a game. Each action is put into words only once, however long the game grows."""

    def __init__(self) -> None:
        self._lines: list[Line] = []
        self._told: list[tuple[Entry, int]] = []  # each entry, and the number of its first line

    def lines_of(self, history: History, disclosures: Iterable[Disclosure] = ()) -> tuple[Line, ...]:
        entries, told = history.entries, self._told
        while told and (len(told) > len(history) + 1 or told[-1][0] is not entries[len(told) - 1]):
            del self._lines[told.pop()[1] :]
        for number in range(len(told), len(history) + 1):
            told.append((entries[number], len(self._lines)))
            self._lines += [
                line for line, event in lines_at(entries, number) if not isinstance(event, TurnPassed)
            ]
        lines = list(self._lines)
        for disclosure in reversed(list(disclosures)):
            number = min(disclosure.actions, len(history))
            at, state = (
                told[number + 1][1] if number < len(history) else len(self._lines),
                entries[number].state,
            )
            lines.insert(at, Line(state.turn, state.active, tell_disclosure(disclosure), None))
        return tuple(lines)


def lines_at(entries: Sequence[Entry], number: int) -> list[tuple[Line, Event]]:
    """Return the lines of one entry, each with the event that it tells."""
    before = entries[max(number - 1, 0)]
    turn, seat, actions = before.state.turn, before.state.active, number - 1 if number else None
    told = [(tell_in_full(event, before), event) for event in entries[number].events]
    if isinstance(entries[number].state.step, Over):  # the win itself tells of the dock
        told = [(message, event) for message, event in told if not isinstance(event, Moved)]
    if lost := move_lost(before, entries[number]):
        told.append((lost, Stayed(seat)))
    return [(Line(turn, seat, message, actions), event) for message, event in told]


def last_roll(history: History) -> tuple[int, ...]:
    """Return what the dice show. They are put away when a card moves a pawn in their place."""
    for event in _newest_first(history):
        match event:
            case DieRolled(pips=pips):
                return (pips,)
            case DiceRolled(pips=pips, second=second):
                return pips, second
            case CardPlayed(card=card) if card in AHEAD:
                break
    return ()


def overruled_place(history: History) -> str | None:
    """Return where the latest move ended, if the table had to allow it against the map."""
    latest = next((event for event in _newest_first(history) if isinstance(event, Moved | MapMended)), None)
    return latest.place if isinstance(latest, Moved) and latest.overruled else None


def _newest_first(history: History) -> Iterator[Event]:
    for entry in islice(history.newest_first(), ACTIONS_SEARCHED):
        yield from reversed(entry.events)
