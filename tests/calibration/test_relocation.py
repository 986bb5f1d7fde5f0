"""Finding the board after chosen shoves. `tests.tools.calibration_trials` measures random ones."""

import pytest

from tests.tools.calibration_trials import shove_trial

pytestmark = pytest.mark.exam


@pytest.mark.parametrize("seed", [0, 1, 2, 5, 17])  # the last two stray from the board file by 24 mm
def test_the_board_is_found_after_each_of_five_large_shoves(seed):
    outcome, detail, _ = shove_trial(seed)
    assert outcome == "fitted", detail


@pytest.mark.parametrize("seed", [5042, 5043])  # cameras that hang 32 and 37 cm above the table
def test_a_shove_that_a_low_camera_cannot_follow_is_refused_and_not_guessed_at(seed):
    outcome, detail, _ = shove_trial(seed)
    assert outcome != "wrongly claimed", detail
