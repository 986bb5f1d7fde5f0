"""The scripted players, whose counts are the referee's published figures."""

from random import Random

import pytest

from companion.simulation.players import Players
from companion.simulation.tally import Tally
from tests.support.sitting import Sitting, roll_of


@pytest.mark.parametrize(("seen", "counts"), [({"flight": roll_of()}, (1, 0)), ({"loose": 1}, (0, 1))])
def test_a_verdict_on_a_marble_that_nobody_rolled_is_a_wrong_call_or_a_question(seen, counts):
    table, tally = Sitting("start", "thunder_7", rolls=[1]).roll().see(**seen), Tally()
    script = Players(table.controls, Random(0), tally).play()
    next(script)
    assert (tally.wrong, tally.fireballs_asked) == counts
