from dataclasses import replace

import pytest

from companion.referee.table.marble_routes import MarbleRoutes
from companion.rules.actions import Play
from companion.rules.board import Lane
from companion.rules.cards import Card
from companion.rules.state import Player, Variants
from companion.rules.steps import FireballDue, MarbleRolled, Ready, Rolled, Tidy
from companion.vision.marbles.flight import Fate, Flight, Passage, Streak
from companion.vision.sighting import CameraState, JewelSighting, PawnSighting
from hardware.buttons import Key
from tests.support.sitting import FIXED_PAUSES, Sitting, lying, roll_of, standing
from tests.support.stock import BOARD

HITS_BLUE = roll_of(blue=Passage(1, 0, Fate.KNOCKED))
GRAZED = Passage(0, 0.4, Fate.INTACT)
FELLED = {"blue": lying("thunder_7"), "flight": HITS_BLUE}
ONLY_FOUND = replace(roll_of(), streaks=(Streak("idol", ((0, 0), (40, 0)), (0, 0)),))


def aimed_at(place="thunder_7", **fields):
    return Sitting("start", place, rolls=[1], **fields).roll()


def test_the_referee_advises_and_waits_for_a_marble():
    table = aimed_at().see().wait(60)
    assert (table.state.step, table.says) == (FireballDue(0), "Red, roll a fireball! Marble A may hit Blue.")
    assert [(shot.marker, shot.marble) for shot in table.view.shots] == [("A", "marble_east")]


def test_it_says_who_was_hit_and_what_to_do_with_each_piece():
    table = aimed_at(holder=1).see(**FELLED, away=["marble_east"])
    assert table.says == (
        "It hit Blue! Lay Blue down in the pit. Put the jewel in its ring. Put a marble back in the ring."
    )
    assert table.asks_for == ["Blue lying on pit_b", "jewel on thunder_5", "marble_east"]
    assert isinstance(table.see(blue=lying("pit_b"), away=["marble_east"]).state.step, Tidy)
    assert isinstance(table.see(blue="pit_b").state.step, Tidy)
    assert table.see(blue=lying("pit_b")).state.step == Ready()


@pytest.mark.parametrize(
    ("passage", "says"),
    [
        (Passage(0.001, 0.01), "Nobody was hit"),
        (Passage(0.001, 0.3), "Close! Did it touch Blue?"),
        (Passage(0.6), "Close! Did it touch Blue?"),
        (Passage(0.99), "It hit Blue!"),
    ],
)
def test_the_verdict_follows_from_the_probabilities(passage, says):
    assert aimed_at().see(flight=roll_of(blue=passage), loose=1).says.startswith(says)


def test_a_doubt_about_a_pawn_on_a_safe_place_is_not_put_to_the_players():
    table = aimed_at("high_road_3").see(flight=roll_of(blue=Passage(0.6)))
    assert (table.view.verdict.moot, table.state.turn) == ({1}, 1)


@pytest.mark.parametrize(("risk", "says"), [(0, "Nobody was hit"), (1, "Close!")])
def test_a_pawn_that_was_out_of_sight_is_asked_about_if_the_marble_crossed_its_place(risk, says):
    flight = roll_of()
    unseen = replace(flight, pawns={"red": Passage(0)}, risks=flight.risks | {"thunder_7": risk})
    assert aimed_at().see(blue=PawnSighting()).see(flight=unseen, loose=1).says.startswith(says)


def test_a_question_waits_for_its_answer():
    table = aimed_at().see(flight=roll_of(blue=GRAZED)).wait(60)
    assert table.choose("Blue").press(Key.OK).state.players[1].place == "pit_b"


def test_a_graze_on_a_safe_place_is_not_worth_a_question():
    assert aimed_at().see(flight=roll_of(red=GRAZED), loose=1).says.startswith("Nobody was hit")


@pytest.mark.parametrize("sign", [{"away": ["marble_south"]}, {"loose": 1}])
def test_a_marble_that_was_not_followed_brings_a_question(sign):
    assert aimed_at().see(**sign).wait(60).says.startswith("Who was hit?")


def test_something_round_that_appears_is_no_sure_fireball_unless_it_hit_a_pawn():
    assert aimed_at().see(flight=ONLY_FOUND, loose=1).wait(60).says.startswith("Who was hit?")
    felling = replace(ONLY_FOUND, pawns=HITS_BLUE.pawns)
    assert aimed_at().see(blue=lying("thunder_7"), flight=felling, loose=1).says.startswith("It hit Blue!")


