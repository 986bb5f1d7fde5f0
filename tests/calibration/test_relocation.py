import pytest

from tests.calibration.trials import shove_trial


@pytest.mark.parametrize("seed", [0, 1, 2])
def test_the_board_is_found_after_any_shift_and_turn_that_keeps_it_in_view(seed):
    outcome, detail, _ = shove_trial(seed)
    assert outcome == "fitted", detail


@pytest.mark.parametrize("seed", [5, 17])
def test_on_a_board_24_mm_from_its_file_a_place_that_is_not_found_again_is_marked_hidden(seed):
    outcome, detail, _ = shove_trial(seed)
    assert outcome in ("fitted", "partly hidden"), detail
