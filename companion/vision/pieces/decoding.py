"""Turning the layers that the network of pieces gives into a list of things."""

import math
from collections.abc import Sequence

import cv2
import numpy as np

from calibration.arrays import Array
from calibration.model import Bgr
from companion.vision.pieces import outputs
from companion.vision.pieces.detector import Detection, PieceKind, TopView

# The network marks each thing with a bump. These are the logits of the faintest that counts, and of one
# that may stand close to another. Lowering them finds more hidden pawns, and more false things.
FAINTEST, STRONG = -2.7, -1.0
SAME_THING_MM = 6  # a cell belongs to the bump at which it points this closely
SMALLEST_MM2 = 24  # lower finds the tip of a hidden pawn, and crumbs too
MOST_THINGS = 48  # this bounds the time
SAME_WITHIN_MM = 9  # how much round a thing is compared with the bare board
AROUND_MM = 18  # the ground this near to a thing is taken to share its light
FOOT_SPREAD = 0.8  # from a mean distance to a standard deviation each way
# A piece's hard shadow is narrower than this, this close to it, and no likelier than this to be a pawn.
# It has at most this share of the ground's light, and its tint to within these grey levels. Raising
# any of them drops more shadows, and may drop a dark pawn that is half hidden by its neighbour.
SHADOW_MM, SHADOW_REACH_MM, SHADOW_AS_A_PAWN, SHADOW_LIGHT, SHADOW_TINT = 13, 26, 0.5, 0.75, 10


def detections_in(answer: Array, view: TopView, unchanged: Sequence[Detection]) -> list[Detection]:
    """Return the things in the network's answer. Those known to be `unchanged` are not described again."""
    bumps = answer[outputs.CENTRE]
    rows, columns = np.divmod(np.flatnonzero(answer[outputs.SOLID] > -1), bumps.shape[1])
    cells, said = 2 * np.column_stack([columns, rows]) + 0.5, answer[:, rows, columns].T
    peaks = _peaks(bumps)
    if not (len(peaks) and len(cells)):
        return []
    votes = cells + outputs.UNIT_MM * said[:, outputs.TO_MIDDLE]
    gaps = abs((votes @ [1, 1j])[:, None] - (2 * peaks + 0.5) @ [1, 1j])
    owners = np.where(gaps.min(axis=1) < SAME_THING_MM, gaps.argmin(axis=1), -1)
    solid = _sigmoid(said[:, outputs.SOLID])
    known, found = {tuple(thing.middle): thing for thing in unchanged}, []
    for number, peak in enumerate(peaks):
        own = owners == number
        if 4 * solid[own].sum() >= SMALLEST_MM2:
            middle = solid[own] @ cells[own] / solid[own].sum()
            found.append(
                known.get(tuple(middle))
                or _detection(middle, cells[own], said[own], solid[own], _mass(bumps, peak), view)
            )
    return [thing for thing in found if not _is_a_shadow(thing, found, view)]


def _is_a_shadow(thing: Detection, things: Sequence[Detection], view: TopView) -> bool:
    """Say whether it is a small, doubtful patch of darkened ground beside something larger."""
    if thing.width_mm > SHADOW_MM or thing.probability * thing.pawn > SHADOW_AS_A_PAWN or thing.was_there:
        return False
    ground = np.median(view.bare[thing.pixels], axis=0) + 1
    light = sum(thing.colour) / ground.sum()
    return bool(light < SHADOW_LIGHT and abs(thing.colour - light * ground).max() < SHADOW_TINT) and any(
        other.width_mm > SHADOW_MM and math.dist(other.middle, thing.middle) < SHADOW_REACH_MM
        for other in things
    )


def _peaks(bumps: Array) -> Array:
    """Return the tops of the bumps.

    A strong one need only top its neighbours, as a pawn may hold the jewel.
    """
    smooth = cv2.GaussianBlur(bumps, (3, 3), 0)
    near, wide = (smooth == cv2.dilate(smooth, np.ones((side, side), np.uint8)) for side in (3, 5))
    tops = np.flatnonzero((wide & (smooth > FAINTEST)) | (near & (smooth > STRONG)))
    strongest = tops[np.argsort(-smooth.ravel()[tops])[:MOST_THINGS]]
    return np.column_stack(np.divmod(strongest, bumps.shape[1])[::-1])


def _mass(bumps: Array, peak: Array) -> float:
    """Return the volume of a bump, which is the probability of a thing.

    Doubt about where it is only spreads it.
    """
    x, y = np.maximum(peak - 3, 0)
    return float(_sigmoid(bumps[y : y + 7, x : x + 7]).sum() / (2 * np.pi * (outputs.BUMP_MM / 2) ** 2))


def _detection(
    middle: Array, cells: Array, said: Array, solid: Array, mass: float, view: TopView
) -> Detection:
    weights = solid / solid.sum()
    mean = weights @ said
    odds = np.exp(mean[outputs.KINDS] - mean[outputs.KINDS].max())
    spread = (cells - middle).T * weights @ (cells - middle)
    corners = cells[solid >= min(0.5, solid.max())].astype(int)
    columns, rows = (corners[:, None] + np.array([(0, 0), (0, 1), (1, 0), (1, 1)])).reshape(-1, 2).T
    core = cells[solid >= min(0.85, np.median(solid))].astype(int)  # the rim is blended with the ground
    colours = view.picture[core[:, 1], core[:, 0]] * _shade(view, middle)
    return Detection(
        probability=min(1.15 * mass, 0.995),
        kinds=dict(zip(PieceKind, (odds / odds.sum()).tolist(), strict=True)),
        middle=middle,
        foot=middle + outputs.UNIT_MM * mean[outputs.TO_FOOT],
        foot_error_mm=FOOT_SPREAD * float(np.exp(mean[outputs.FOOT_ERROR])),
        colour=_median(colours),
        two_colours=_extremes(colours),
        was_there=view.is_unchanged(middle, SAME_WITHIN_MM),
        width_mm=4 * float(np.sqrt(max(np.linalg.eigvalsh(spread)[0], 1))),
        pixels=(rows, columns),
    )


def _median(colours: Array) -> Bgr:
    blue, green, red = np.minimum(np.sort(colours, axis=0)[len(colours) // 2], 255).tolist()
    return blue, green, red


def _extremes(colours: Array) -> tuple[Bgr, Bgr]:
    offsets = colours - colours.mean(axis=0)
    ordered = colours[np.argsort(offsets @ np.linalg.eigh(offsets.T @ offsets)[1][:, -1])]
    third = len(ordered) // 3 + 1
    return _median(ordered[:third]), _median(ordered[-third:])


def _shade(view: TopView, at: Array) -> float:
    """Return the factor that makes up for a shadow too small or too sharp to have been taken out already."""
    x, y = np.maximum(at.astype(int) - AROUND_MM, 0)
    near = np.s_[y : y + 2 * AROUND_MM : 3, x : x + 2 * AROUND_MM : 3, 1]
    return float(np.clip(np.median((view.bare[near] + 8.0) / (view.picture[near] + 8.0)), 0.6, 1.6))


def _sigmoid(logits: Array) -> Array:
    return np.asarray(1 / (1 + np.exp(-logits.clip(-20, 20))))
