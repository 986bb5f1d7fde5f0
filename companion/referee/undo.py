"""Looking back: what an undo cannot make people forget, and when a card could still have been played."""

from collections.abc import Mapping
from enum import StrEnum, auto
from itertools import islice

from companion.referee.commands import Claim
from companion.rules.cards import Card
from companion.rules.events import CardDrawn, CardPlayed, CardQueued, CardTaken, DiceRolled, DieRolled
from companion.rules.game import plays_of
from companion.rules.history import History
from companion.rules.steps import MarbleRolled

LATE_ACTIONS = 6


class UndoWarning(StrEnum):
    """What people will still know after an undo."""

    ROLL = auto()
    MARBLE = auto()
    CARD = auto()


def undo_warning(history: History, looked: Mapping[int, int]) -> UndoWarning | None:
    """`looked` gives, for a seat, how many actions stood when it last saw its cards."""
    before, latest = history.entries[len(history) - 1], history.latest
    if MarbleRolled in set(map(type, latest.state.agenda)) - set(map(type, before.state.agenda)):
        return UndoWarning.MARBLE
    have_looked = {seat for seat, actions in looked.items() if actions >= len(history)}
    for event in latest.events:
        match event:
            case DieRolled() | DiceRolled():
                return UndoWarning.ROLL
            case CardPlayed() | CardQueued():
                return UndoWarning.CARD
            case CardDrawn(seat) | CardTaken(seat) if seat in have_looked:
                return UndoWarning.CARD
    return None


def late_claim(history: History, seat: int, card: Card) -> Claim | None:
    """The latest moment, in this turn or the one before, at which the card was allowed.

    It never brings back a player who has left.
    """
    for ago, entry in enumerate(islice(history.newest_first(), 1, LATE_ACTIONS + 1), start=1):
        if entry.state.turn < history.state.turn - 1 or entry.state.playing != history.state.playing:
            break
        for play in plays_of(entry.state, seat, card):
            if not entry.game.refusal(entry.state, play):
                return Claim(play, len(history) - ago)
    return None


def may_claim(history: History, claim: Claim) -> bool:
    players, seat, card = history.state.players, claim.play.seat, claim.play.card
    return (
        seat in range(len(players))
        and card in players[seat].hand
        and claim == late_claim(history, seat, card)
    )
