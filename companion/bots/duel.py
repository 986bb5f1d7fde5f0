"""The odds of every position in a simpler game, the duel, which has two players and no cards.

It is solved by playing it backwards from the dock, on the owner's own board. A table is indexed
[my place, the jewel, the other's place], and holds the chance that I win.
"""

from collections import Counter
from collections.abc import Iterator
from functools import lru_cache
from itertools import product
from typing import NamedTuple

import numpy as np
from msgspec.structs import replace
from numpy.typing import NDArray

from companion.rules.board import ROOMY_KINDS, Board, Kind, Lane, Place
from companion.rules.fireballs import penalty
from companion.rules.game import Game
from companion.rules.moving import SUMMIT_BONUS_TURNS
from companion.rules.routes import Path, Walk
from companion.rules.state import HouseRules, Player, Variants
from companion.rules.steps import FACES

TOUCHES, FELLS = 0.6, 0.45  # the chances that a marble touches, and fells, a pawn in its lane
MINE, THEIRS, IDOL, DROPPED = range(4)  # and on from there, one for each place where it can drop
# More of either solves the game more exactly, and makes a rival's first move slower.
ROUNDS, TURNS_A_ROUND = 6, 20
MOST_EXTRA_TURNS = 4  # any more are counted as this many
SURE = 1e-3  # odds are kept this far from certainty, since real players have cards

OddsTable = NDArray[np.float32]
Indices = NDArray[np.intp]


class _Moves(NamedTuple):
    """At most one route from each place, all of one count."""

    origins: Indices
    ends: Indices
    gain_the_jewel: NDArray[np.bool_]  # [route, the jewel, the other's place]


