import cv2
import pytest

from companion.setup.wizard.aiming import judge_framing
from hardware.mock.room import Room
from tests.support.rooms import rig_in
from tests.support.stock import LAYOUT, SHARED, needs_shared

SPOILT = {
    "dark": lambda picture: picture // 5,
    "glare": lambda picture: cv2.circle(picture.copy(), (900, 620), 110, (255, 255, 255), -1),
    "blurred": lambda picture: cv2.GaussianBlur(picture, (0, 0), 4),
    "cut_off": lambda picture: picture[:, 660:].copy(),
    "no_marbles": lambda picture: cv2.cvtColor(cv2.cvtColor(picture, cv2.COLOR_BGR2GRAY), cv2.COLOR_GRAY2BGR),
}


@pytest.fixture(scope="module", params=["simulated", pytest.param("real", marks=needs_shared)])
def picture(request):
    if request.param == "real":
        return cv2.imread(str(SHARED / "scenes/overhead/setup.jpg"))
    return rig_in(Room.random(LAYOUT, 1)).camera.capture().full()


def test_a_good_picture_has_nothing_to_mend(picture):
    assert judge_framing(LAYOUT, picture).faults == ()


@pytest.mark.exam
@pytest.mark.parametrize("fault", SPOILT)
def test_the_first_advice_names_the_fault(picture, fault):
    assert judge_framing(LAYOUT, SPOILT[fault](picture)).faults[0] == fault
