"""`python -m tests.tools.measure_rivals lengths|decisions`: see docs/measurements.md."""

import sys
import time
from itertools import product
from statistics import median, quantiles

from companion.bots.bot import Bot
from companion.bots.duel import duel_of
from companion.bots.levels import STYLES
from companion.referee.commands import Level
from companion.rules.state import PLAIN, SEATS, Variants
from tests.support.stock import GAME
from tests.tools.arena import Arena

SEEDS = range(70_000, 70_150)


def lengths():
    """A clever rival stands in for a person."""
    for two_dice, must_fall, teams, players in product([False, True], [False, True], [False, True], SEATS):
        if (variants := Variants(teams, two_dice, must_fall)).suit(players):
            arenas = [Arena([STYLES[Level.CLEVER]] * players, seed, variants) for seed in SEEDS]
            turns = [arena.state.turn for arena in arenas if arena.winner() is not None]
            print(players, variants, "median", median(turns), "quartiles", quantiles(turns)[::2], flush=True)


def decisions():
    def timed(choose):
        def choosing(bot, offered):
            began, choice = time.perf_counter(), choose(bot, offered)
            seconds.append(time.perf_counter() - began)
            return choice

        return choosing

    Bot.card, Bot.turn = timed(Bot.card), timed(Bot.turn)
    for variants in (PLAIN, Variants(two_dice=True)):
        seconds, began = [], time.perf_counter()
        duel_of(GAME, variants)
        solving = time.perf_counter() - began
        for seed in SEEDS[:20]:
            Arena([STYLES[Level.EXPERT]] * 4, seed, variants).winner()
        slow = 1000 * quantiles(seconds, n=100)[-1]
        print(
            variants,
            f"solved in {solving:.1f} s; {len(seconds)} decisions,",
            f"99% under {slow:.0f} ms, slowest {1000 * max(seconds):.0f} ms",
        )


if __name__ == "__main__":
    {"lengths": lengths, "decisions": decisions}[sys.argv[1]]()
