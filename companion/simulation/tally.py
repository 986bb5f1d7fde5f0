"""How the referee did, judged against what the scripted players really did."""

from msgspec import Struct, field

from companion.rules.cards import Card


class Tally(Struct):
    """The counts of one run of games."""

    games: int = 0
    finished: int = 0
    turns: int = 0  # in the finished games
    moves: int = 0  # pawn moves that the referee had to learn
    asked: int = 0  # of those, how many needed a tap
    late: int = (
        0  # plain moves accepted more than half a second after the last hand had gone, computing included
    )
    wrong: int = 0  # moves and fireballs judged wrongly without asking
    illegal_made: int = 0
    illegal_caught: int = 0  # refused outright
    illegal_asked: int = 0  # held up by a question
    false_refusals: int = 0
    fireballs: int = 0
    fireballs_asked: int = 0
    hits_missed: int = 0  # pawns toppled or displaced, and called missed without asking
    false_hits: int = 0
    stalls: int = 0  # times that the table was in order, and OK had to say so
    plain_turns: int = 0  # with no card, theft, cave or fireball
    one_press_turns: int = 0  # of those, how many took one press and no tap
    waited_s: float = 0  # in which the next act might not begin, and any tumble past its first second
    answers_wanted: int = 0  # Cancels, Rerolls, Talismans and Fake Jewels that a player meant to play
    answers_missed: int = 0  # of those, how many came too late
    cards_played: dict[Card, int] = field(default_factory=lambda: dict.fromkeys(Card, 0))
