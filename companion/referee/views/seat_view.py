"""What one player may know: the table's view, their own cards, and what they may do."""

from collections.abc import Iterator, Mapping, Sequence
from itertools import islice

from msgspec import Struct
from msgspec.structs import replace

from companion.referee.commands import Aim, Claim, Confirm, Decline, GameCommand, GoOn, PutCardsAway, Wait
from companion.referee.mode import (
    AwaitingAnswer,
    AwaitingMove,
    AwaitingRival,
    Mode,
    actor_in,
    on_the_board,
    viewing_in,
    wait_in,
)
from companion.referee.permissions import may_send, refusal_in
from companion.referee.snapshot import Snapshot
from companion.referee.views.hand_cards import HandCard, hand_card, reminder_for
from companion.referee.views.move_ends import End
from companion.referee.views.prompts import trade_choice
from companion.referee.views.table_view import Choice, TableView
from companion.rules.actions import Declare, Move, Roll
from companion.rules.cards import Card
from companion.rules.events import CardDrawn, CardTaken
from companion.rules.history import Entry, History
from companion.rules.routes import Route
from companion.rules.steps import Way
from companion.rules.view import View, view_of
from companion.text import Message, say

SECRET_ACTIONS = 5  # for how many actions a player is still told what they drew or lost


class Secret(Struct, frozen=True):
    """A card that came into a hand, or was taken from it."""

    action: int  # the number of the action that did it
    card: Card
    gained: bool
    message: Message


class SeatView(Struct, frozen=True):
    """What one player's phone, or their hand on the table's screen, shows to them alone."""

    seat: int
    table: TableView
    cards: tuple[HandCard, ...]
    choices: tuple[Choice, ...]  # all that this seat may do now, apart from playing a card
    secrets: tuple[Secret, ...]  # of the latest action that had any, for a few actions after it
    reminder: Message | None = None  # for a young player, of a card that would help them now
    chances: tuple[View, ...] = ()  # the game as it stood at each step that can still be answered

    @property
    def known(self) -> View:
        """The rules' own view, with this seat's hand."""
        return replace(self.table.state, hand=tuple(held.card for held in self.cards))


def seat_view_of(seat: int, table: TableView, snapshot: Snapshot) -> SeatView:
    history, options = snapshot.history, snapshot.options
    board = on_the_board(table.mode)
    offered = [
        *[Choice(say("button.roll"), Roll())] * (table.can_roll and not table.ends),
        *([Choice(table.ok, Confirm())] if table.ok else []),
        *(choice for choice in table.choices if not isinstance(choice.command, Move | GoOn)),
        *_moves(board.routes if isinstance(board, AwaitingMove) else (), table.ends),
        *(_for_a_rival(board.under, table) if isinstance(board, AwaitingRival) else ()),
        *trade_choice(history.game, history.state, seat),
        *_for_time(seat, table),
    ]
    if (
        isinstance(board, AwaitingAnswer)
        and isinstance(board.question, Claim)
        and board.question.play.seat == seat
    ):
        offered.append(Choice(say("button.never_mind"), Decline()))
    if table.state.players[seat].gone:
        offered = []
    choices: dict[GameCommand, Choice] = {
        choice.command: choice
        for choice in offered
        if may_send(seat, choice.command) and not refusal_in(table.mode, options, seat, choice.command)
    }
    cards = tuple(hand_card(seat, card, snapshot) for card in history.state.players[seat].hand)
    return SeatView(
        seat,
        table,
        cards,
        tuple(choices.values()),
        _latest_secrets(history, seat),
        reminder_for(seat, cards, snapshot) if table.seats[seat].is_young else None,
        tuple(view_of(chance.state) for chance in snapshot.chances),
    )


def _for_time(seat: int, table: TableView) -> Iterator[Choice]:
    """Offer to ask for a moment, and to say that play may go on."""
    viewing = viewing_in(table.mode)
    if viewing and seat in viewing.queue:
        yield Choice(say("button.go_on"), PutCardsAway(seat))
        return
    yield Choice(say("button.wait"), Wait(seat))
    if seat in table.waiting_for and wait_in(table.mode) is not None and seat != actor_in(table.mode):
        yield Choice(say("button.go_on"), GoOn(seat))


def _for_a_rival(awaited: Mode, table: TableView) -> Iterator[Choice]:
    """Offer a rival every kind of choice. The permissions then sift out those that are not due."""
    commands: list[GameCommand] = [Roll(), Confirm(), *map(Declare, Way), *map(Aim, table.lanes)]
    if isinstance(awaited, AwaitingMove):
        commands += (Move(route.end, route.gains) for route in awaited.routes)
    return (Choice(say("button.ok"), command) for command in commands)


def _moves(routes: Sequence[Route], ends: Mapping[str, End]) -> Iterator[Choice]:
    for place, end in ends.items():
        paths = [route for route in routes if route.end == place]
        for route in paths:
            label = (
                say("button.path", gains=route.gains) if paths[1:] else say("button.end", traits=end.traits)
            )
            yield Choice(label, Move(place, route.gains))


def _latest_secrets(history: History, seat: int) -> tuple[Secret, ...]:
    for ago, entry in enumerate(islice(history.newest_first(), SECRET_ACTIONS)):
        if secrets := tuple(_secrets(entry, len(history) - ago, seat)):
            return secrets
    return ()


def _secrets(entry: Entry, action: int, seat: int) -> Iterator[Secret]:
    for event in entry.events:
        match event:
            case CardDrawn(drawer, Card() as card) if drawer == seat:
                yield Secret(action, card, True, say("secret.drawn", card=card))
            case CardTaken(taker, victim, Card() as card) if taker == seat:
                yield Secret(action, card, True, say("secret.taken", card=card, other=victim))
            case CardTaken(taker, victim, Card() as card) if victim == seat:
                yield Secret(action, card, False, say("secret.lost", card=card, other=taker))
