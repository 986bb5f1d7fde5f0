"""What real cameras and real rooms do to the pictures, drawn over the simulated table."""

import cv2

from companion.vision.pipeline import Pipeline
from companion.vision.scene.focus import LONGEST_BLUR_S
from companion.vision.sighting import CameraState
from hardware.camera.frame import Frame
from tests.support.stock import LAYOUT

FPS = 30


class Viewer:
    """Shows pictures to a pipeline, 30 to the second, and keeps its readings."""

    def __init__(self, scene):
        self._camera, self._sightings, self.time = scene.camera, [], 0.0
        self.pipeline = Pipeline(scene.calibration, LAYOUT, self._sightings.append)

    @property
    def readings(self):
        return [seen for seen in self._sightings if seen.camera_state is not CameraState.MOVING]

    def show(self, picture, seconds=1 / FPS):
        small = Frame.shrunk_from(picture, 0).small
        for _ in range(round(seconds * FPS)):
            self.time += 1 / FPS
            self.pipeline.look(Frame(self.time, small, lambda: picture), self._camera)
        return self


def picture_of(scene, **pawns):
    scene.table.set_up(pawns)
    return scene.camera.capture().full()


def test_a_blurred_board_is_not_read_until_it_is_sharp_again(scene):
    before, after = picture_of(scene, blue="start"), picture_of(scene, blue="viper_3")
    viewer = Viewer(scene).show(before, 0.5).show(cv2.GaussianBlur(after, (0, 0), 4), 1.5)
    assert len(viewer.readings) == 1
    assert viewer.show(after, 0.4).readings[-1].pawns["blue"].place == "viper_3"


def test_a_lens_that_stays_soft_holds_the_game_up_only_once(scene):
    sharp = picture_of(scene, blue="start")
    soft = [cv2.GaussianBlur(picture_of(scene, blue=place), (0, 0), 3) for place in ("viper_3", "beach_5")]
    viewer = Viewer(scene).show(sharp, 0.5).show(soft[0], LONGEST_BLUR_S + 0.5).show(soft[1], 0.4)
    assert [seen.pawns["blue"].place for seen in viewer.readings] == ["start", "viper_3", "beach_5"]
