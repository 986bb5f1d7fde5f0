"""The next state while an action is being worked out, with the events so far."""

from typing import Any, TypeVar

from msgspec.structs import replace

from companion.rules.board import Board
from companion.rules.cards import HAND_LIMIT, Card
from companion.rules.events import CardDrawn, Event, Reshuffled
from companion.rules.state import HouseRules, State
from companion.rules.steps import Step

T = TypeVar("T")


class Draft:
    """A state that one action is changing, with the events so far."""

    def __init__(self, board: Board, house: HouseRules, state: State) -> None:
        self.board = board
        self.house = house
        self.state = state
        self.events: list[Event] = []

    def tell(self, event: Event) -> None:
        self.events.append(event)

    def change(self, **fields: Any) -> None:
        self.state = replace(self.state, **fields)

    def change_player(self, seat: int, **fields: Any) -> None:
        players = list(self.state.players)
        players[seat] = replace(players[seat], **fields)
        self.change(players=tuple(players))

    def push(self, step: Step) -> None:
        self.change(agenda=(*self.state.agenda, step))

    def pop(self) -> Step:
        step = self.state.step
        self.change(agenda=self.state.agenda[:-1])
        return step

    def swap(self, step: Step) -> None:
        self.change(agenda=(*self.state.agenda[:-1], step))

    def owe_turns(self, seat: int, count: int) -> None:
        self.change_player(seat, extra_turns=self.state.players[seat].extra_turns + count)

    def has_room(self, seat: int) -> bool:
        return len(self.state.players[seat].hand) < HAND_LIMIT

    def give(self, seat: int, card: Card) -> None:
        self.change_player(seat, hand=(*self.state.players[seat].hand, card))

    def take(self, seat: int, card: Card) -> None:
        self.change_player(seat, hand=_without(self.state.players[seat].hand, card))

    def discard(self, card: Card) -> None:
        self.change(discards=(*self.state.discards, card))

    def draw(self, seat: int) -> bool:
        """Draw one card if the hand has room and a card is left to draw."""
        if not self.has_room(seat):
            return False
        if not self._cards_for(seat) and self.state.discards:
            shuffled, shuffles = self.state.shuffles.shuffled(self.state.discards)
            self.change(deck=self.state.deck + shuffled, discards=(), shuffles=shuffles)
            self.tell(Reshuffled())
        if not (cards := self._cards_for(seat)):
            return False
        card = cards[0]
        self.change(
            deck=_without(self.state.deck, card), reserved=_without(self.state.reserved, (seat, card))
        )
        self.give(seat, card)
        self.tell(CardDrawn(seat, card))
        return True

    def fill_hand(self, seat: int) -> None:
        while self.draw(seat):
            pass

    def _cards_for(self, seat: int) -> tuple[Card, ...]:
        """The deck as this seat draws it: first what it has already seen, and nothing that another has."""
        deck, own = self.state.deck, []
        for owner, card in self.state.reserved:
            if owner == seat and card in deck:
                own.append(card)
            deck = _without(deck, card)
        return (*own, *deck)


def _without(items: tuple[T, ...], item: T) -> tuple[T, ...]:
    """Leave out the first copy of the item, if there is one."""
    index = items.index(item) if item in items else len(items)
    return items[:index] + items[index + 1 :]
