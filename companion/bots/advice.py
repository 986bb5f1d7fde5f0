"""What the expert would do in a person's seat, and why. It is for that person's eyes alone."""

from collections.abc import Callable
from concurrent.futures import Executor, Future

from companion.bots.bot import Bot, TurnChoice, best_card, cards_on_offer
from companion.bots.levels import STYLES
from companion.referee.commands import Aim, Answer, Level
from companion.referee.mode import AwaitingMarble, AwaitingMove, AwaitingWay, BetweenTurns, on_the_board
from companion.referee.public_state import without_secrets
from companion.referee.referee import Referee
from companion.referee.views.seat_view import SeatView
from companion.rules.actions import Declare, Move, Play, TradeToken
from companion.rules.game import Game
from companion.rules.situation import mover
from companion.rules.steps import Way
from companion.text import Message, say

Advice = tuple[Message, Message]  # what to do, and the reason


class Adviser:
    """Answers a player's "What would you do?" on the rivals' thread."""

    def __init__(self, referee: Referee, is_allowed: Callable[[], bool], worker: Executor) -> None:
        self.is_allowed = is_allowed
        self._referee = referee
        self._worker = worker

    def ask(self, seat: int) -> Future[Advice | None]:
        """Start working out advice. It is None if the table forbids it, or the seat is not a person's."""
        view = self._referee.view(seat)
        if view and self.is_allowed() and seat in view.table.people:
            return self._worker.submit(advice_for, self._referee.rules, view)
        return self._worker.submit(lambda: None)


def advice_for(game: Game, view: SeatView) -> Advice:
    """Return what the expert rival would do with this view, and the reason."""
    bot = Bot(game, STYLES[Level.EXPERT], view.known, view.seat)
    if card := best_card(game, STYLES[Level.EXPERT], view, cards_on_offer(view)):
        return _for_a_card(card.play if isinstance(card, Answer) else card)
    match bot.turn(choices) if (choices := _choices(view)) else None:
        case Move(end):
            return _for_a_move(end, view)
        case Declare(way):
            return say("advice.way", way=way), say("reason.quicker")
        case Aim() as aim:
            return _for_a_marble(aim, view)
    return (
        (say("advice.keep"), say("reason.later"))
        if view.cards
        else (say("advice.nothing"), say("reason.no_choice"))
    )


def _choices(view: SeatView) -> list[TurnChoice]:
    """Return the choices of this seat's turn, even while its own look at the cards holds them up."""
    mode = on_the_board(view.table.mode)
    match mode.then if isinstance(mode, BetweenTurns) else mode:
        case AwaitingMove(view.seat, routes, chosen_by=None):
            return [Move(route.end, route.gains) for route in routes]
        case AwaitingWay(view.seat):
            return list(map(Declare, Way))
        case AwaitingMarble(view.seat, None):
            return list(map(Aim, view.table.lanes))
    return []


def _for_a_card(choice: Play | TradeToken) -> Advice:
    if isinstance(choice, TradeToken):
        return say("advice.trade"), say("reason.trade")
    what = say(
        "advice.play" if choice.target is None else "advice.play_on", card=choice.card, other=choice.target
    )
    return what, say(f"reason.{choice.card.rstrip('_123456')}")


def _for_a_move(place: str, view: SeatView) -> Advice:
    end, ends = view.table.ends[place], list(view.table.ends.values())
    what = say("advice.move", marker=end.marker)
    if mover(without_secrets(view.table.state)) != view.seat:
        return what, say("reason.move_back")
    merits = [trait for trait in end.traits if "away_from" not in trait.key]
    if merits and (end.prizes or end is ends[0]):
        return what, say("detail.end", traits=merits)
    return what, say("reason.safer" if end.safe else "reason.next_turn")


def _for_a_marble(aim: Aim, view: SeatView) -> Advice:
    state = without_secrets(view.table.state)
    opponents = [seat for seat in state.seats_along(aim.lane.places) if state.are_opposed(view.seat, seat)]
    if not opponents:
        return say("advice.any_marble"), say("detail.nobody_in_reach")
    if (holder := state.jewel.holder) in opponents:
        return say("advice.aim", other=holder), say("reason.has_the_jewel")
    return say("advice.aim", other=opponents[0]), say("reason.threat")
