"""Following what happens between two readings, on the small pictures alone."""

import math
from collections import deque
from collections.abc import Collection, Iterator, Sequence

import cv2
import numpy as np

from calibration.arrays import Array, Picture
from calibration.comparison import shrunk
from calibration.model import Calibration
from calibration.plan import halved
from companion.vision.marbles.flight import IDOL, Fate, Flight, Passage, Position, Streak
from companion.vision.marbles.knock_detector import KnockDetector
from companion.vision.marbles.tracks import LOST_S, Spotter, Track, Tracks
from companion.vision.reader import Reading
from companion.vision.scene.arms import Backdrop

COARSE = 4  # pixels of the plan to one of the picture in which hands are sought
HAND_MM2 = 1400
LEAD_IN_FRAMES, FILM_FRAMES = 10, 64
SET_OFF_WITHIN_MM = 60
IDOL_RUN_MM = 70  # no empty perch vouches for the idol's marble: it must go this far, or be found lying
SEEN_STEP_MM, UNSEEN_BEND = 45, 0.25  # a longer step may hide a bend, of this share of the excess
SWEPT_MM = 12
PASSING_MM, PASSED_S = 45, 0.06
AFTERMATH_S = 0.6


class Tracker:
    def __init__(self, calibration: Calibration, reading: Reading, small: Picture) -> None:
        """`small` shows the same table at rest as the reading."""
        assert reading.difference
        self._plan = plan = halved(reading.difference.plan, (small.shape[1], small.shape[0]))
        rest = plan.sketch(small)
        self._backdrop = Backdrop(shrunk(rest, COARSE))
        self._spotter = Spotter(rest, plan.px_per_mm)
        self._tracks = Tracks()
        self._ring: deque[tuple[float, Picture]] = deque(maxlen=LEAD_IN_FRAMES)
        self._film: list[tuple[float, Picture]] = []
        self._rolling_at = self._spotted_at = self._followed_at = -math.inf
        self._loose = reading.loose
        self._places = dict(
            zip(calibration.places, plan.locate(calibration.points) / plan.px_per_mm, strict=True)
        )
        self._idol = _position(plan.locate(calibration.idol) / plan.px_per_mm)
        self._pawns, self._perches = (
            {
                name: KnockDetector(_position(piece.at / (2 * plan.px_per_mm)), _halved(piece.pixels), rest)
                for name, piece in pieces.items()
            }
            for pieces in (reading.pawns, reading.marbles)
        )

    def follow(self, time: float, small: Picture) -> None:
        plan = self._plan.sketch(small)
        hands = self._backdrop.intruders(
            shrunk(plan, COARSE), HAND_MM2 * (self._plan.px_per_mm / COARSE) ** 2
        )
        hands = cv2.resize(cv2.dilate(hands, np.ones((5, 5), np.uint8)), self._plan.size)
        marbles = self._spotter.spot(plan, hands)
        self._tracks.add(time, marbles)
        for vigil in (*self._pawns.values(), *self._perches.values()):
            vigil.look(time, plan, hands, marbles)
        if marbles:
            if time - self._spotted_at > LOST_S and not self._tracks.rolls:
                self._film.clear()
            self._spotted_at = time
            self._rolling_at = max((track.times[-1] for track in self._tracks.rolls), default=-math.inf)
        self._followed_at = time
        self._ring.append((time, plan))
        if time - self._spotted_at < LOST_S:
            self._film += list(self._ring)[: FILM_FRAMES - len(self._film)]
            self._ring.clear()

    @property
    def sees_a_marble(self) -> bool:
        """In the latest frame."""
        return self._rolling_at == self._followed_at > -math.inf

    def is_rolling(self, time: float) -> bool:
        """A marble that has just gone out of sight may come out again."""
        return time - self._rolling_at < LOST_S

    def flight(self, after: Reading | None = None) -> Flight | None:
        """`after` shows where the marbles lie, now that all is still."""
        loose = after.loose if after else ()
        fresh = [at for at in loose if all(math.dist(at, old) > SWEPT_MM for old in self._loose)]
        # With a marble lying loose, one that is on its perch has not rolled and been put back already.
        streaks = tuple(self._streaks(fresh, after.marbles if after and fresh else ()))
        if not any(streak.marble for streak in streaks):
            return None
        gaps = np.min([_gaps(np.array(list(self._places.values())), s).min(axis=1) for s in streaks], axis=0)
        return Flight(
            streaks,
            {name: _passage(vigil, streaks) for name, vigil in self._pawns.items()},
            dict(zip(self._places, gaps.tolist(), strict=True)),
            tuple(self._film or self._ring),
            self._plan.px_per_mm,
        )

    def _streaks(self, loose: Sequence[Position], seated: Collection[str]) -> Iterator[Streak]:
        """The first marble was pushed, and its start may be hidden. Any other was set off in plain view."""
        tracks = self._tracks.leading_to(loose, self._followed_at)
        vacated = {
            name: vigil.at for name, vigil in self._perches.items() if vigil.has_left and name not in seated
        }
        set_off = [_claim(vacated, track, SET_OFF_WITHIN_MM) for track in tracks[1:]]
        for track in tracks[:1]:
            # A perch that emptied with no hand near was knocked, whether or not its marble was followed.
            pushed = {name: at for name, at in vacated.items() if self._perches[name].handled}
            if not pushed and (loose or track.reach_mm > IDOL_RUN_MM):
                pushed = {IDOL: self._idol}
            if len(loose) == len(tracks) == 1 and not track.ends_among(loose):
                track = Track([*track.times, track.times[-1]], [*track.points, loose[0]])
            yield self._streak(track, _claim(pushed or vacated, track, math.inf))
        yield from map(self._streak, tracks[1:], set_off)

    def _streak(self, track: Track, origin: tuple[str, Position] | None) -> Streak:
        path, times = tuple(track.points), tuple(track.times)
        path, times = (origin[1] if origin else path[0], *path), (times[0], *times)
        gaps = _gaps(np.array(list(self._places.values())), Streak(None, path), bend=0)
        swept = [
            (row.argmin(), place)
            for place, row in zip(self._places, gaps, strict=True)
            if row.min() < SWEPT_MM
        ]
        return Streak(origin[0] if origin else None, path, times, tuple(place for _, place in sorted(swept)))


