import pytest

from calibration import CalibrationError
from companion.vision.calibrating import calibrate
from companion.vision.pieces.looks import too_alike
from companion.vision.pieces.teaching import teach
from companion.vision.reader import Reader
from hardware.mock.box import BOXED_PAWNS, SPARE_PAWNS, Form
from hardware.mock.room import Room
from tests.support.rooms import refit, rig_in
from tests.support.stock import LAYOUT

LESSON = ("witchlord_2", "witchlord_5", "witchlord_8", "witchlord_11")
GAME = ("thunder_7", "beach_5", "viper_3", "gully_3")


@pytest.fixture(scope="module")
def calibration():
    return calibrate(LAYOUT, rig_in(Room.random(LAYOUT, 4)).camera.capture().full())


@pytest.fixture
def table(calibration):
    """A new one for each test, so that its random numbers do not depend on which ran before."""
    rig = rig_in(Room.random(LAYOUT, 4))

    class Table:
        def picture(self, pawns, places):
            rig.table.set_up(dict(zip(pawns, places, strict=False)))
            return rig.camera.capture().full()

        def taught(self, pawns, names=None, **box):
            refit(
                rig.table,
                **{"pawns": pawns, "form": Form.EXPLORER, "pawn_height": 30, "base_radius": 7} | box,
            )
            return teach(
                calibration, self.picture(pawns, LESSON), dict(zip(names or pawns, LESSON, strict=False))
            )

    return Table()


@pytest.mark.parametrize(("form", "height"), [(Form.EXPLORER, 40), (Form.CONE, 20), (Form.MEEPLE, 28)])
def test_white_black_dark_green_and_wooden_pawns_of_any_shape_are_learnt(table, form, height):
    pawns = {name: SPARE_PAWNS[name] for name in ("white", "black", "green")} | {"wood": (95, 145, 190)}
    calibration = table.taught(pawns, form=form, pawn_height=height)
    seen = Reader(calibration).read(table.picture(pawns, GAME)).sighting.pawns
    assert (tuple(pawn.place for pawn in seen.values()), too_alike(calibration.pawns)) == (GAME, [])


def test_a_pawns_size_is_learnt(table):
    small, large = (table.taught(BOXED_PAWNS, base_radius=mm).pawns["blue"].width_mm for mm in (5.5, 9))
    assert large > 1.3 * small


def test_the_boxed_colours_are_told_apart_and_two_reds_are_not(table):
    assert too_alike(table.taught(BOXED_PAWNS).pawns) == []
    reds = {"red": BOXED_PAWNS["red"], "crimson": (48, 36, 190)}
    assert too_alike(table.taught(reds).pawns) == [("red", "crimson")]


@pytest.mark.parametrize("pair", [("red", "blue"), ("red", "orange"), ("red", "pink"), ("white", "black")])
def test_two_pawns_on_each_others_places_are_noticed(table, pair):
    with pytest.raises(CalibrationError, match="swapped"):
        table.taught({name: (BOXED_PAWNS | SPARE_PAWNS)[name] for name in pair}, names=pair[::-1])
