"""What one player may know: the table's view, their own cards, and what they may do."""

from collections.abc import Iterator, Mapping, Sequence
from itertools import islice

from msgspec import Struct
from msgspec.structs import replace

from companion.referee.commands import Aim, Confirm, GameCommand, PutCardsAway, Wait
from companion.referee.mode import AwaitingMove, AwaitingRival, Mode, on_the_board, viewing_in
from companion.referee.options import Options
from companion.referee.permissions import may_send, refusal_in
from companion.referee.undo import late_claim
from companion.referee.views.move_ends import End
from companion.referee.views.prompts import trade_choice
from companion.referee.views.table_view import Choice, TableView
from companion.rules.actions import Declare, Move, Play, Roll
from companion.rules.cards import Card
from companion.rules.events import CardDrawn, CardTaken
from companion.rules.game import plays_of
from companion.rules.history import Entry, History
from companion.rules.refusals import Rule
from companion.rules.routes import Route
from companion.rules.steps import Way
from companion.rules.view import View
from companion.text import Message, say

SECRET_ACTIONS = 5


class HandCard(Struct, frozen=True):
    """A card, with the ways to play it now, or the rule that forbids it."""

    card: Card
    plays: tuple[Choice, ...]  # several when a rival must be picked; if it is refused, at most a late claim
    refusal: Rule | None = None


class Secret(Struct, frozen=True):
    """A card that came into a hand, or was taken from it."""

    action: int  # the number of the action that did it
    card: Card
    gained: bool
    message: Message


class SeatView(Struct, frozen=True):
    """For one player's eyes alone."""

    seat: int
    table: TableView
    cards: tuple[HandCard, ...]
    choices: tuple[Choice, ...]  # all that this seat may do now, apart from playing a card
    secrets: tuple[Secret, ...]  # of the latest action that had any, for a few actions after it

    @property
    def known(self) -> View:
        """The rules' own view, with this seat's hand."""
        return replace(self.table.state, hand=tuple(held.card for held in self.cards))


def seat_view_of(seat: int, table: TableView, history: History, options: Options) -> SeatView:
    board, viewing = on_the_board(table.mode), viewing_in(table.mode)
    offered = [
        *[Choice(say("button.roll"), Roll())] * (table.can_roll and not table.ends),
        *([Choice(table.ok, Confirm())] if table.ok else []),
        *(choice for choice in table.choices if not isinstance(choice.command, Move)),
        *_moves(board.routes if isinstance(board, AwaitingMove) else (), table.ends),
        *(_for_a_rival(board.under, table) if isinstance(board, AwaitingRival) else ()),
        *trade_choice(history.game, history.state, seat),
        Choice(say("button.go_on"), PutCardsAway(seat))
        if viewing and seat in viewing.queue
        else Choice(say("button.wait"), Wait(seat)),
    ]
    if table.state.players[seat].gone:
        offered = []
    choices: dict[GameCommand, Choice] = {
        choice.command: choice
        for choice in offered
        if may_send(seat, choice.command) and not refusal_in(table.mode, options, seat, choice.command)
    }
    cards = tuple(
        HandCard(card, (), Rule.NOT_NOW)
        if refusal_in(table.mode, options, seat, Play(seat, card))
        else _card(history, seat, card)
        for card in history.state.players[seat].hand
    )
    return SeatView(seat, table, cards, tuple(choices.values()), _latest_secrets(history, seat))


def _for_a_rival(awaited: Mode, table: TableView) -> Iterator[Choice]:
    """More than is due, since its permissions sift them."""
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


def _card(history: History, seat: int, card: Card) -> HandCard:
    state = history.state
    refusals = {play: history.game.refusal(state, play) for play in plays_of(state, seat, card)}
    plays = tuple(
        Choice(say("button.play") if play.target is None else say("button.player", who=play.target), play)
        for play, rule in refusals.items()
        if not rule
    )
    if plays:
        return HandCard(card, plays)
    claim = late_claim(history, seat, card)
    return HandCard(
        card, (Choice(say("button.too_late"), claim),) if claim else (), next(iter(refusals.values()))
    )
