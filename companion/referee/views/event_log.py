"""The latest events, as the whole table may hear them."""

import re
from collections.abc import Iterator
from functools import cache
from itertools import islice

from msgspec.structs import asdict

from companion.rules.events import DieRolled, Event, MapMended, Moved, TurnPassed
from companion.rules.history import Entry, History
from companion.rules.steps import MarbleRolled
from companion.rules.view import censored
from companion.text import Message, say

LINES = 3
ACTIONS_SEARCHED = 12
_TEXT_NAMES = {"seat": "who", "victim": "other", "target": "other"}


def latest_news(history: History) -> tuple[Message, ...]:
    worth_telling = (event for event in _newest_first(history) if _is_news(event))
    return tuple(reversed([tell(event) for event in islice(worth_telling, LINES)]))


def told(entry: Entry) -> Message:
    """What one action did, in a line."""
    silent = "news.marble_rolled" if isinstance(entry.state.step, MarbleRolled) else "news.went_on"
    return next((tell(event) for event in entry.events if _is_news(event)), say(silent))


def last_roll(history: History) -> int | None:
    return next((event.pips for event in _newest_first(history) if isinstance(event, DieRolled)), None)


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
