import pytest

from companion.rules.actions import Play
from companion.rules.cards import Card
from companion.rules.state import Player
from companion.rules.steps import FireballDue, MarbleRolled, Ready, Tidy
from companion.vision.sighting import Gaze, Outline, PawnSighting
from hardware.buttons import Key
from tests.referee.sitting import Sitting, lying


def aimed_at(place="thunder_7", **fields):
    return Sitting("start", place, rolls=[1], **fields).roll()


def test_the_referee_advises_and_waits_for_a_marble():
    table = aimed_at().see().wait(60)
    assert (table.state.step, table.says) == (FireballDue(0), "Red, roll a fireball! Blue: try east marble.")


def test_it_says_who_was_hit_and_what_to_do_with_each_piece():
    table = aimed_at(holder=1).see(blue=lying("thunder_7"), away=["marble_east"])
    assert table.says.startswith("Hit: Blue!")
    assert table.wait(3).says == (
        "Put the pieces in place Lay Blue in Pit B. Put the jewel on Thunder Alley 5. Put the marbles back."
    )
    assert isinstance(table.see(blue=lying("pit_b"), away=["marble_east"]).state.step, Tidy)
    assert isinstance(table.see(blue="pit_b").state.step, Tidy)
    assert table.see(blue=lying("pit_b")).state.step == Ready()


def test_a_displaced_pawn_is_hit():
    assert aimed_at().see(blue="thunder_8").wait(3).state.players[1].place == "pit_b"


@pytest.mark.parametrize("sign", [{"away": ["marble_south"]}, {"loose": 1}])
def test_a_miss_is_known_by_the_marble_even_the_idols(sign):
    table = aimed_at().see(**sign)
    assert table.says.startswith("Nobody was hit")
    assert table.wait(3).see().state.step == Ready()


def test_a_touch_that_moved_nothing_can_be_claimed():
    table = aimed_at().see(loose=1).choose("Blue").wait(60)
    assert isinstance(table.state.step, MarbleRolled)
    assert table.press(Key.OK).state.players[1].place == "pit_b"


def test_a_pawn_that_cannot_be_seen_brings_a_question():
    table = aimed_at().see(blue=PawnSighting(), loose=1).wait(60)
    assert table.says.startswith("Who was hit?")


def test_a_pawn_that_was_out_of_place_beforehand_is_not_called_hit():
    table = Sitting("start", "thunder_7", rolls=[1]).see(blue="thunder_8").roll().see(loose=1).wait(60)
    assert table.says.startswith("Who was hit?")


@pytest.mark.parametrize(("shift_mm", "says"), [(0.5, "Nobody was hit"), (4, "Who was hit?")])
def test_a_pawn_that_still_seems_to_stand_but_has_stirred_brings_a_question(shift_mm, says):
    def at(east):
        return PawnSighting({"thunder_7": 0.9}, standing=True, outline=Outline(east, 0, 5))

    table = Sitting("start", "thunder_7", rolls=[1]).see(blue=at(0)).roll().see(blue=at(shift_mm), loose=1)
    assert table.says.startswith(says)


def test_a_perch_that_was_already_empty_is_no_fireball():
    table = Sitting("start", rolls=[1]).see(away=["marble_east"]).roll().see(away=["marble_east"])
    assert table.state.step == FireballDue(0)


def test_it_can_all_be_tapped_in():
    table = aimed_at("bridge_1").see(gaze=Gaze.OFF).press(Key.OK).choose("Blue").press(Key.OK)
    assert "Stand Blue on Water." in table.says
    assert table.press(Key.OK).says == "Blue, roll the die"


def test_a_marble_rolled_during_the_countdown_is_that_fireball():
    table = aimed_at(Player("thunder_7", hand=(Card.TALISMAN,))).wait(3).see(blue=lying("thunder_7"))
    assert table.says.startswith("Hit: Blue!")


def test_a_card_played_meanwhile_does_not_wipe_the_verdict():
    table = Sitting("start", Player("thunder_7", hand=(Card.EXTRA_TURN,)), rolls=[1]).roll().wait(3).wait(3)
    table.see(blue=lying("thunder_7")).tap(Play(1, Card.EXTRA_TURN)).wait(3)
    assert table.state.players[1].place == "pit_b"


def test_a_marble_rolled_straight_after_the_one_ends_the_chance_to_reroll():
    table = aimed_at(Player("thunder_7", hand=(Card.REROLL,))).wait(1).see(blue=lying("thunder_7"))
    assert (table.says.startswith("Hit: Blue!"), table.display.warnings) == (True, ())


def test_one_picture_can_show_both_the_summit_and_its_fireball():
    table = Sitting("blister_15", "witchlord_8", rolls=[6]).roll()
    assert table.see(red="vulkar_point", blue=lying("witchlord_8")).says.startswith("Hit: Blue!")


def test_a_marble_rolled_before_the_pawn_reaches_cave_one_still_counts():
    table = Sitting("cave_4", "witchlord_8", rolls=[1]).roll().see(blue=lying("witchlord_8"))
    assert table.display.warnings == ()
    assert table.see(red="cave_1").says.startswith("Hit: Blue!")
