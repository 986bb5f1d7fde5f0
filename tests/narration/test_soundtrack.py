from itertools import islice

import pytest

from companion.narration.narrator import Amount, Narrator
from companion.referee.cues import Cue
from companion.rules.actions import Move
from companion.storage.home import Home
from companion.ui.sound.soundtrack import Soundtrack
from companion.vision.sighting import CameraState
from hardware.buttons import Key
from tests.support.audience import FAMILY, watch
from tests.support.household import Household
from tests.support.sitting import ENGLISH, Sitting


class Listener:
    def __init__(self, *players, amount=Amount.FULL, **fields):
        self.table = Sitting(*players, **fields).see(camera_state=CameraState.OFF)
        self._soundtrack = Soundtrack(ENGLISH, Narrator(lambda: amount), self.table.view)
        self.hear()

    def hear(self):
        return self._soundtrack.at(self.table.view)

    def move(self, end):
        self.table.wait(5).roll().wait(5)
        self.hear()
        self.table.tap(Move(end))
        return self.hear()


def test_the_summit_has_one_fanfare_one_sentence_and_the_idols_rage():
    sounds = Listener("chute_15", rolls=[2]).move("vulkar_point")
    assert (sounds.cues, bool(sounds.idols_line)) == ((Cue.SUMMIT,), True)
    assert sounds.line.startswith("Red takes the jewel, and 3 more turns! Red")


def test_with_the_bare_prompts_nothing_else_is_said():
    listener = Listener("chute_15", rolls=[2], amount=Amount.PROMPTS)
    sounds = listener.move("vulkar_point")
    assert (sounds.line, sounds.idols_line) == (ENGLISH(listener.table.view.prompt, ["Red"]), "")


def test_what_was_said_before_a_power_cut_is_not_said_again():
    listener = Listener("chute_15", rolls=[2])
    assert listener.move("vulkar_point").idols_line
    restarted = Soundtrack(ENGLISH, Narrator(lambda: Amount.FULL), listener.table.view)
    sounds = restarted.at(listener.table.see(camera_state=CameraState.OFF).view)
    assert (sounds.cues, sounds.idols_line) == ((), "")


def test_a_line_that_was_undone_is_not_spoken_again():
    listener = Listener("beach_4", rolls=[6])
    assert listener.move("chute_9").idols_line
    listener.table.press(Key.UNDO)
    assert (listener.table.state.players[0].place, listener.hear().idols_line) == ("beach_4", "")
    listener.table.wait(1).press(Key.OK).tap(Move("chute_9"))
    assert (listener.table.state.players[0].place, listener.hear().idols_line) == ("chute_9", "")


@pytest.mark.parametrize(
    ("place", "drums", "call"),
    [
        ("chute_5", Cue.CHASE, "Blue, roll the die"),
        ("viper_5", Cue.HOME_STRETCH, "Blue is 12 spaces from the dock."),
        ("dock_run_5", Cue.LAST_ROLL, "With 4 or more, you win!"),
    ],
)
def test_the_drums_quicken_with_the_danger_and_the_winning_roll_is_called(place, drums, call):
    sounds = Listener("start", place, holder=1, rolls=[2]).move("witchlord_2")
    assert drums in sounds.cues
    assert sounds.line.endswith(call)


def test_the_setting_is_saved_and_heeded_at_once(tmp_path):
    household = Household(tmp_path, cameras=())
    household.app.start()
    game = watch(household, 1, FAMILY[:3])
    assert any(seen.sounds.idols_line for seen in islice(game, 30))
    household.app.change_setting("narration", "facts")
    assert not any(seen.sounds.idols_line or seen.narration.mood for seen in islice(game, 100))
    household.app.close()
    assert Home(tmp_path).settings().narration is Amount.FACTS
