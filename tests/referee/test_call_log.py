"""Which calls are noted as doubted, and whose word counts."""

import pytest

from companion.referee.commands import Redo
from companion.rules.actions import Move, Overrule, Placing, Reposition
from companion.vision.sighting import CameraState, PawnSighting
from hardware.buttons import Key
from tests.support.sitting import Sitting

TO_3 = Reposition((Placing(0, "thunder_3"),))


@pytest.mark.parametrize(
    ("evening", "noted"),
    [
        (lambda t: t.see(red="thunder_7"), []),
        (lambda t: t.see(red="thunder_7").see(red="thunder_3"), []),
        (lambda t: t.see().tap(Move("thunder_3")), []),
        (lambda t: t.see(camera_state=CameraState.OFF).tap(Move("thunder_3")), []),
        (lambda t: t.see(red="thunder_7").tap(TO_3), [("thunder_7", "thunder_3")]),
        (lambda t: t.see(red="thunder_7").wait(2).roll().see(red="thunder_3").tap(TO_3), []),
        (lambda t: t.see(red="thunder_7").press(Key.UNDO), [("thunder_7", None)]),
        (lambda t: t.see(red="thunder_7").press(Key.UNDO).tap(Redo()), [("thunder_7", "thunder_7")]),
        (
            lambda t: t.see(red="thunder_7").press(Key.UNDO, Key.OK).tap(Move("thunder_3")),
            [("thunder_7", "thunder_3")],
        ),
        (
            lambda t: t.see(red="thunder_7").press(Key.UNDO).see(red="thunder_5").see(red="thunder_3"),
            [("thunder_7", None)],
        ),
        (lambda t: t.see(red=PawnSighting()).roll(), [("ask", None)]),
        (lambda t: t.see(red=PawnSighting()).roll().tap(Move("thunder_3")), [("ask", "thunder_3")]),
        (lambda t: t.see(red="thunder_8").tap(Move("thunder_7")), [("thunder_8", "thunder_7")]),
        (lambda t: t.see(red="thunder_8").tap(Overrule("thunder_8")), [("thunder_8", "thunder_8")]),
        (
            lambda t: t.see(red="thunder_7").wait(2).roll().see(red="beach_2").press(Key.OK),
            [("beach_2", "thunder_7")],
        ),
    ],
    ids=[
        "plain",
        "a change of mind",
        "tapped before moving",
        "no camera",
        "corrected",
        "moved, then corrected",
        "undone",
        "redone",
        "undone and tapped",
        "undone and moved again",
        "asked",
        "answered",
        "wrongly refused",
        "overruled",
        "a false alarm",
    ],
)
def test_what_the_camera_said_of_red_and_what_the_players_accepted(evening, noted):
    calls = evening(Sitting("thunder_5", "start", rolls=[2, 2]).roll()).view.doubted.values()
    assert [(call.said["red"], call.accepted and call.accepted["red"]) for call in calls] == noted
