"""Each seat's chance of winning, from the duels between pairs of players and the worth of their cards."""

import math
from collections.abc import Mapping
from typing import cast

from msgspec import Struct

from companion.bots.duel import IDOL, MINE, MOST_EXTRA_TURNS, THEIRS, Duel
from companion.rules.cards import HAND_LIMIT, Card
from companion.rules.state import Player, State, Token

UNKNOWN = cast(Card, "unknown")  # a card whose face this seat has not seen

WinChances = list[float]  # of winning, by seat. Partners both have the team's.


class Prices(Struct, frozen=True):
    """What cards and the token are worth keeping, in log odds. One is played when it gains more."""

    cards: Mapping[Card, float]
    token: float
    full_hand: float  # what a full hand costs, since it draws nothing


class Odds:
    """Gives each seat's chance of winning from a position in which nothing is under way."""

    def __init__(self, duel: Duel, prices: Prices) -> None:
        self._duel = duel
        self._prices = prices

    def of(self, state: State) -> WinChances:
        playing, holder = state.playing, state.jewel.holder
        strengths = {seat: self._worth_of_hand(state.players[seat]) for seat in playing}
        order = sorted(playing, key=lambda seat: (seat - state.active) % len(state.players))
        for rank, first in enumerate(order):
            for second in order[rank + 1 :]:
                if holder not in (None, first, second):
                    continue
                lead = self._lead(state, first, second)
                if holder is None:
                    strengths[first] += lead / len(playing)
                    strengths[second] -= lead / len(playing)
                elif holder == first:
                    strengths[second] -= lead
                else:
                    strengths[first] += lead
        weights = {seat: math.exp(strength) for seat, strength in strengths.items()}
        total, chances = sum(weights.values()), [0.0] * len(state.players)
        for seat, weight in weights.items():
            for member in state.team_of(seat) if state.variants.teams else (seat,):
                chances[member] += weight / total
        return chances

    def _lead(self, state: State, first: int, second: int) -> float:
        """Return the log odds that the player who moves first would beat the other, were they alone."""
        duel, jewel = self._duel, state.jewel
        one, other = state.players[first], state.players[second]
        mine = theirs = duel.jewel_on(jewel.dropped_on) if jewel.dropped_on else IDOL
        if jewel.holder is not None:
            mine, theirs = (MINE, THEIRS) if jewel.holder == first else (THEIRS, MINE)
        here, there, tables = duel.pose_of(one), duel.pose_of(other), duel.log_odds
        lead = tables[min(one.extra_turns, MOST_EXTRA_TURNS)].item(here, mine, there)
        if other.extra_turns:
            owed = tables[min(other.extra_turns, MOST_EXTRA_TURNS)]
            lead -= owed.item(there, theirs, here) - tables[0].item(there, theirs, here)
        return lead

    def _worth_of_hand(self, player: Player) -> float:
        prices = self._prices
        worth = sum(prices.cards[card] for card in player.hand) + prices.token * (player.token is Token.HELD)
        return worth - prices.full_hand * (len(player.hand) == HAND_LIMIT)
