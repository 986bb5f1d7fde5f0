"""Phones in the demo, where nobody can reach the pawns."""

from contextlib import closing

import pytest

from companion.referee.commands import Seat
from companion.referee.mode import AwaitingPieces
from companion.rules.actions import Move, Roll
from companion.rules.events import Moved
from companion.simulation.demo import DemoTable, demo_room
from tests.support.household import Household
from tests.support.stock import LAYOUT


@pytest.mark.exam
def test_a_move_made_from_a_phone_never_puts_a_pawn_out_of_place(home):
    family = Household(home, demo_room(LAYOUT)).calibrated().switch_on()
    table = DemoTable(family.controls, family.table, lambda: None, auto=False, has_phones=lambda: True)
    modes, replies = set(), []
    with closing(family.app):
        family.app.start()
        family.app.new_game((Seat("red"), Seat("blue")), seed=3)
        for frame in range(600):
            family.step()
            table.step()
            family.app.step()
            modes.add(type(family.view.mode))
            own = family.referee.view(family.view.addressee or 0)
            turns = [choice.command for choice in own.choices if isinstance(choice.command, Move | Roll)]
            if frame % 25 == 24 and turns:
                replies.append(table.relay(own.seat, own.table.revision, turns[0]))
            if (
                sum(isinstance(event, Moved) for entry in family.history.entries for event in entry.events)
                == 3
            ):
                break
        family.step(10)
        assert (frame < 599, AwaitingPieces in modes | {type(family.view.mode)}) == (True, False)
        assert {type(reply.result(0)).__name__ for reply in replies} == {"Accepted"}
