"""The chances to answer a card, a roll, a fireball or a theft.

The referee does not wait for an answer that it could take back. It carries the step out at once, and
leaves the chance open until an act ends it: the die shows, a pawn or a marble moves, or a secret is
told. An answer that comes meanwhile is put into the game at the moment that it answers.
"""

from itertools import pairwise

from msgspec import Struct

from companion.rules.actions import Action, Declare, Play, Proceed, TradeToken
from companion.rules.card_checks import WAIT_THEIR_TURN
from companion.rules.cards import Card
from companion.rules.events import CardDrawn, CardTaken, Event, Reshuffled, Won
from companion.rules.game import Game
from companion.rules.history import Entry, History
from companion.rules.refusals import Rule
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
    """Return the unanswered steps since the latest act, newest first. They follow from public events."""
    chances: dict[tuple[Step, int], Chance | None] = {}  # None for a step that has had its answer
    following: Action | None = None
    for actions in range(len(history), -1, -1):
        entry = history.entries[actions]
        if type(entry.state.step) in ANSWER_TO:
            chance = None if _is_an_answer(following) else Chance(actions, entry.state)
            chances.setdefault((entry.state.step, entry.state.turn), chance)
        if not actions or _is_an_act(history.entries[actions - 1].state, entry):
            break
        following = entry.action
    return tuple(filter(None, chances.values()))


def with_the_answer(history: History, chance: Chance, play: Play) -> list[Action] | None:
    """Return the actions that replace those since the chance, with the answer among them.

    Whatever else was played meanwhile is played again, or left in its hand if it no longer makes sense.
    The result is None if the rules refuse the answer.
    """
    game, state = history.game, chance.state
    since = list(pairwise(history.entries[chance.actions : len(history) + 1]))
    actions: list[Action] = []

    def do(action: Action) -> bool:
        nonlocal state
        if is_allowed := not game.refusal(state, action):
            state = game.apply(state, action).state
            actions.append(action)
        return is_allowed

    trade = TradeToken(play.seat)
    if any(after.action == trade for _, after in since) and game.refusal(state, play) is Rule.NOT_IN_HAND:
        do(trade)  # it brought the answer
    if not do(play):
        return None
    for before, after in since:
        if isinstance(action := after.action, Play | Declare | TradeToken):
            while state.step != before.state.step and _may_act_at_once(game, state):
                do(Proceed())
            if _means_the_same(action, state, before.state):
                do(action)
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


def _is_an_answer(action: Action | None) -> bool:
    return isinstance(action, Play) and action.card in ANSWERS


def _means_the_same(action: Play | Declare | TradeToken, now: State, then: State) -> bool:
    if _is_an_answer(action):
        return now.step == then.step
    is_for_any_turn = isinstance(action, TradeToken) or (
        isinstance(action, Play) and action.card in WAIT_THEIR_TURN
    )
    return is_for_any_turn or now.turn == then.turn


def _may_act_at_once(game: Game, state: State) -> bool:
    return acts_by_itself(game, state) and not would_tell_a_secret(game, state)
