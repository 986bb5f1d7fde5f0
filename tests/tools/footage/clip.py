"""One clip: its description, its pictures, and a calibration for its board."""

from functools import cached_property
from itertools import islice

import cv2
import numpy as np
import yaml

from calibration.lens import Lens
from calibration.model import CalibratedPlace, Calibration
from calibration.plan import LEVEL_MM
from companion.vision.pieces.network_detector import NetworkDetector
from companion.vision.pieces.teaching import teach

FAR_AWAY = (-5000.0, -5000.0, LEVEL_MM)  # where the idol is put, since these boards have none


class Clip(dict):
    """The entries of a `clip.yaml`. `notes` collects a line for each thing that went wrong."""

    def __init__(self, folder, px_per_mm=None):
        super().__init__(yaml.safe_load((folder / "clip.yaml").read_text()))
        self.folder, self.notes = folder, []
        if px_per_mm:
            self["px_per_mm"] = px_per_mm

    @cached_property
    def fps(self):
        return self._video().get(cv2.CAP_PROP_FPS)

    def pictures(self):
        video = self._video()
        while (picture := video.read()[1]) is not None:
            left, top, width, height = self.get("crop") or (0, 0, *picture.shape[1::-1])
            yield np.ascontiguousarray(picture[top : top + height, left : left + width])

    def still(self, file):
        return cv2.imread(str(self.folder / file))

    def calibration(self):
        """A camera of the usual focal length looks straight down on a flat board."""
        bare = self.still(self["bare"])
        size = bare.shape[1::-1]
        focal = 0.7 * max(size)
        lens = Lens(size, focal, (0.0, 0.0, 0.0), (0.0, 0.0, focal / self["px_per_mm"] + LEVEL_MM))
        places, perches = (
            {name: tuple(lens.point_under(np.array(at, float), LEVEL_MM).tolist()) for name, at in pixels}
            for pixels in (self["places"].items(), self.get("perches", {}).items())
        )
        calibration = flat_calibration(lens, places, bare, perches)
        if lesson := self.get("teach"):
            return teach(calibration, next(islice(self.pictures(), lesson["frame"], None)), lesson["pawns"])
        return calibration

    def _video(self):
        return cv2.VideoCapture(str(self.folder / self["video"]))


class WatchedDetector(NetworkDetector):
    """The product's detector, which also keeps its latest view and what it found there."""

    view, things = None, ()

    def detect(self, view):
        self.view, self.things = view, super().detect(view)
        return self.things


def flat_calibration(lens, places, bare, perches):
    return Calibration(
        lens=lens,
        places={name: CalibratedPlace(tuple(point)) for name, point in places.items()},
        perches=perches,
        idol=FAR_AWAY,
        jewel=None,
        bare_board=bare,
        agreement=1.0,
    )


def within(frame, spans):
    return any(first <= frame <= last for first, last in spans)


def verdict_on(pawn, true_place):
    place = pawn and pawn.place
    return "right" if place == true_place else "wrong" if place else "missed"
