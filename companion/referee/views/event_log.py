"""What has happened, as the whole table may hear it."""

import re
from collections.abc import Iterator, Sequence
from functools import cache
from itertools import islice

from msgspec import Struct
from msgspec.structs import asdict

from companion.rules.events import DiceRolled, DieRolled, Event, MapMended, Moved, TurnPassed
from companion.rules.history import Entry, History
from companion.rules.steps import MarbleRolled
from companion.rules.view import censored
from companion.text import Message, say

LINES = 3
ACTIONS_SEARCHED = 12
_TEXT_NAMES = {"seat": "who", "victim": "other", "target": "other"}


class Line(Struct, frozen=True):
    """One event, in words."""

    turn: int
    seat: int  # whose turn it was
    message: Message


class EventLog:
    """Every line of a game. Each action is put into words only once, however long the game grows."""

    def __init__(self) -> None:
        self._lines: list[Line] = []
        self._told: list[tuple[Entry, int]] = []  # each entry, and the number of its first line

    def lines_of(self, history: History) -> tuple[Line, ...]:
        entries, told = history.entries, self._told
        while told and (len(told) > len(history) + 1 or told[-1][0] is not entries[len(told) - 1]):
            del self._lines[told.pop()[1] :]
        for number in range(len(told), len(history) + 1):
            told.append((entries[number], len(self._lines)))
            self._lines += [
                line for line, event in lines_at(entries, number) if not isinstance(event, TurnPassed)
            ]
        return tuple(self._lines)


def lines_at(entries: Sequence[Entry], number: int) -> list[tuple[Line, Event]]:
    before = entries[max(number - 1, 0)].state
    return [(Line(before.turn, before.active, tell(event)), event) for event in entries[number].events]


def told(entry: Entry) -> Message:
    """What one action did, in a line."""
    silent = "news.marble_rolled" if isinstance(entry.state.step, MarbleRolled) else "news.went_on"
    return next((tell(event) for event in entry.events if _is_news(event)), say(silent))


def last_roll(history: History) -> tuple[int, ...]:
    for event in _newest_first(history):
        match event:
            case DieRolled(pips=pips):
                return (pips,)
            case DiceRolled(pips=pips, second=second):
                return pips, second
    return ()


def overruled_place(history: History) -> str | None:
    latest = next((event for event in _newest_first(history) if isinstance(event, Moved | MapMended)), None)
    return latest.place if isinstance(latest, Moved) and latest.overruled else None


def tell(event: Event) -> Message:
    fields = asdict(censored(event))
    return say(
        news_key(type(event)), **{_TEXT_NAMES.get(name, name): value for name, value in fields.items()}
    )


@cache
def news_key(kind: type) -> str:
    return "news." + re.sub(r"(?<!^)(?=[A-Z])", "_", kind.__name__).lower()


def _is_news(event: Event) -> bool:
    return event.extra if isinstance(event, TurnPassed) else True


def _newest_first(history: History) -> Iterator[Event]:
    for entry in islice(history.newest_first(), ACTIONS_SEARCHED):
        yield from reversed(entry.events)
