"""The last few things that happened, with the great moment kept in sight and the small ones summed up."""

from collections.abc import Callable, Iterator, Sequence
from itertools import chain, islice, pairwise

from companion.referee.views.event_lines import move_lost, plainly, tell
from companion.referee.views.event_log import ACTIONS_SEARCHED, LINES
from companion.rules import events
from companion.rules.cards import Card
from companion.rules.events import Event
from companion.rules.history import Entry, History
from companion.text import Message, say

GREAT = (
    events.JewelTaken
    | events.JewelStolen
    | events.TheftFoiled
    | events.JewelDropped
    | events.JewelPickedUp
    | events.Won
)
TRIPLE = 3  # pawns felled by one marble

NewsItem = tuple[Event, Message]


def latest_news(history: History) -> tuple[Message, ...]:
    """Return the latest lines of news. A great moment stays among them until the next turn ends."""
    entries = list(islice(chain(history.newest_first(), history.entries[:1]), ACTIONS_SEARCHED + 1))[::-1]
    items = [
        (entry.state.turn, *item) for before, entry in pairwise(entries) for item in news_after(before, entry)
    ]
    great = [item for item in items if isinstance(item[1], GREAT) and item[0] >= history.state.turn - 1]
    shown = items[-LINES:]
    if great and great[-1] not in shown:
        shown[0] = great[-1]
    return tuple(message for _, _, message in shown)


def news_after(before: Entry, entry: Entry) -> Iterator[NewsItem]:
    """Yield the news of the action between two entries, worded with what was known before it."""
    yield from news_of(entry.events, lambda event: tell(event, before))
    if lost := move_lost(before, entry):
        yield events.Stayed(before.state.active), lost


def news_of(happened: Sequence[Event], word: Callable[[Event], Message] = plainly) -> Iterator[NewsItem]:
    """Yield the news of one action's events. Several hits make one line, and so do several cards drawn."""
    hit = [event.seat for event in happened if isinstance(event, events.Hit)]
    drew = [event.seat for event in happened if isinstance(event, events.CardDrawn)]
    is_great = any(isinstance(event, GREAT) for event in happened)
    for number, event in enumerate(happened):
        match event:
            case events.Moved() | events.CardDrawn() | events.Reshuffled() | events.TurnPassed() if is_great:
                pass
            case events.TurnPassed(extra=False) | events.CardPlayed(card=Card.CANCEL):
                pass
            case events.CardDrawn(seat) if drew.count(seat) > 1:
                if not any(isinstance(e, events.CardDrawn) and e.seat == seat for e in happened[:number]):
                    yield event, say("news.cards_drawn", who=seat, count=drew.count(seat))
            case events.Hit(seat) if len(hit) > 1:
                if seat == hit[0]:
                    yield event, say("news.triple_hit" if len(hit) >= TRIPLE else "news.hits", seats=hit)
            case _:
                yield event, word(event)
