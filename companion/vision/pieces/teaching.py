"""Learning each pawn's look from a picture of it standing on a known place."""

import math
from collections.abc import Collection, Mapping, Sequence
from colorsys import rgb_to_hsv
from itertools import combinations

from calibration import CalibrationError, Problem
from calibration.arrays import Array, Picture
from calibration.layout import Layout, as_point
from calibration.model import Calibration, Look
from companion.vision.pieces.detector import Detection, PieceKind, TopView
from companion.vision.pieces.looks import likeness
from companion.vision.pieces.network_detector import NetworkDetector
from companion.vision.pieces.places import place_probabilities
from companion.vision.scene.alignment import Aligner
from companion.vision.scene.arms import ArmFinder
from companion.vision.scene.bare_board import BareBoard
from companion.vision.scene.smudging import smudged

MOST_PAWNS = 9
# A thing this probable, and this close to the place, is the pawn that the owner says is there. Loosening
# them refuses fewer lessons, and may teach a shadow.
TAUGHT_CHANCE, ON_ITS_PLACE_MM = 0.15, 12
# A thing in the set-up picture is a pawn that was left on if it is this probable, and this like a pawn.
# Lowering them forgives more untidy set-ups, and rubs out more of the board's own print.
LEFT_ON_CHANCE, LEFT_ON_LIKENESS = 0.35, 0.15
HUES = {"red": 0, "orange": 28, "yellow": 55, "green": 125, "blue": 205, "purple": 275, "pink": 320}


def teach(calibration: Calibration, picture: Picture, pawns: Mapping[str, str]) -> Calibration:
    """Add the pawns' looks to a calibration. `pawns` gives the place of each in the picture."""
    for name, place in pawns.items():
        if place not in calibration.places:
            raise CalibrationError(
                Problem.NO_PAWN,
                'there is no place called "{place}" (given for {pawn})',
                place=place,
                pawn=name,
            )
    if len(pawns) > MOST_PAWNS:
        raise CalibrationError(Problem.NO_PAWN, "that is over the limit of {limit} pawns", limit=MOST_PAWNS)
    if len(set(pawns.values())) < len(pawns):
        raise CalibrationError(Problem.NO_PAWN, "each pawn needs a place of its own")
    aligner = Aligner(calibration.changed(clutter=()))
    lined_up = aligner.line_up(picture)
    if lined_up is None:
        raise CalibrationError(
            Problem.BOARD_MOVED, "the board cannot be made out in the picture with the pawns"
        )
    board = aligner.board
    if ArmFinder().over(lined_up, board).are_over(board.island):
        raise CalibrationError(Problem.HAND, "a hand is over the board in the picture with the pawns")

    view = board.view_of(lined_up.picture)
    things, looks = NetworkDetector().detect(view), {}
    for name, place in pawns.items():
        calibrated = aligner.calibration.places[place]
        centre, reach = board.plan.locate(calibrated.point), ON_ITS_PLACE_MM + calibrated.radius_mm
        # If nothing has come, the pawn may have stood there in the set-up picture too.
        thing = _thing_at(things, centre, reach) or _thing_at(_pawns_by_sight(view), centre, reach)
        if thing is None:
            raise CalibrationError(
                Problem.NO_PAWN,
                "no pawn is seen on {place}, where {pawn} should stand",
                place=place,
                pawn=name,
            )
        looks[name] = Look(thing.colour, round(thing.width_mm, 1), round(thing.pawn, 2))
    if odd_one := _misnamed(looks):
        raise CalibrationError(
            Problem.NO_PAWN,
            "the pawn on {place} does not look {pawn}: are two pawns swapped?",
            place=pawns[odd_one],
            pawn=odd_one,
        )
    return _with_clutter(
        calibration.changed(pawns=looks),
        view,
        [board.plan.locate(calibration.places[p].point) for p in pawns.values()],
    )


def teaching_places(layout: Layout, hidden: Collection[str] = ()) -> list[str]:
    """Return four light slabs, easy to count from the start and too far apart for their pawns to touch."""
    return [place.id for place in layout.places if place.shade == "light" and place.id not in hidden][:8:2]


def _thing_at(things: Sequence[Detection], centre: Array, reach_mm: float) -> Detection | None:
    near = [t for t in things if t.probability > TAUGHT_CHANCE and math.dist(t.foot, centre) < reach_mm]
    return max(near, key=lambda thing: thing.probability - math.dist(thing.foot, centre) / 30, default=None)


def _pawns_by_sight(view: TopView) -> list[Detection]:
    """Return the things that may be pawns, found with no bare board to compare with."""
    things = NetworkDetector().detect(TopView(view.picture, smudged(view.picture), view.lean))
    return [thing for thing in things if thing.kinds[PieceKind.MARBLE] + thing.kinds[PieceKind.JEWEL] < 0.5]


def _with_clutter(calibration: Calibration, lesson: TopView, taught_at: Sequence[Array]) -> Calibration:
    """Note the pawns that were left on in the set-up picture, so that they are not taken for the board.

    Such a pawn has either gone by the time of the lesson, or stands where it is being taught.
    """
    plan = BareBoard(calibration).plan
    things = [
        thing
        for thing in _pawns_by_sight(TopView(lesson.bare, lesson.bare, lesson.lean))
        if thing.probability > LEFT_ON_CHANCE
        and any(
            likeness(thing.colour, thing.width_mm, look) > LEFT_ON_LIKENESS
            for look in calibration.pawns.values()
        )
        and (
            not lesson.is_unchanged(thing.middle, 9)
            or any(math.dist(thing.foot, at) < ON_ITS_PLACE_MM for at in taught_at)
        )
    ]
    chances = place_probabilities(things, calibration, plan)
    left_on = [(thing, row.argmax()) for thing, row in zip(things, chances, strict=True) if row.sum() > 0.5]
    return calibration.changed(
        clutter=tuple(
            as_point(plan.point_at(thing.middle, calibration.points[place, 2, ...]))
            for thing, place in left_on
        ),
        hidden=calibration.hidden - {list(calibration.places)[place] for _, place in left_on},
    )


def _misnamed(pawns: Mapping[str, Look]) -> str | None:
    """Return a pawn named after a colour that it is far from, or that another pawn suits much better."""
    hues = {name: 360 * rgb_to_hsv(*look.colour[::-1])[0] for name, look in pawns.items() if name in HUES}

    def gap(pawn: str, name: str) -> float:
        return abs((hues[pawn] - HUES[name] + 180) % 360 - 180)

    for one, other in combinations(hues, 2):
        if gap(one, other) + gap(other, one) + 20 < gap(one, one) + gap(other, other):
            return one
    if {"black", "white"} <= set(pawns) and sum(pawns["black"].colour) > sum(pawns["white"].colour):
        return "black"
    return next((name for name in hues if gap(name, name) > 90), None)
