"""The simulated camera's optics and troubles."""

from dataclasses import replace

import cv2
import numpy as np
import pytest

from calibration.lens import Lens
from hardware.mock.room import Room
from hardware.mock.troubles import Troubles
from tests.support.rooms import rig_in
from tests.support.stock import LAYOUT


@pytest.mark.parametrize("seed", range(8))
def test_the_products_lens_agrees_with_opencv(seed):
    optics = Room.anywhere(LAYOUT, seed).lens
    lens = Lens(optics.size, optics.focal_px, optics.rvec, optics.tvec, barrel=optics.distortion[0])
    pixels = optics.project(LAYOUT.points)
    assert lens.project(LAYOUT.points) == pytest.approx(pixels, abs=1e-6)
    assert lens.point_under(pixels, LAYOUT.points[:, 2]) == pytest.approx(LAYOUT.points, abs=0.1)
    flipped = pixels * (-1, 1) + (optics.size[0] - 1, 0)
    assert replace(lens, mirrored=True).rays(flipped) == pytest.approx(lens.rays(pixels))


def test_each_trouble_afflicts_some_cameras_and_spares_others():
    cameras, perfect = [Troubles.random(seed) for seed in range(20)], Troubles()
    for trouble in ("hunt_every_s", "wobble_every_s", "jpeg_quality", "dropped_share"):
        assert 4 < sum(getattr(camera, trouble) == getattr(perfect, trouble) for camera in cameras) < 16


def test_a_troubled_camera_blurs_wobbles_and_drops_frames():
    troubles = Troubles(2, 2.5, 2, 2.5, jpeg_quality=70, dropped_share=0.2)
    camera = rig_in(replace(Room.random(LAYOUT, 1), troubles=troubles)).camera
    frames = [camera.capture() for _ in range(90)]
    middles = [np.float32(frame.small[150:278, 320:448, 1]) for frame in frames]
    detail = [cv2.Laplacian(middle, cv2.CV_32F).std() for middle in middles]
    shifts = [np.hypot(*cv2.phaseCorrelate(middles[0], middle)[0]) for middle in middles]
    intervals = np.diff([frame.time for frame in frames])
    assert min(detail) < 0.5 * detail[0]
    assert max(shifts) > 0.5 > np.median(shifts)
    assert 0.05 < np.mean(intervals > 0.11) < 0.4
