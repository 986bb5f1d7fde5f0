"""What real cameras and real rooms do to the pictures, drawn over the simulated table."""

import cv2
import numpy as np
import pytest

from calibration.lens import Lens
from calibration.plan import LEVEL_MM, shrunk
from companion.vision.marbles.blobs import BlobFinder
from companion.vision.marbles.tracks import Tracks
from companion.vision.pipeline import Pipeline
from companion.vision.reader import Reader
from companion.vision.scene.covering import covered_cells
from companion.vision.scene.focus import LONGEST_BLUR_S
from companion.vision.scene.stillness import Stillness
from companion.vision.sighting import CameraState
from hardware.camera.frame import Frame
from tests.support.stock import LAYOUT
from tests.tools.footage.clip import flat_calibration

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


def test_scattered_compression_noise_does_not_restart_the_wait_for_stillness():
    rng, stillness, ground = np.random.default_rng(0), Stillness(), np.full((216, 384, 3), 120, np.uint8)
    for frame in range(10):
        noisy = ground.copy()
        noisy[rng.integers(216, size=30), rng.integers(384, size=30)] += 35
        settled = stillness.settled(noisy, frame / FPS)
    assert settled
    assert not stillness.settled(cv2.circle(ground, (99, 99), 2, (160, 120, 120), -1), 10 / FPS)


def wooden_board():
    """Squares of light and dark wood, on a wooden table, seen from straight above."""
    rows, columns = np.indices((480, 480))
    woods = np.array([(60, 90, 135), (115, 150, 165)])[(rows // 30 + columns // 30) % 2]
    picture = np.uint8(woods + np.random.default_rng(0).normal(0, 2, woods.shape))
    lens = Lens((480, 480), 700, (0.0, 0.0, 0.0), (0.0, 0.0, 700 + LEVEL_MM))
    corners = [(70, 70), (410, 70), (410, 410), (70, 410)]
    places = {str(at): lens.point_under(np.array(at, float), LEVEL_MM).tolist() for at in corners}
    return flat_calibration(lens, places, picture, {})


def is_a_hand(calibration, picture):
    return Reader(calibration).read(picture).sighting.camera_state is CameraState.HAND


@pytest.mark.parametrize("skin", [(70, 95, 135), (85, 115, 150), (95, 130, 155)], ids=str)
def test_a_hand_of_the_woods_colour_is_seen_at_the_rim_and_its_shadow_is_not(skin):
    calibration = wooden_board()
    bare, outline = calibration.bare_board, np.zeros((480, 480, 1), np.uint8)
    cv2.line(outline, (0, 200), (70, 230), 1, 60)
    assert is_a_hand(calibration, np.where(outline, np.uint8(skin), bare))
    assert not is_a_hand(calibration, np.where(outline, bare // 2, bare))


def test_a_tablecloth_from_which_a_shadow_has_gone_is_no_hand():
    bare = wooden_board().bare_board
    bare[:, :160] = 120
    picture = bare.copy()
    bare[:, 100:124], picture[:, :160] = 60, 150
    island, change = np.zeros((60, 60), np.uint8), shrunk(cv2.absdiff(picture, bare).max(axis=2), 8)
    island[:, 18:] = 1
    assert not covered_cells(picture, bare, change, np.ones_like(island), island).any()


def print_like(colour, seed=0):
    """A plan of blotchy ground round one colour, at two millimetres to the pixel."""
    blotches = cv2.resize(np.random.default_rng(seed).normal(1, 0.06, (20, 25)), (200, 160))
    return np.uint8(np.clip(blotches[..., None] * colour, 0, 255))


def tracks_of(ground, colour, path, *, arms=None, draw=lambda plan, at: plan):
    """The rolls that are seen when a marble of 16 mm is drawn at each of these points, in millimetres."""
    finder, tracks = BlobFinder(ground, [colour], 0.5, np.ones(ground.shape[:2], bool)), Tracks()
    for frame, at in enumerate(path):
        plan = cv2.circle(ground.copy(), np.int32(np.multiply(at, 8)), 64, colour, -1, cv2.LINE_AA, shift=4)
        tracks.add(
            frame / FPS, finder.find(draw(plan, at), np.zeros((40, 50), np.uint8) if arms is None else arms)
        )
    return [track for track in tracks.all() if track.is_a_roll]


@pytest.mark.parametrize("step_mm", [1.5, 12])
@pytest.mark.parametrize(
    ("ground", "marble"),
    [((190, 140, 50), (80, 105, 35)), ((20, 60, 235), (35, 35, 160)), ((20, 25, 215), (50, 55, 165))],
    ids=["green on blue", "red on orange lava", "red on redder lava"],
)
def test_a_marble_is_followed_over_ground_of_nearly_its_hue(ground, marble, step_mm):
    (track,) = tracks_of(print_like(ground), marble, [(40 + step_mm * n, 150) for n in range(26)])
    assert len(track.points) >= 23


def test_a_roll_of_3_cm_beside_a_hand_is_followed_and_a_fingertip_is_not():
    ground, red, arms = print_like((150, 160, 150)), (40, 40, 170), np.ones((40, 50), np.uint8)
    path = [(100 + x, 150) for x in (0, 8, 15, 20, 24, 27, 29)]

    def finger(plan, at):
        return cv2.line(plan, (0, 75), (at[0] // 2 - 7, 75), (90, 150, 60), 8)

    assert len(tracks_of(ground, red, path, arms=arms)) == 1
    assert tracks_of(ground, red, path, arms=arms, draw=finger) == []


def test_specks_that_flicker_in_turn_are_no_roll():
    tracks = Tracks()
    for frame, at in enumerate(
        [(50, 50), (51, 50), (50, 51), (50, 50), (90, 60), (91, 60), (90, 61), (90, 60)]
    ):
        tracks.add(frame / FPS, [at])
    assert not any(track.is_a_roll for track in tracks.all())


def test_a_bumped_camera_knocks_no_pawn_and_rolls_no_marble(scene):
    picture, rng = picture_of(scene, red="thunder_2", blue="viper_3"), np.random.default_rng(0)
    viewer = Viewer(scene).show(picture, 0.5)
    for frame in range(15):
        shake = cv2.getRotationMatrix2D((1000, 600), rng.normal(0, 0.3), 1)
        shake[:, 2] += (1.5 * frame, 12 * np.sin(frame))
        viewer.show(shaken := cv2.warpAffine(picture, shake, picture.shape[1::-1]))
    tracker = viewer.pipeline.tracker
    assert [track for track in tracker.tracks() if track.is_a_roll] == []
    assert [watch.knocked_at for watch in tracker._pawns.values()] == [None, None]
    after = viewer.show(shaken, 0.4).readings[-1]
    assert (len(viewer.readings), after.flight, after.pawns["blue"].place) == (2, None, "viper_3")
