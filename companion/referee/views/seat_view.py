"""What one player may know: the table's view, their own cards, and what they may do."""

from msgspec import Struct

from companion.referee.commands import Confirm, GameCommand
from companion.referee.mode import AwaitingMove, on_the_board
from companion.referee.options import Options
from companion.referee.permissions import may_send, refusal_in
from companion.referee.undo import late_claim
from companion.referee.views.prompts import trade_choice
from companion.referee.views.table_view import Choice, TableView
from companion.rules.actions import Move, Play, Roll
from companion.rules.cards import Card
from companion.rules.game import plays_of
from companion.rules.history import History
from companion.rules.refusals import Rule
from companion.text import say


class HandCard(Struct, frozen=True):
    """A card, with the ways to play it now, or the rule that forbids it."""

    card: Card
    plays: tuple[Choice, ...]  # several when a rival must be picked; if it is refused, at most a late claim
    refusal: Rule | None = None


class SeatView(Struct, frozen=True):
    """For one player's eyes alone."""

    seat: int
    table: TableView
    cards: tuple[HandCard, ...]
    choices: tuple[Choice, ...]  # all that this seat may do now, apart from playing a card


def seat_view_of(seat: int, table: TableView, history: History, options: Options) -> SeatView:
    board = on_the_board(table.mode)
    offered = [
        *[Choice(say("button.roll"), Roll())] * (table.can_roll and not table.ends),
        *([Choice(table.ok, Confirm())] if table.ok else []),
        *(choice for choice in table.choices if not isinstance(choice.command, Move)),
        *(
            Choice(say("button.end", place=route.end), Move(route.end, route.gains))
            for route in (board.routes if isinstance(board, AwaitingMove) else ())
        ),
        *trade_choice(history.game, history.state, seat),
    ]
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
    return SeatView(seat, table, cards, tuple(choices.values()))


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
