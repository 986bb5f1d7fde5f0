"""An owner who does what "Test my table" asks, on the simulated table."""

from companion.diagnostics.table_test.guide import TableTestGuide
from companion.diagnostics.table_test.tasks import Topic
from hardware.mock.scene import Shape
from tests.support.stock import BOARD, LAYOUT


def do_the_task(family):
    """A roll that was missed is tried again, as the screen asks. If all else fails, Done is tapped."""
    page = family.camera.table_test_page
    for _ in range(3 if page.task.marble else 1):
        _try(family, page.task)
        if family.camera.table_test_page.done > page.done:
            return
    family.camera.tell_table_test(TableTestGuide.insist)
    assert family.step().camera.table_test_page.done > page.done


def _try(family, task):
    table = family.table
    if task.pawns:
        table.set_up(task.pawns)
        for pawn in task.pawns if task.topic is Topic.LYING else ():
            table.let_go(pawn, table.pieces[pawn].at, lying=True)
    elif task.topic is Topic.HAND:
        table.rest_a_hand(0, (LAYOUT.size_mm[0] / 2, LAYOUT.size_mm[1] * 0.6))
    else:
        table.rest_a_hand(0, None)
        _settle(family)
        table.set_up({})
        assert all(table.at_home(piece) for piece in table.pieces.values() if piece.shape is Shape.MARBLE)
        _settle(family)
        lane = max(
            (lane for lane in BOARD.lanes if lane.marble == task.marble), key=lambda lane: len(lane.places)
        )
        table.roll(lane.marble, lane.places)
    _settle(family, 25)


def _settle(family, frames=8):
    family.step()
    while family.table.busy:
        family.step()
    family.step(frames)
