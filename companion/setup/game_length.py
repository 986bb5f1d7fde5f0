"""How long a game is likely to take. docs/measurements.md has the method."""

from companion.rules.state import Variants

SECONDS_A_TURN = 15  # a guess at a family's pace, fireballs included
# The median number of turns, by players, teams and two dice: with the usual hits, and if a pawn must fall.
TURNS = {
    (2, False, False): (50, 50),
    (2, False, True): (50, 50),
    (3, False, False): (50, 50),
    (3, False, True): (50, 50),
    (4, False, False): (50, 50),
    (4, False, True): (50, 50),
    (4, True, False): (50, 50),
    (4, True, True): (50, 50),
}


def minutes(players: int, variants: Variants) -> int:
    return round(TURNS[players, variants.teams, variants.two_dice][variants.must_fall] * SECONDS_A_TURN / 60)
