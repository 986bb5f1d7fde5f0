"""How the referee did, judged against what the scripted players really did."""

from msgspec import Struct, field

from companion.rules.cards import Card


class Tally(Struct):
    games: int = 0
    finished: int = 0
    moves: int = 0  # pawn moves that the referee had to learn
    asked: int = 0  # of those, how many needed a tap
    wrong: int = 0  # moves and fireballs judged wrongly without asking
    illegal_made: int = 0
    illegal_caught: int = 0
    false_refusals: int = 0
    fireballs: int = 0
    fireballs_asked: int = 0
    cards_played: dict[Card, int] = field(default_factory=lambda: dict.fromkeys(Card, 0))
