from msgspec.structs import replace

from companion.referee.commands import Seat
from companion.referee.table.observer import step
from companion.referee.table.phase import Phase
from companion.rules.actions import Move
from companion.rules.steps import Rolled, Way
from companion.vision.sighting import CameraState, Sighting
from tests.support.sitting import standing
from tests.support.stock import GAME, LAYOUT, position


def test_asking_the_observer_changes_nothing_and_gives_the_same_answer_again():
    state = position("beach_1", "thunder_3", agenda=(Rolled(Way.TRAIL, 2),))
    pawns = {"red": standing("beach_3"), "blue": standing("thunder_3")}
    sighting = Sighting(1, 1, CameraState.STILL, pawns, watched=frozenset(LAYOUT.by_id))
    phase = Phase(asked_at=0).after_sighting([Seat("red"), Seat("blue")], sighting)
    copy = replace(phase, baseline=replace(phase.baseline, pawns=dict(phase.baseline.pawns)))
    first = step(phase, GAME, state, now=5)
    assert (first.call, phase) == (Move("beach_3"), copy)
    assert step(phase, GAME, state, now=5) == step(first.phase, GAME, state, now=5) == first
