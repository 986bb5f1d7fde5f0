"""How long a game is likely to take. docs/measurements.md has the method."""

from companion.rules.state import Variants

SECONDS_A_TURN = 15  # a guess at a family's pace, fireballs included
# The median number of turns, by players, teams and two dice: with the usual hits, and if a pawn must fall.
TURNS = {
    (2, False, False): (49, 47),
    (2, False, True): (28, 26),
    (3, False, False): (73, 68),
    (3, False, True): (42, 39),
    (4, False, False): (102, 95),
    (4, False, True): (54, 52),
    (4, True, False): (100, 91),
    (4, True, True): (52, 48),
}


def minutes(players: int, variants: Variants) -> int:
    """Estimate the length of a game from its median number of turns."""
    return round(TURNS[players, variants.teams, variants.two_dice][variants.must_fall] * SECONDS_A_TURN / 60)
