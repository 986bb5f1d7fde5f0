"""The detector that ships: a small network, run on the parts of the board that have changed."""

from collections.abc import Iterator, Sequence
from itertools import product

import cv2
import numpy as np

from calibration.arrays import Array, Picture
from calibration.plan import shrunk
from companion.vision.network import LEAN, STRIDE, Network, layers_of
from companion.vision.pieces import outputs
from companion.vision.pieces.decoding import detections_in
from companion.vision.pieces.detector import Detection, TopView

# A block is read again if this many of its 16 cells have changed by this many grey levels. Raising them
# saves time in a noisy picture, and overlooks the move of a pawn that is like its ground.
CHANGED_CELLS, CHANGE = 3, 11
CONTEXT = STRIDE  # the network is shown this much more, all round, than it is asked about
SEAM_CONTEXT = 3 * STRIDE  # or this, where a large box has been cut, perhaps through a pawn
LARGEST_CROP = 224  # larger ones gain little time, and take much memory
USUAL_CROP = 96  # up to this, freeing the memory afterwards is not worth the time
FARTHEST_PART = 45  # of a thing, from its middle
NOTHING = -10  # as a logit
PAWN_SHAPED = 0.5  # a probability
_NEIGHBOURS = np.ones((3, 3), np.uint8)

Crop = tuple[int, int, int, int]  # left, top, right, bottom


class NetworkDetector:
    """A Detector that keeps the network's answer for the whole board, and renews it where needed."""

    def __init__(self) -> None:
        self._network = Network("pieces")
        self._bare: Picture | None = None
        self._answer = np.empty(0, np.float32)
        self._answered = np.empty(0, np.uint8)  # the halved picture, each part as it was when last read
        self._things: list[Detection] = []

    def detect(self, view: TopView) -> list[Detection]:
        halved = shrunk(view.picture, 2)
        if view.bare is self._bare:
            boxes = list(_changes(self._answered, halved, self._things))
        else:
            self._bare, self._answered, self._things = view.bare, np.empty_like(halved), []
            self._answer = np.empty((outputs.LAYERS, *halved.shape[:2]), np.float32)
            boxes = [(0, 0, view.picture.shape[1], view.picture.shape[0])]
        unchanged = self._things
        for crop in (crop for box in boxes for crop in _split(box)):
            left, top, right, bottom = (side // 2 for side in crop)
            part = np.s_[top:bottom, left:right]
            there = [thing for thing in self._things if _overlaps(crop, thing)]
            if _is_vacated(there, view.bare[2 * top : 2 * bottom, 2 * left : 2 * right], halved[part]):
                self._rub_out(part, but=[thing for thing in there if thing.was_there])
            else:
                self._answer[:, *part] = self._ask(view, crop, CONTEXT if crop in boxes else SEAM_CONTEXT)
                unchanged = [thing for thing in unchanged if thing not in there]
            self._answered[part] = halved[part]
        if any((right - left) * (bottom - top) > USUAL_CROP**2 for left, top, right, bottom in boxes):
            self._network.free_memory(LEAN + 4)
        self._things = detections_in(self._answer, view, unchanged)
        return self._things

    def _rub_out(self, part: tuple[slice, slice], but: Sequence[Detection]) -> None:
        kept = np.zeros(self._answer.shape[1:], np.uint8)
        for rows, columns in (thing.pixels for thing in but):
            kept[rows // 2, columns // 2] = 1
        np.copyto(self._answer[:, *part], NOTHING, where=cv2.dilate(kept[part], _NEIGHBOURS) == 0)

    def _ask(self, view: TopView, crop: Crop, context: int) -> Array:
        left, top, right, bottom = crop
        shown = (
            _window(top, bottom, view.picture.shape[0], context),
            _window(left, right, view.picture.shape[1], context),
        )
        north, west = top - shown[0].start, left - shown[1].start
        answer = self._network(layers_of(view.picture[shown], view.bare[shown], view.lean[:, *shown]))
        return answer[:, north // 2 :, west // 2 :][:, : (bottom - top) // 2, : (right - left) // 2]


def _changes(before: Picture, now: Picture, things: Sequence[Detection]) -> Iterator[Crop]:
    """Yield the boxes where two halved pictures differ, in whole blocks, with one to spare all round.

    A box takes in the whole of any thing that it touches: the network knows least at a crop's edge.
    """
    blocks = _changed_blocks(before, now)
    grown = cv2.dilate(blocks.view(np.uint8), _NEIGHBOURS)
    for rows, columns in (np.array(thing.pixels) // STRIDE for thing in things):
        blocks[rows, columns] |= grown[rows, columns].any()
    grown = cv2.dilate(blocks.view(np.uint8), _NEIGHBOURS)
    for outline in cv2.findContours(grown, cv2.RETR_EXTERNAL, cv2.CHAIN_APPROX_SIMPLE)[0]:
        left, top, width, height = (STRIDE * side for side in cv2.boundingRect(outline))
        yield left, top, left + width, top + height


def _is_vacated(there: Sequence[Detection], bare: Picture, halved: Picture) -> bool:
    """Say whether pawns have left bare ground, as in half of every move. A marble may stay on its perch."""
    return (
        not all(thing.was_there for thing in there)
        and all(thing.was_there != (thing.pawn > PAWN_SHAPED) for thing in there)
        and not _changed_blocks(shrunk(bare, 2), halved).any()
    )


def _changed_blocks(before: Picture, now: Picture) -> Array:
    changed = cv2.inRange(cv2.absdiff(before, now), np.zeros(3), np.full(3, float(CHANGE))) == 0
    return np.asarray(shrunk(16 * changed.view(np.uint8), STRIDE // 2) >= CHANGED_CELLS)


def _window(first: int, last: int, whole: int, context: int) -> slice:
    """Return what the network is shown along one axis."""
    size = min(last - first + 2 * context, whole)
    start = min(max((first + last - size) // (2 * STRIDE) * STRIDE, 0), whole - size)
    return slice(start, start + size)


def _overlaps(box: Crop, thing: Detection) -> bool:
    (left, top, right, bottom), (rows, columns), (x, y) = box, thing.pixels, thing.middle.tolist()
    if max(left - x, x - right, top - y, y - bottom) > FARTHEST_PART:
        return False
    return bool(
        ((columns >= left - 4) & (columns < right + 4) & (rows >= top - 4) & (rows < bottom + 4)).any()
    )


def _split(box: Crop) -> Iterator[Crop]:
    left, top, right, bottom = box
    for y, x in product(range(top, bottom, LARGEST_CROP), range(left, right, LARGEST_CROP)):
        yield x, y, min(x + LARGEST_CROP, right), min(y + LARGEST_CROP, bottom)
