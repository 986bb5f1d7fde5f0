"""Whole games by players who take 1 to 3 s to react, and 2 to 4 s to move a piece."""

from random import Random

import pytest

from companion.app.simulate import Simulation
from companion.referee.commands import NewGame, Seat
from companion.simulation import timed_players
from companion.simulation.tally import Tally
from companion.simulation.timed_players import Habit, TimedPlayers
from companion.storage.home import Home
from companion.vision.sighting import CameraState
from tests.support.sitting import FIXED_PAUSES, PAWNS, Sitting


@pytest.mark.exam
@pytest.mark.parametrize(("habit", "missed"), [(Habit.PLAIN, 0.03), (Habit.ARMED, 0), (Habit.YOUNG, 0)])
def test_they_wait_under_half_a_second_a_turn_and_miss_next_to_no_answer(home, habit, missed):
    tally = Simulation(Home(home), camera=False, habit=habit).run(15, seed=61)
    assert (tally.finished, tally.answers_wanted > 40) == (15, True)
    assert 0 < tally.waited_s / tally.turns <= 0.5
    assert tally.answers_missed <= missed * tally.answers_wanted


def one_game(options):
    table, tally = Sitting("start", options=options).see(camera_state=CameraState.OFF), Tally()
    table.send(NewGame(tuple(map(Seat, PAWNS[:3])), seed=2))
    players = TimedPlayers(table.controls, Random(2), tally)
    for _ in players.play():
        table.send().wait(players.idle_s)
    return tally


def test_the_measure_notices_fixed_pauses():
    tally = one_game(FIXED_PAUSES | {"after_turn": 5})
    assert tally.waited_s / tally.turns > 1.5


def test_the_measure_notices_answers_that_come_too_late(monkeypatch):
    monkeypatch.setattr(timed_players, "REACT_S", (0.1, 30))
    assert one_game({}).answers_missed > 0