def _claim(origins: dict[str, Position], track: Track, within_mm: float) -> tuple[str, Position] | None:
    gaps = {name: math.dist(at, track.points[0]) for name, at in origins.items()}
    name = min((name for name in gaps if gaps[name] < within_mm), key=gaps.__getitem__, default=None)
    return (name, origins.pop(name)) if name else None


def _passage(vigil: KnockDetector, streaks: tuple[Streak, ...]) -> Passage:
    gaps = np.concatenate([_gaps(np.array([vigil.at]), streak)[0] for streak in streaks])
    times = np.concatenate([streak.times[1:] for streak in streaks])
    knocked = vigil.knocked_at
    if knocked is not None and times.min() - AFTERMATH_S < knocked < times.max() + AFTERMATH_S:
        fate = Fate.KNOCKED
    else:
        passed = times[gaps < PASSING_MM].max(initial=times.min()) + PASSED_S
        fate = Fate.INTACT if vigil.unmoved_at > passed else Fate.OBSCURED
    return Passage(fate, float(gaps.min()), vigil.at, vigil.handled)


def _gaps(points: Array, streak: Streak, bend: float = UNSEEN_BEND) -> Array:
    """From each point to each step of a path."""
    starts, steps = np.array(streak.path[:-1]), np.diff(streak.path, axis=0)
    lengths = np.linalg.norm(steps, axis=1)
    offsets = points[:, None] - starts
    along = np.clip((offsets * steps).sum(axis=2) / np.maximum(lengths**2, 1e-6), 0, 1)
    hidden = bend * np.maximum(lengths - SEEN_STEP_MM, 0) * 4 * along * (1 - along)
    return np.asarray(np.linalg.norm(offsets - along[..., None] * steps, axis=2) - hidden)


def _halved(pixels: tuple[Array, ...]) -> tuple[Array, ...]:
    rows, columns = pixels
    even = (rows | columns) % 2 == 0
    return rows[even] // 2, columns[even] // 2


def _position(at: Array) -> Position:
    return float(at[0]), float(at[1])
