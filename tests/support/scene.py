from companion.rules.actions import Move, Play, Proceed, Roll, Strike
from companion.rules.state import Player
from tests.support.stock import GAME, position


def holding(place, *cards, **fields):
    return Player(place, hand=cards, **fields)


class Scene:
    """A position, played on action by action."""

    def __init__(self, *players, game=GAME, **fields):
        self.game = game
        self.state = position(*players, **fields)
        self.events = []

    def __getitem__(self, seat):
        return self.state.players[seat]

    @property
    def step(self):
        return self.state.step

    @property
    def ends(self):
        return {route.end for route in self.game.routes(self.state)}

    def do(self, *actions):
        for action in actions:
            outcome = self.game.apply(self.state, action)
            self.state = outcome.state
            self.events += outcome.events
        return self

    def refusal(self, action):
        return self.game.refusal(self.state, action)

    def roll(self):
        return self.do(Roll())

    def go(self, end):
        return self.do(Roll(), Move(end))

    def play(self, seat, card, target=None):
        """Play a card, and let it act."""
        return self.do(Play(seat, card, target), Proceed())

    def fireball(self, *hit):
        """Roll the marble that is due, and put the pieces back."""
        return self.do(Proceed(), Strike(hit), Proceed())
