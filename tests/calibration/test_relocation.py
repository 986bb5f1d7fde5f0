import pytest

from tests.tools.calibration_trials import shove_trial


@pytest.mark.parametrize("seed", [0, 1, 2, 5, 17])  # the last two stray from the board file by 24 mm
def test_the_board_is_found_after_any_shift_and_turn_that_keeps_it_in_view(seed):
    outcome, detail, _ = shove_trial(seed)
    assert outcome == "fitted", detail
