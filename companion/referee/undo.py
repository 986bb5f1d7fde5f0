"""Looking back: what an undo cannot make people forget, and when a card could still have been played."""

from collections.abc import Mapping
from enum import StrEnum, auto
from itertools import islice

from msgspec import Struct

from companion.referee.chances import is_automatic
from companion.referee.commands import Claim
from companion.rules.actions import Declare, Leave, Play, Proceed, Roll, StandUp, Strike, TradeToken
from companion.rules.cards import Card
from companion.rules.events import CardDrawn, CardPlayed, CardQueued, CardTaken, DiceRolled, DieRolled
from companion.rules.game import plays_of
from companion.rules.history import History
from companion.rules.steps import CardPending, MarbleRolled, Over

# How far back a late card may be claimed. Raising it forgives more, and undoes more of the others' play.
LATE_ACTIONS = 6


class UndoWarning(StrEnum):
    """What people will still know after an undo, and are therefore warned of."""

    ROLL = auto()
    MARBLE = auto()
    CARD = auto()


class UndoQuestion(Struct, frozen=True):
    """The question whether to go back so that only this many `actions` stand."""

    actions: int
    warning: UndoWarning | None


class UndoneCard(Struct, frozen=True):
    """A card that was played, or a token that was traded, and then taken back."""

    seat: int
    card: Card | None  # None for the token
    turn: int


def stop_before(history: History, number: int) -> int:
    """Return how many actions stand once this one is taken back, with any that the referee added to it."""
    entries = history.entries
    while number > 1 and is_automatic(entries[number - 1].state, entries[number].action):
        number -= 1
    return number - 1


def standing_strike(history: History) -> int | None:
    """Return the number of the action that said who was hit, unless the die has been rolled since."""
    for ago, entry in enumerate(history.newest_first()):
        match entry.action, entry.state.step:
            case Strike(), _:
                return len(history) - ago
            case (Roll() | Leave() | None, _) | (_, MarbleRolled() | Over()):
                break
    return None


def has_play_gone_on(history: History, number: int) -> bool:
    """Say whether anything has followed this action that only an undo, with its warning, may take back."""
    later = history.entries[number + 1 : len(history) + 1]
    return not all(isinstance(entry.action, Proceed | StandUp | Declare) for entry in later)


def cards_since(history: History, actions: int) -> tuple[UndoneCard, ...]:
    """List the cards and tokens that going back to this number of `actions` would return to their owners."""
    return tuple(
        UndoneCard(action.seat, action.card if isinstance(action, Play) else None, entry.state.turn)
        for entry in history.entries[actions + 1 : len(history) + 1]
        if isinstance(action := entry.action, Play | TradeToken)
    )


def undo_warning(history: History, actions: int, looked: Mapping[int, int]) -> UndoWarning | None:
    """Warn of going back to so many `actions`. `looked` is how many stood when a seat last saw its hand."""
    for number in range(actions + 1, len(history) + 1):
        before, entry = history.entries[number - 1 : number + 1]
        if MarbleRolled in set(map(type, entry.state.agenda)) - set(map(type, before.state.agenda)):
            return UndoWarning.MARBLE
        for event in entry.events:
            match event:
                case DieRolled() | DiceRolled():
                    return UndoWarning.ROLL
                case CardPlayed() | CardQueued():
                    return UndoWarning.CARD
                case CardDrawn(seat) | CardTaken(seat) if looked.get(seat, -1) >= number:
                    return UndoWarning.CARD
    return None


def late_claim(history: History, seat: int, card: Card) -> Claim | None:
    """Find the latest moment, in this turn or the one before, at which the card was allowed.

    It never goes back so far as to bring back a player who has left.
    """
    for ago, entry in enumerate(islice(history.newest_first(), 1, LATE_ACTIONS + 1), start=1):
        if entry.state.turn < history.state.turn - 1 or entry.state.playing != history.state.playing:
            break
        if card is Card.CANCEL and isinstance(step := entry.state.step, CardPending) and step.seat == seat:
            continue
        for play in plays_of(entry.state, seat, card):
            if not entry.game.refusal(entry.state, play):
                return Claim(play, len(history) - ago)
    return None


def may_claim(history: History, claim: Claim) -> bool:
    """Say whether this is the very claim that the player's hand offers."""
    players, seat, card = history.state.players, claim.play.seat, claim.play.card
    return (
        seat in range(len(players))
        and card in players[seat].hand
        and claim == late_claim(history, seat, card)
    )