class Duel:
    """The solved game. `log_odds[n]` is for a player who is about to play, with n extra turns to come."""

    def __init__(self, board: Board, house: HouseRules, variants: Variants) -> None:
        self._aim = np.float32(aim_in(variants))
        self._board = board
        pits = [place for place in board.places if board.kind(place) is Kind.PIT]
        self._poses = [(place, False) for place in board.places] + [(pit, True) for pit in pits]
        self._index = {pose: number for number, pose in enumerate(self._poses)}
        self._stood_up = self._standing(*pits)
        sent_to = [penalty(board, house, place) for place, _ in self._poses]
        dropped_on = [
            to and (board.places[to].rubble or at) for to, (at, _) in zip(sent_to, self._poses, strict=True)
        ]
        self._drops = list(dict.fromkeys(filter(None, dropped_on)))
        self._hit = np.array([self._index[to, to in pits] if to else n for n, to in enumerate(sent_to)])
        self._lost = np.array([DROPPED + self._drops.index(on) if on else -1 for on in dropped_on])
        self._shots = self._shots_on_offer()
        self._fireball_chance, counts = _counts(two_dice=variants.two_dice)
        self._moves = [(chance, list(self._moves_of(count))) for count, chance in counts.items()]
        self.log_odds = self._solve()

    def pose_of(self, player: Player) -> int:
        return self._index[player.place, player.lying]

    def jewel_on(self, place: str) -> int:
        """Return the index of a dropped jewel, or of the nearest place where a fireball could drop it."""
        near = (other for other in self._board.distances(place) if other in self._drops)
        return next((DROPPED + self._drops.index(other) for other in near), IDOL)

    def _solve(self) -> list[OddsTable]:
        poses, jewels = len(self._poses), DROPPED + len(self._drops)
        ready = np.full((poses, jewels, poses), 0.5, np.float32)
        at_the_idol = np.full(poses, 0.5, np.float32)
        others_view = [THEIRS, MINE, *range(IDOL, jewels)]
        for _ in range(ROUNDS):
            for _ in range(TURNS_A_ROUND):
                done = np.ascontiguousarray(1 - ready[:, others_view].transpose(2, 1, 0))
                ready = self._turn(done, at_the_idol)
            in_a_row = [ready]
            for _ in range(MOST_EXTRA_TURNS):
                in_a_row.append(self._turn(in_a_row[-1], at_the_idol))
            at_the_idol = self._fireball(in_a_row[SUMMIT_BONUS_TURNS - 1])[
                self._index[self._board.summit, False], MINE
            ]
        return [np.log((table + SURE) / (1 - table + SURE)) for table in in_a_row]

    def _turn(self, done: OddsTable, at_the_idol: OddsTable) -> OddsTable:
        """Work out the odds before my turn from those after it."""
        board, fireball = self._board, self._fireball(done)
        by_cave = self._cave_roll(done, fireball)
        caves, dock = self._standing(*board.caves.values()), self._index[board.dock, False]
        arrived = done.copy()
        for place in board.places:  # on an occupied space, a pawn goes on to the next
            if board.neighbours[place] and board.kind(place) not in ROOMY_KINDS:
                here = self._index[place, False]
                arrived[here, :, here] = done[self._standing(*board.neighbours[place]), :, here].mean(axis=0)
        arrived[caves], arrived[dock], arrived[dock, MINE] = by_cave, 0, 1
        with_the_jewel = np.repeat(arrived[:, MINE, None], arrived.shape[1], axis=1)
        with_the_jewel[:, IDOL] = at_the_idol
        ready = self._fireball_chance * fireball
        for chance, all_moves in self._moves:
            best = done.copy()
            for rank, (origins, ends, gains) in enumerate(all_moves):
                odds = np.where(gains, with_the_jewel[ends], arrived[ends])
                best[origins] = np.maximum(best[origins], odds) if rank else odds
            ready += chance * best
        for cave, number in zip(board.caves.values(), caves, strict=True):
            ready[number] = np.maximum(ready[number], by_cave) if board.neighbours[cave] else by_cave
        ready[len(board.places) :] = done[self._stood_up]
        return ready

    def _cave_roll(self, done: OddsTable, fireball: OddsTable) -> OddsTable:
        total: OddsTable = np.zeros_like(done[0])
        for pips, cave in self._board.caves.items():
            here = self._index[cave, False]
            odds = (fireball if pips == 1 else done)[here].copy()
            odds[THEIRS, here] = odds[MINE, here]
            total += odds / len(self._board.caves)
        return total

    def _fireball(self, after: OddsTable) -> OddsTable:
        at_other = self._aimed(after, at_me=False)
        shots = at_other, self._aimed(after, at_me=True), self._aimed(at_other, at_me=True), after
        best: OddsTable = np.maximum.reduce(
            [odds * allowed for odds, allowed in zip(shots, self._shots, strict=True)]
        )
        return best

    def _aimed(self, after: OddsTable, *, at_me: bool) -> OddsTable:
        (exposed,) = np.nonzero(self._lost >= 0)
        to, lost = self._hit[exposed], self._lost[exposed]
        if at_me:
            struck = after[self._hit]
            struck[exposed, MINE] = after[to, lost]
        else:
            struck = after[:, :, self._hit]
            struck[:, THEIRS, exposed] = after[:, lost, to]
        odds: OddsTable = after + self._aim * (struck - after)
        return odds

    def _shots_on_offer(self) -> list[NDArray[np.bool_]]:
        """Return where a marble can be aimed at the other alone, at me alone, at both, and at neither."""
        swept = np.array(
            [[place in lane.places for lane in self._board.lanes] for place, _ in self._poses], bool
        )
        shots = [~swept @ swept.T, swept @ ~swept.T, swept @ swept.T]
        return [shot[:, None] for shot in (*shots, ~np.logical_or.reduce(shots))]

    def _moves_of(self, count: int) -> Iterator[_Moves]:
        paths = {place: self._paths(place, count) for place in self._board.places}
        for rank in range(max(map(len, paths.values()))):
            taken = {origin: found[rank] for origin, found in paths.items() if rank < len(found)}
            ends = self._standing(*(path[-1] for path in taken.values()))
            yield _Moves(
                self._standing(*taken), ends, np.array([self._gains(path) for path in taken.values()])
            )

    def _paths(self, origin: str, count: int) -> list[Path]:
        nobody: frozenset[str] = frozenset()
        walk = Walk(self._board, origin, count, nobody, True, nobody, None, False, False, None)
        return [route.path for route in walk.routes()]

    def _gains(self, path: Path) -> NDArray[np.bool_]:
        board, gains = self._board, np.zeros((DROPPED + len(self._drops), len(self._poses)), bool)
        caves = (cave for cave in board.caves.values() if not set(board.neighbours[cave]).isdisjoint(path))
        gains[THEIRS, self._standing(*path, *caves)] = True
        gains[IDOL:] = np.array([place in path for place in (board.summit, *self._drops)])[:, None]
        return gains

    def _standing(self, *places: str) -> Indices:
        return np.array([self._index[place, False] for place in places], np.intp)


def aim_in(variants: Variants) -> float:
    """Return the chance that a marble hits a pawn in its lane, under these variants."""
    return FELLS if variants.must_fall else TOUCHES


def duel_of(game: Game, variants: Variants) -> Duel:
    """Return the solved game for this board. Solving takes seconds, so it is done once for each."""
    board = game.board
    return _solved(
        tuple(board.places.values()), board.links, board.lanes, game.house, replace(variants, teams=False)
    )


@lru_cache(maxsize=1)
def _solved(
    places: tuple[Place, ...],
    links: tuple[tuple[str, str], ...],
    lanes: tuple[Lane, ...],
    house: HouseRules,
    variants: Variants,
) -> Duel:
    return Duel(Board(places, links, lanes), house, variants)


def _counts(*, two_dice: bool) -> tuple[float, dict[int, float]]:
    """Return the chance that a roll is a fireball, and the chance of each count."""
    rolls = (
        [1 if one == other else one + other for one, other in product(FACES, FACES)] if two_dice else FACES
    )
    chances = {count: times / len(rolls) for count, times in Counter(rolls).items()}
    return chances.pop(1), chances
