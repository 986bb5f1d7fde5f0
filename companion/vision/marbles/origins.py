"""Which marbles rolled: from their tracks, the perches, and where marbles lie afterwards."""

import math
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import partial

import numpy as np

from companion.vision.marbles.flight import IDOL, PlanPoint, Streak
from companion.vision.marbles.tracks import Track

# A track comes from the origin that is nearest to its start, once these handicaps have been added. Raising
# them trusts the perches more, and the track less.
UNCONFIRMED_MM = 130  # if nothing says that the origin's marble has left
KNOCKED_MM = 150  # if it left with no hand near, so that another marble came first
# An origin that nothing else vouches for must be this near, handicaps included, or this much farther if a
# hand was there and hid the start. Raising them finds more of the idol's rolls, and more false ones.
NEAR_ENOUGH_MM, VISITED_MM = 230, 70
PLAIN_ROLL, PUSHED_ROLL = 4.5, 2.8  # the score that its track then needs, without and with that hand
SET_OFF_WITHIN_MM = 90  # from a perch to the start of the track of a marble that another has set off
RESTS_WITHIN_MM = 35  # from the end of a brief track to a lying marble, for the two to belong together
NUDGED_MM = 18  # a marble this close to its perch has not rolled; raising it loses the shortest rolls
RUNS_ON_S = 0.08  # how far a marble that vanished, and was not found, is taken to have gone on


@dataclass(frozen=True)
class Origin:
    """A perch, or the idol."""

    at: PlanPoint
    has_left: bool | None  # None if nothing says either way
    knocked: bool = False
    visited: bool = False  # by a hand


def streaks_of(
    tracks: Sequence[Track],
    origins: Mapping[str, Origin],
    lying: Sequence[PlanPoint],
    felled: Sequence[PlanPoint],
    time: float,
) -> Iterator[Streak]:
    """Yield the way that each marble went, beginning with the one that was pushed.

    `lying` are the marbles that are somewhere new, and `felled` is where pawns were knocked from.
    """
    rolls = sorted((track for track in tracks if track.is_a_roll), key=lambda track: track.times[0])
    gone = {name: origin for name, origin in origins.items() if origin.has_left}
    if not rolls:  # a marble that is seen just beside its perch has been nudged, or misread
        gone = {n: o for n, o in gone.items() if all(math.dist(o.at, at) > NUDGED_MM for at in lying)}
    if gone and not rolls:  # a glimpse will do, if it ends where a marble now lies
        rolls = [t for t in tracks if any(math.dist(t.points[-1], at) < RESTS_WITHIN_MM for at in lying)][:1]
    named: dict[str, Track | None] = {}
    if first := _first(
        rolls, origins if not gone else {n: o for n, o in origins.items() if n in gone or n == IDOL}
    ):
        named[first[0]] = first[1]
        rolls.remove(first[1])
    for name in sorted(gone.keys() - named.keys(), key=lambda name: gone[name].knocked):
        near = [track for track in rolls if math.dist(track.points[0], gone[name].at) < SET_OFF_WITHIN_MM]
        named[name] = near[0] if near else None
        rolls = [track for track in rolls if track is not named[name]]

    starts = {name: track.points[-1] if track else origins[name].at for name, track in named.items()}
    ends = _nearest_pairs(starts, lying)
    for name, track in named.items():
        if track:
            end = ends.get(name) or _run_on(track)
            yield Streak(
                name, (origins[name].at, *track.points, end), (track.times[0], *track.times, track.times[-1])
            )
        elif name in ends or felled or any(named.values()):
            # One that was never seen went at least as far as the pawn that stopped it.
            start, reached = origins[name].at, () if any(named.values()) else felled
            end = ends.get(name) or min(reached, key=partial(math.dist, start), default=start)
            yield Streak(name, (start, end), (time, time))
    for track in rolls if named else ():
        yield Streak(None, track.points, track.times)


def _first(rolls: Sequence[Track], origins: Mapping[str, Origin]) -> tuple[str, Track] | None:
    """Return the marble that was pushed, with its track, whose beginning a hand often hides."""

    def doubt(name: str, track: Track) -> float:
        origin, step = origins[name], np.subtract(track.points[0], origins[name].at)
        backwards = max(0.0, -float(step @ track.heading))
        gap = float(np.linalg.norm(step)) + backwards + UNCONFIRMED_MM * (not origin.has_left)
        enough = PUSHED_ROLL if origin.visited else PLAIN_ROLL
        plain = origin.has_left or (
            gap < NEAR_ENOUGH_MM + VISITED_MM * origin.visited
            and track.score > enough
            and track.is_a_long_roll
        )
        return gap + KNOCKED_MM * origin.knocked - 12 * min(track.score, 12) if plain else math.inf

    pairs = [(name, track) for name in origins if origins[name].has_left is not False for track in rolls]
    return min(
        (pair for pair in pairs if doubt(*pair) < math.inf), key=lambda pair: doubt(*pair), default=None
    )


def _nearest_pairs(starts: Mapping[str, PlanPoint], ends: Sequence[PlanPoint]) -> dict[str, PlanPoint]:
    pairs: dict[str, PlanPoint] = {}
    for _, name, end in sorted(
        (math.dist(at, end), name, end) for name, at in starts.items() for end in ends
    ):
        if name not in pairs and end not in pairs.values():
            pairs[name] = end
    return pairs


def _run_on(track: Track) -> PlanPoint:
    seconds = track.times[-1] - track.times[-2:][0]
    east, south = track.points[-1] + np.subtract(track.points[-1], track.points[-2:][0]) * RUNS_ON_S / max(
        seconds, 0.03
    )
    return float(east), float(south)
