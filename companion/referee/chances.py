"""The chances to answer a card, a roll, a fireball or a theft.

The referee does not wait for an answer that it could take back. It carries the step out at once, and
leaves the chance open until an act ends it: the die shows, a pawn or a marble moves, or a secret is
told. An answer that comes meanwhile is put into the game at the moment that it answers.
"""

from itertools import pairwise

from msgspec import Struct

from companion.rules.actions import Action, Declare, Play, Proceed, TradeToken
from companion.rules.cards import Card
from companion.rules.events import CardDrawn, CardTaken, Event, Reshuffled, Won
from companion.rules.game import Game
from companion.rules.history import Entry, History
from companion.rules.situation import anyone_could_answer
from companion.rules.state import State
from companion.rules.steps import CardPending, FireballDue, Rolled, Step, Theft, Tidy

ANSWER_TO: dict[type, Card] = {
    CardPending: Card.CANCEL,
    Rolled: Card.REROLL,
    FireballDue: Card.TALISMAN,
    Theft: Card.FAKE_JEWEL,
}
ANSWERS = frozenset(ANSWER_TO.values())

# A Cancel that follows another this closely was meant for the same card, and not for that Cancel.
# Raising it saves more cards from being wasted, and makes a quick reply take a second tap.
SAME_MOMENT_S = 1.0


class Chance(Struct, frozen=True):
    """A step that a card can still answer, though play may have gone past it."""

    actions: int  # how many stood when the step was awaited
    state: State

    @property
    def step(self) -> Step:
        return self.state.step

    @property
    def card(self) -> Card:
        return ANSWER_TO[type(self.step)]


def open_chances(history: History) -> tuple[Chance, ...]:
    """Return the chances since the latest act, newest first. They follow from public events alone."""
    chances: dict[tuple[Step, int], Chance] = {}
    for actions in range(len(history), -1, -1):
        entry = history.entries[actions]
        if type(entry.state.step) in ANSWER_TO:
            chances.setdefault((entry.state.step, entry.state.turn), Chance(actions, entry.state))
        if not actions or _is_an_act(history.entries[actions - 1].state, entry):
            break
    return tuple(chances.values())


def with_the_answer(history: History, chance: Chance, play: Play) -> list[Action] | None:
    """Return the actions that replace those since the chance, with the answer among them.

    Whatever else was played meanwhile must come out as it did. If it cannot, as when someone else has
    already answered, or if the rules refuse the answer, the result is None.
    """
    game, state = history.game, chance.state
    since = list(pairwise(history.entries[chance.actions : len(history) + 1]))
    actions: list[Action] = []

    def repeats(action: Action, events: tuple[Event, ...] | None = None) -> bool:
        nonlocal state
        if game.refusal(state, action):
            return False
        outcome = game.apply(state, action)
        state = outcome.state
        actions.append(action)
        return events in (None, outcome.events)

    # Tokens are traded first, since one may have brought the answer.
    trades = [(after.action, after.events) for _, after in since if isinstance(after.action, TradeToken)]
    if not (all(repeats(*trade) for trade in trades) and repeats(play)):
        return None
    for before, after in since:
        if isinstance(after.action, Play | Declare):
            while state.step != before.state.step and _may_act_at_once(game, state):
                repeats(Proceed())
            if state.turn != before.state.turn or not repeats(after.action, after.events):
                return None
    return actions


def acts_by_itself(game: Game, state: State) -> bool:
    """Say whether the step needs nothing of the players, and is carried out once any delay is over."""
    step = state.step
    return isinstance(step, CardPending | Theft) or (isinstance(step, Rolled) and not game.routes(state))


def would_tell_a_secret(game: Game, state: State) -> bool:
    """Say whether carrying out a step that acts by itself would hand out a card or end the game."""
    return _is_final(game.apply(state, Proceed()).events)


def is_automatic(before: State, action: Action | None) -> bool:
    """Say whether the referee did this by itself, so that an undo takes it back with what led to it."""
    was_asked = isinstance(before.step, Theft) and anyone_could_answer(before)
    return isinstance(action, Proceed) and not (was_asked or isinstance(before.step, FireballDue))


def _is_an_act(before: State, entry: Entry) -> bool:
    if is_automatic(before, entry.action):
        return isinstance(before.step, Tidy) or _is_final(entry.events)
    return not isinstance(entry.action, Play | Declare | TradeToken) or Reshuffled() in entry.events


def _is_final(events: tuple[Event, ...]) -> bool:
    return any(isinstance(event, CardDrawn | CardTaken | Won) for event in events)


def _may_act_at_once(game: Game, state: State) -> bool:
    return acts_by_itself(game, state) and not would_tell_a_secret(game, state)
