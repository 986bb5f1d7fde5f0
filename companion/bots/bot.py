"""Choosing among the commands that a seat is offered, from what that seat may know and nothing else."""

from collections.abc import Sequence
from random import Random

from msgspec.structs import replace

from companion.bots.duel import duel_of
from companion.bots.foresight import Foresight, imagined
from companion.bots.headway import makes_headway
from companion.bots.levels import Style
from companion.bots.odds import Odds
from companion.referee.commands import Aim, Answer, Confirm
from companion.referee.views.seat_view import SeatView
from companion.rules.actions import Declare, Move, Play, Roll, TradeToken
from companion.rules.card_checks import move_back_target
from companion.rules.cards import AHEAD, BACK, Card
from companion.rules.game import Game
from companion.rules.state import State
from companion.rules.steps import Advance, CardPending, MarbleRolled, Opening, Ready, Rolled, Tidy
from companion.rules.view import View

CardChoice = Play | Answer | TradeToken
TurnChoice = Roll | Declare | Move | Aim | Confirm
STANDS_IN_FOR_A_ROLL = {Card.DOUBLE, *AHEAD}


def cards_on_offer(view: SeatView) -> list[CardChoice]:
    choices = (*view.choices, *(play for card in view.cards for play in card.plays))
    return list(dict.fromkeys(choice.command for choice in choices if isinstance(choice.command, CardChoice)))


def best_card(game: Game, style: Style, view: SeatView, offered: Sequence[CardChoice]) -> CardChoice | None:
    """Choose among the cards on offer. An answer is weighed as of the moment that it answers."""
    for past in view.chances:
        answers = {
            answer.play: answer
            for answer in offered
            if isinstance(answer, Answer) and (answer.to, answer.turn) == (past.step, past.turn)
        }
        known = replace(past, hand=view.known.hand)
        if answers and isinstance(play := Bot(game, style, known, view.seat).card(list(answers)), Play):
            return answers[play]
    others = [choice for choice in offered if not isinstance(choice, Answer)]
    return Bot(game, style, view.known, view.seat).card(others) if others else None


def turns_on_offer(view: SeatView) -> list[TurnChoice]:
    return [choice.command for choice in view.choices if isinstance(choice.command, TurnChoice)]


class Bot:
    """Makes the choices of one seat at one moment. The same view always gives the same choice."""

    def __init__(self, game: Game, style: Style, view: View, seat: int) -> None:
        self._game, self._style, self._seat = game, style, seat
        self._state = imagined(view, seat)
        self._odds = Odds(duel_of(game, view.variants), style.prices)
        self._rng = Random(f"{seat} {view.turn} {view.agenda} {view.players[seat].place}")

    def card(self, offered: Sequence[Play | TradeToken]) -> Play | TradeToken | None:
        """Return the card or token that gains most, if any gains more than it is worth keeping."""
        state, seat = self._state, self._seat
        if isinstance(state.step, Opening | MarbleRolled | Tidy) or self._rng.random() < self._style.forgets:
            return None
        gains: dict[Play | TradeToken, float] = {}
        without: dict[bool, float] = {}
        for choice in filter(self._would_consider, offered):
            sees_the_roll = isinstance(choice, Play) and choice.card in STANDS_IN_FOR_A_ROLL
            foresight = Foresight(self._game, self._odds, state.turn if sees_the_roll else -1)
            if sees_the_roll not in without:
                without[sees_the_roll] = foresight.of(state)[seat]
            gains[choice] = foresight.after(state, choice)[seat] - without[sees_the_roll]
        return max((choice for choice in gains if gains[choice] > 0), key=gains.__getitem__, default=None)

    def turn(self, offered: Sequence[TurnChoice]) -> TurnChoice:
        """Return the roll, way, move or marble with the best odds, or now and then the second best."""
        if self._style.is_kind:
            offered = [choice for choice in offered if not self._picks_on_the_last(choice)] or offered
        offered = [choice for choice in offered if not self._dawdles(choice)] or offered
        if len(offered) == 1:
            return offered[0]
        best, second, *_ = sorted(offered, key=self._chance_after, reverse=True)
        wins = isinstance(best, Move) and best.end == self._game.board.dock
        return second if not wins and self._rng.random() < self._style.slips else best

    def _chance_after(self, choice: TurnChoice) -> float:
        foresight = Foresight(self._game, self._odds)
        if isinstance(choice, Aim):
            return next(foresight.of_marbles(self._state, [choice.lane]))[self._seat]
        assert isinstance(choice, Declare | Move), "a roll is never one choice of several"
        return foresight.after(self._state, choice)[self._seat]

    def _dawdles(self, choice: TurnChoice) -> bool:
        return isinstance(choice, Move | Declare) and not makes_headway(
            self._game.board, self._state, self._seat, choice
        )

    def _would_consider(self, choice: Play | TradeToken) -> bool:
        if isinstance(choice, TradeToken):
            return not isinstance(self._state.step, CardPending)
        if self._style.is_kind and (
            choice.card in (Card.REROLL, Card.DOUBLE) or self._picks_on_the_last(choice)
        ):
            return False
        return _is_the_moment_for(choice, self._state)

    def _picks_on_the_last(self, choice: Play | TurnChoice) -> bool:
        state, chances = self._state, self._odds.of(self._state)
        last = min(state.playing, key=chances.__getitem__)
        return state.are_opposed(self._seat, last) and last in self._victims(choice)

    def _victims(self, choice: Play | TurnChoice) -> Sequence[int | None]:
        state = self._state
        match choice, state.step:
            case Aim(lane), _:
                return state.seats_along(lane.places)
            case Play(card=Card.FIREBALL), _:
                return [seat for lane in self._game.board.lanes for seat in state.seats_along(lane.places)]
            case Play(card=Card.CANCEL), CardPending(seat):
                return [seat]
            case Play(card=card, target=target), _:
                return [
                    move_back_target(state) if card in BACK else state.active if card in AHEAD else target
                ]
        return ()


def _is_the_moment_for(play: Play, state: State) -> bool:
    """Hold back a card that is good at any time until its last moment, when the most is known."""
    has_rolled = isinstance(state.step, Rolled | Advance)
    if play.card is Card.FIREBALL:
        return has_rolled
    if play.card is Card.EXTRA_TURN:
        return has_rolled and state.active == play.seat
    return isinstance(state.step, Ready) or play.card not in (Card.TAKE_CARD, *BACK)
