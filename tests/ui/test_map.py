"""The map: the picture of the owner's board, and what is drawn over it."""

from dataclasses import replace

import cv2
import numpy as np
import pytest
from msgspec import structs

from companion.rules.steps import FireballDue, Rolled, Way
from companion.ui.art.grid import Box
from companion.ui.art.ground import Ground
from companion.ui.art.island import IslandMap
from companion.ui.web.svg import SvgSurface
from tests.support.by_touch import sit_down
from tests.support.household import Household
from tests.support.stock import LAYOUT


@pytest.fixture(scope="module")
def calibration(tmp_path_factory):
    return Household(tmp_path_factory.mktemp("home")).rig.calibrate()


def around(ground, mark, radius_mm):
    rows, columns = ground.picture.shape[:2]
    side = round(2 * radius_mm * ground.mm * columns)
    return cv2.getRectSubPix(ground.picture, (side, side), (mark[0] * columns, mark[1] * rows)).astype(float)


def test_the_map_keeps_lines_that_are_a_millimetre_wide(calibration):
    period = 2 * np.median(calibration.lens.px_per_mm(calibration.points))
    stripes = 110 + 100 * np.sin(np.arange(calibration.lens.size[0]) * 2 * np.pi / period)
    board = np.empty_like(calibration.bare_board)
    board[:] = stripes[None, :, None]
    ground = Ground(LAYOUT, calibration=replace(calibration, bare_board=board))
    patch = around(ground, ground.places["thunder_7"], 10)
    assert patch.std() / patch.mean() > 0.75 * stripes.std() / stripes.mean()


@pytest.mark.parametrize("piece", ["jewel", "clutter"])
def test_the_map_leaves_out_the_jewel_and_any_pawn_that_was_on_the_board(calibration, piece):
    pawn = calibration.places["thunder_7"].point
    point = calibration.jewel if piece == "jewel" else pawn
    board = np.full_like(calibration.bare_board, 120)
    (centre,), (px_per_mm,) = calibration.lens.project([point]), calibration.lens.px_per_mm([point])
    cv2.circle(board, centre.astype(int).tolist(), round(10 * px_per_mm), (20, 20, 200), -1)

    def redness(**fields):
        picture = Ground(LAYOUT, calibration=replace(calibration, bare_board=board, **fields)).picture
        return (picture[..., 2].astype(int) - picture[..., 1]).max()

    assert redness(jewel=None, clutter=()) > 100
    assert redness(clutter=(pawn,)) < 20


def test_the_only_numbers_along_a_move_are_its_steps(home):
    family, _ = sit_down(home, "witchlord_1", "witchlord_5", agenda=(Rolled(Way.TRAIL, 6),))
    view, box = family.view, Box(0, 0, 496, 342)
    island, surface = IslandMap(Ground(LAYOUT), box), SvgSurface(box)
    surface.letter = lambda at, letter, *_: written.append((at, letter))
    written = []
    island.draw_game(surface, view)
    steps = {
        (island.places[place], str(step)) for end in view.ends.values() for step, place in enumerate(end.path)
    }
    numbers = {(at, letter) for at, letter in written if letter.isdigit()}
    assert len(numbers) >= 6
    assert numbers <= steps
    assert island.places["witchlord_1"] not in dict(numbers)


def test_the_ring_of_a_shot_is_on_its_target_even_if_the_channel_runs_on(home):
    family, _ = sit_down(home, "start", "thunder_5", agenda=(FireballDue(0),))
    (shot,), box, rings = family.view.shots, Box(0, 0, 496, 342), []
    view = structs.replace(family.view, shots=(structs.replace(shot, channel=(*shot.channel, "thunder_9")),))
    island, surface = IslandMap(Ground(LAYOUT), box), SvgSurface(box)
    surface.ring = lambda at, *_: rings.append(at)
    island.draw_game(surface, view)
    assert set(rings) == {island.places["thunder_5"], island.marbles[shot.marble]}
