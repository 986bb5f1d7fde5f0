"""Finding a hand by the print that it hides, whatever its colour. A shadow only darkens the print.

The network of arms goes much by colour, and misses skin over wood. Sizes here are in cells of 8 x 8 mm.
"""

from functools import reduce
from typing import NamedTuple

import cv2
import numpy as np

from calibration.arrays import Array, Picture
from calibration.plan import shrunk
from companion.vision.scene.light import CELL

# Raising the first two, or lowering the next three, means fewer false hands and more missed ones.
CHANGED = 12  # grey levels between a cell and the bare board
PRINTED = 0.05  # the slope of log brightness, over 4 mm, from which a cell has print to go by
HIDDEN, SHOWING = 0.3, 0.6  # correlations of a cell's print with the bare board's
SMOOTH = 0.2  # the slope under which a cell may be skin or cloth; a huddle of pawns is all edges
GLARE = 215  # the level in all three colours from which it is the lamp that wipes the print out

# What a patch needs to be a hand. Raising these too means fewer false hands and more missed ones.
PALM_CELLS = 36
HIDDEN_SHARE = 0.6  # of its cells that have print
HIDDEN_SHARE_OF_ALL = 0.25  # a plain tablecloth in a new light hides only the edges of its old shadows
SMOOTH_CELLS, MORE_FOR_EACH_CELL_SHORT = 8, 2  # hidden and smooth: more if it stops short of the edge
MOST_CELLS_SHORT = 5  # a wrist can match the table. Much more would take in the turned idol

_WRIST = np.ones((3, 3), np.uint8)  # a pawn is narrower
_LOG = np.log(np.arange(256, dtype=np.float32) + 12)


class _Print(NamedTuple):
    hidden: Array
    showing: Array
    expected: Array
    smooth: Array


def covered_cells(picture: Picture, bare: Picture, change: Array, in_view: Array, island: Array) -> Array:
    """Return a mask of the wide, smooth things that reach in from the edge and hide the print.

    The pictures are plans at one pixel to the millimetre. `change`, in grey levels once the light has
    been evened out, and the two masks have one entry for each cell, like the answer. Only things that
    reach the island count, since the tablecloth changes whenever the board slides.
    """
    covered, changed = np.zeros_like(in_view), in_view * (change > CHANGED)
    if not cv2.countNonZero(wide := cv2.erode(changed, _WRIST)):
        return covered
    to_edge = cv2.distanceTransform(np.pad(in_view, 1), cv2.DIST_C, 3)[1:-1, 1:-1]
    if to_edge[wide > 0].min() > MOST_CELLS_SHORT + 1:
        return covered
    seen = _print_in(picture, bare)
    suspect = cv2.morphologyEx(in_view * (changed | seen.hidden) * ~seen.showing, cv2.MORPH_OPEN, _WRIST)
    count, labels = cv2.connectedComponents(suspect, connectivity=4)
    for patch in (labels == label for label in range(1, count)):
        short = to_edge[patch].min()
        if (
            patch.sum() >= PALM_CELLS
            and _has_enough_hidden(patch, seen.hidden)
            and _has_enough_hidden(patch & (island > 0), seen.hidden)
            and short <= MOST_CELLS_SHORT
            and seen.hidden[patch].sum() > HIDDEN_SHARE * seen.expected[patch].sum()
            and (seen.hidden & seen.smooth)[patch].sum() >= SMOOTH_CELLS + MORE_FOR_EACH_CELL_SHORT * short
        ):
            covered[patch] = 1
    return covered


def _has_enough_hidden(cells: Array, hidden: Array) -> bool:
    return bool(hidden[cells].sum() > HIDDEN_SHARE_OF_ALL * cells.sum())


def _print_in(picture: Picture, bare: Picture) -> _Print:
    now, before = _slopes(picture), _slopes(bare)
    shared, own, bare_own = (
        shrunk(one[0] * other[0] + one[1] * other[1], CELL // 2)
        for one, other in ((now, before), (now, now), (before, before))
    )
    correlation, expected = shared / np.sqrt(own * bare_own + 1e-9), bare_own > PRINTED**2
    dazzling = reduce(np.minimum, cv2.split(shrunk(picture, CELL))) > GLARE
    return _Print(
        hidden=expected & (correlation < HIDDEN) & ~dazzling,
        showing=expected & (correlation > SHOWING),
        expected=expected,
        smooth=own < SMOOTH**2,
    )


def _slopes(plan: Picture) -> tuple[Array, Array]:
    logs = cv2.LUT(shrunk(cv2.cvtColor(plan, cv2.COLOR_BGR2GRAY), 2), _LOG)
    return cv2.Sobel(logs, -1, 1, 0, scale=0.25), cv2.Sobel(logs, -1, 0, 1, scale=0.25)
