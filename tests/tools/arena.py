"""Quick games on the rules alone, for tuning the rivals. `vulkar simulate --seats` is the real measure.

python -m tests.tools.arena expert,scripted FIRST_SEED GAMES
"""

import sys
from itertools import chain
from random import Random

from companion.bots.bot import Bot
from companion.bots.levels import STYLES
from companion.referee.chances import ANSWERS
from companion.referee.commands import Aim, Answer
from companion.referee.table.marble_routes import MarbleRoutes, lanes_in_play
from companion.referee.views.hand_cards import HandCard
from companion.referee.views.seat_view import SeatView
from companion.referee.views.table_view import Choice
from companion.rules.actions import Declare, Move, Play, Proceed, Roll, StandUp, Strike, TradeToken
from companion.rules.state import PLAIN
from companion.rules.steps import CardPending, FireballDue, MarbleRolled, Over, Retreat, Tidy
from companion.rules.view import view_of
from companion.simulation.players import AIM
from companion.simulation.strategy import Strategy
from tests.support.stock import GAME


class Arena:
    """One game. A seat's style is None for the scripted strategy, which is asked before the rivals."""

    def __init__(self, styles, seed, variants=PLAIN):
        self.styles, self.rng = styles, Random(seed)
        self.scripted = Strategy(GAME, self.rng)
        self.state = GAME.start(len(styles), seed, variants).state
        self.hit = ()

    def play(self):
        """Yields each state with the action that is about to be applied to it."""
        while not isinstance(self.state.step, Over):
            legal = GAME.legal_actions(self.state)
            action = self._card(legal) or self._turn(legal)
            yield self.state, action
            self.state = GAME.apply(self.state, action).state

    def winner(self):
        for _ in self.play():
            pass
        return self.state.step.winner

    def _bot(self, seat):
        return Bot(GAME, self.styles[seat], view_of(self.state, seat), seat)

    def _card(self, legal):
        if isinstance(self.state.step, MarbleRolled | Tidy):
            return None
        offers = [[a for a in legal if isinstance(a, Play | TradeToken) and a.seat == s] for s in range(4)]
        scripted = (self._scripted_card(s, offers[s]) for s, style in enumerate(self.styles) if not style)
        rivals = (self._bot(s).card(offers[s]) for s, style in enumerate(self.styles) if style and offers[s])
        return next(filter(None, chain(scripted, rivals)), None)

    def _scripted_card(self, seat, offers):
        for play in offers:
            if isinstance(play, Play) and play.card in ANSWERS:
                is_own_card = isinstance(self.state.step, CardPending) and self.state.step.seat == seat
                if not is_own_card and self.scripted.wants(Answer(play, self.state.step, self.state.turn)):
                    return play
        return self.scripted.card(self.state, self._view(seat, offers))

    def _view(self, seat, offers):
        cards = tuple(HandCard(card, ()) for card in self.state.players[seat].hand)
        return SeatView(seat, None, cards, tuple(Choice(None, offer) for offer in offers), ())

    def _turn(self, legal):
        state, step = self.state, self.state.step
        if isinstance(step, MarbleRolled):
            return Strike(self.hit)
        if isinstance(step, FireballDue):
            aims = [Aim(lane) for lane in lanes_in_play(GAME, state, MarbleRoutes())]
            rival = self.styles[step.seat]
            lane = self._bot(step.seat).turn(aims).lane if rival else self.scripted.lane(state, step.seat)
            self.hit = tuple(
                seat
                for seat in state.seats_along(lane.places)
                if self.rng.random() < AIM[state.variants.must_fall]
            )
        seat = step.chooser if isinstance(step, Retreat) else state.active
        choices = [action for action in legal if isinstance(action, Move | Declare)]
        if not choices:
            return next(action for action in legal if isinstance(action, Roll | StandUp | Proceed))
        if self.styles[seat]:
            return self._bot(seat).turn(choices)
        if isinstance(choices[0], Declare):
            return Declare(self.scripted.way(state))
        route = self.scripted.route(state)
        return Move(route.end, route.gains)


def share_won(styles, seeds, variants=PLAIN):
    """By the first of the styles, with the seats rotating."""
    count = len(styles)
    games = (
        (seed % count, Arena([styles[(s - seed) % count] for s in range(count)], seed, variants))
        for seed in seeds
    )
    return sum(variants.side_of(arena.winner()) == variants.side_of(seat) for seat, arena in games) / len(
        seeds
    )


if __name__ == "__main__":
    names, first, games = sys.argv[1].split(","), int(sys.argv[2]), int(sys.argv[3])
    print(f"{share_won([STYLES.get(name) for name in names], range(first, first + games)):.1%}")