def test_a_sweet_that_is_uncovered_on_the_way_to_the_summit_is_not_its_fireball():
    table = Sitting("blister_15", "thunder_7", rolls=[6]).roll()
    assert table.see(red="vulkar_point", flight=ONLY_FOUND, loose=1).wait(60).state.step == FireballDue(0)


def test_a_sweet_does_not_end_the_chance_to_reroll():
    table = (
        aimed_at(Player("thunder_7", hand=(Card.REROLL,)), options=FIXED_PAUSES)
        .wait(1)
        .see(flight=ONLY_FOUND, loose=1)
    )
    assert isinstance(table.state.step, Rolled)


def test_a_sure_verdict_can_be_corrected_during_a_fixed_pause():
    table = aimed_at(options=FIXED_PAUSES).see(flight=roll_of()).choose("Blue").wait(60)
    assert isinstance(table.state.step, MarbleRolled)
    assert table.press(Key.OK).state.players[1].place == "pit_b"


def test_a_perch_that_was_already_empty_is_no_fireball():
    table = Sitting("start", rolls=[1]).see(away=["marble_east"]).roll().see(away=["marble_east"])
    assert table.state.step == FireballDue(0)


def test_it_can_all_be_tapped_in():
    table = aimed_at("bridge_1").see(camera_state=CameraState.OFF).press(Key.OK).choose("Blue").press(Key.OK)
    assert table.asks_for == ["Blue standing on water"]
    assert table.press(Key.OK).says == "Blue, roll the die"


def test_a_marble_rolled_during_the_countdown_is_that_fireball():
    table = aimed_at(Player("thunder_7", hand=(Card.TALISMAN,))).wait(3).see(**FELLED)
    assert table.says.startswith("It hit Blue!")


def test_a_card_played_meanwhile_does_not_wipe_the_verdict():
    table = Sitting("start", Player("thunder_7", hand=(Card.EXTRA_TURN,)), rolls=[1]).roll().wait(3).wait(3)
    table.see(**FELLED).tap(Play(1, Card.EXTRA_TURN)).wait(3)
    assert table.state.players[1].place == "pit_b"


def test_a_marble_rolled_straight_after_the_one_ends_the_chance_to_reroll():
    table = aimed_at(Player("thunder_7", hand=(Card.REROLL,)), options=FIXED_PAUSES).wait(1).see(**FELLED)
    assert (table.says.startswith("It hit Blue!"), table.view.warnings) == (True, ())


def test_one_picture_can_show_both_the_summit_and_its_fireball():
    table = Sitting("blister_15", "thunder_7", rolls=[6]).roll()
    assert table.see(red="vulkar_point", **FELLED).says.startswith("It hit Blue!")


def test_a_marble_rolled_before_the_pawn_reaches_cave_one_still_counts():
    table = Sitting("cave_4", "thunder_7", rolls=[1]).roll().see(**FELLED)
    assert table.view.warnings == ()
    assert table.see(red="cave_1").says.startswith("It hit Blue!")


def test_a_marble_that_rolls_out_of_turn_is_an_accident():
    table = Sitting("start", "thunder_7").see(**FELLED, away=["marble_east"]).roll()
    assert table.says.startswith("Oops, that was no fireball!")
    assert table.asks_for == ["Blue standing on thunder_7", "marble_east"]
    assert table.see(blue="thunder_7").says == "Red, roll the die"


def test_a_lost_marble_can_be_skipped_and_is_not_asked_for_again():
    table = aimed_at().see(flight=roll_of(), away=["marble_east"]).wait(3).press(Key.OK)
    assert table.see(away=["marble_east"]).says == "Blue, roll the die"


def test_a_dropped_jewel_is_asked_for_without_holding_up_play():
    table = Sitting("start", dropped_on="thunder_5").see(jewel=JewelSighting(False, frozenset({"beach_2"})))
    assert (table.says, table.view.can_roll) == (
        "Red, roll the die Put the jewel in its ring.",
        True,
    )
    assert table.see(jewel=JewelSighting(False, frozenset({"thunder_5"}))).view.warnings == ()


def test_a_path_that_was_seen_enters_the_advice():
    table = aimed_at("beach_6").see(flight=roll_of("marble_south", ("beach_5", "beach_6")))
    assert table.marble_routes.lanes_to("beach_6", BOARD.lanes)[0].marble == "marble_south"


def test_a_route_that_the_marble_never_finishes_leaves_the_advice():
    on_file, aim = [Lane("idol", tuple("abcde"))], MarbleRoutes()
    for _ in range(4):
        assert aim.lanes_to("e", on_file) == tuple(on_file)
        aim.learn(Lane("idol", tuple("abc")))
    assert (aim.lanes_to("e", on_file), aim.lanes_to("c", on_file)[0].marble) == ((), "idol")


def test_a_touch_that_moved_nothing_is_asked_about():
    table = Sitting("start", "thunder_3", rolls=[1]).roll().wait(3)
    table.see(away=["marble_east"], flight=roll_of(blue=Passage(0.05, grazed=0.5)))
    assert table.view.mode.verdict.doubtful == {1}


def test_a_red_sweet_put_down_as_the_die_is_rolled_is_not_the_fireball():
    table = Sitting("start", "thunder_3", rolls=[1]).see(camera_state=CameraState.MOVING).wait(0.5).roll()
    glimpse = Flight((Streak("idol", ((325, 243), (341, 318)), (0, 0)),))
    assert isinstance(table.see(loose=1, flight=glimpse).wait(3).state.step, FireballDue)


def test_a_marble_that_was_moved_while_the_camera_was_away_is_no_fireball():
    table = Sitting("start", "thunder_3", rolls=[1]).roll().wait(3).see(camera_state=CameraState.OFF)
    assert isinstance(table.see(away=["marble_east"], loose=1).state.step, FireballDue)


@pytest.mark.parametrize(
    ("passage", "pose", "says"),
    [
        (Passage(1, fell=0.99), lying, "It hit Blue!"),
        (Passage(0, grazed=0.7), standing, "Nobody was hit"),
        (Passage(0.99, fell=0.01), standing, "Nobody was hit"),
        (Passage(0.97, fell=0.2), standing, "Did it knock over Blue?"),
    ],
)
def test_where_a_pawn_must_fall_only_a_fall_counts(passage, pose, says):
    table = Sitting("start", "thunder_3", rolls=[1], variants=Variants(must_fall=True)).roll()
    assert table.see(
        away=["marble_east"], loose=1, flight=roll_of(blue=passage), blue=pose("thunder_3")
    ).says.startswith(says)


def test_pawns_found_fallen_while_a_fireball_is_due_bring_the_question_though_no_marble_was_seen():
    table = Sitting("beach_1", "thunder_3", "thunder_5", agenda=(FireballDue(0),))
    table.see(blue=lying("thunder_3"), orange=lying("thunder_5"))
    assert (table.says.startswith("Who was hit?"), table.view.mode.verdict.hit) == (True, {1, 2})


@pytest.mark.parametrize(
    "seen",
    [standing("pit_b"), replace(lying("pit_b"), places={"thunder_5": 0.7, "pit_b": 0.28}, rivals=0.15)],
    ids=["it points away from the camera", "its two halves pass for two things"],
)
def test_a_doubt_about_a_pawn_in_its_pit_holds_play_up_only_briefly(seen):
    table = aimed_at().see(**FELLED).wait(3).see(blue=seen)
    assert isinstance(table.wait(1).state.step, Tidy)
    assert table.wait(1.1).says == "Blue, stand your pawn up"


def test_a_pawn_that_is_lost_against_another_in_the_same_pit_holds_play_up_only_briefly():
    table = Sitting("pit_b", "thunder_7", rolls=[1]).roll().see(**FELLED).wait(3).see(blue=PawnSighting())
    assert isinstance(table.state.step, Tidy)
    assert table.wait(2.1).state.step == Ready()


def test_a_pawn_that_is_not_in_its_pit_is_waited_for():
    assert isinstance(aimed_at().see(**FELLED).wait(3).see(blue="thunder_7").wait(60).state.step, Tidy)


@pytest.mark.parametrize(("upright", "still_lying"), [(0.55, False), (0.1, True)])
def test_a_pawn_that_is_stood_up_on_the_spot_need_only_look_more_upright_than_it_did(upright, still_lying):
    table = aimed_at().see(**FELLED).wait(3).see(blue=(lain := lying("pit_b")))
    table.wait(3).see(blue=replace(lain, upright=upright, outline=lain.outline._replace(width=6)))
    assert table.wait(3).state.players[1].lying is still_lying
