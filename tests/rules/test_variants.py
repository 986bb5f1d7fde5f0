from random import Random

import pytest

from companion.rules.actions import Leave, Move, Play, Proceed, Roll
from companion.rules.cards import Card
from companion.rules.events import DiceRolled
from companion.rules.refusals import RefusedError, Rule
from companion.rules.state import Jewel, Variants
from companion.rules.steps import FireballDue, Opening, Ready, Theft
from tests.support.invariants import check_cards, check_pieces
from tests.support.scene import Scene, holding
from tests.support.stock import GAME
from tests.tools.arena import Arena

TEAMS, TWO_DICE, MUST_FALL = Variants(teams=True), Variants(two_dice=True), Variants(must_fall=True)


@pytest.mark.exam
@pytest.mark.parametrize("variants", [TEAMS, TWO_DICE, MUST_FALL], ids=["teams", "two dice", "must fall"])
def test_300_games_of_each_variant_finish_with_the_invariants_holding(variants):
    for seed in range(300):
        arena = Arena([None] * (4 if variants.teams else Random(seed).choice([2, 2, 3, 4])), seed, variants)
        for count, (state, _) in enumerate(arena.play()):
            assert count < 5000
            if count % 3 == seed % 3:
                check_cards(state)
                check_pieces(state)
        assert arena.state.jewel.holder == arena.state.step.winner


@pytest.mark.parametrize(("holder", "robbed"), [(1, True), (2, False)])
def test_a_partner_is_passed_and_not_robbed(holder, robbed):
    scene = Scene("thunder_1", "thunder_2", "thunder_3", "start", rolls=[4], holder=holder, variants=TEAMS)
    assert isinstance(scene.go("thunder_5").step, Theft) is robbed


def test_no_card_is_played_against_a_partner():
    others = [
        holding("thunder_6", Card.TAKE_CARD, Card.MOVE_BACK_1),
        holding("beach_2", Card.TAKE_CARD, Card.MOVE_BACK_1),
    ]
    scene = Scene(holding("thunder_1", Card.DOUBLE), *others, "start", rolls=[2], variants=TEAMS).roll()
    allowed = [
        not scene.refusal(Play(seat, card, target))
        for seat in (1, 2)
        for card, target in ((Card.TAKE_CARD, 0), (Card.MOVE_BACK_1, None))
    ]
    assert allowed == [True, True, False, False]


def test_teams_need_four():
    with pytest.raises(RefusedError, match="teams_need_four"):
        GAME.start(3, variants=TEAMS)


def test_two_dice_move_their_total_and_two_alike_are_a_fireball():
    assert Scene("start", rolls=[3, 1], variants=TWO_DICE).roll().ends == {"witchlord_4"}
    assert Scene("start", rolls=[5, 5], variants=TWO_DICE).do(Roll(), Proceed()).step == FireballDue(0)
    assert Scene("start", rolls=[1, 1], double=True, variants=TWO_DICE).roll().ends == {"witchlord_4"}


def test_a_cave_is_named_by_one_die():
    assert Scene("cave_4", rolls=[6, 2], variants=TWO_DICE).roll().ends == {"cave_6"}


def test_a_real_die_is_thrown_twice_with_no_double_slipped_in_between():
    scene = Scene(holding("start", Card.DOUBLE), variants=TWO_DICE).do(Roll(3))
    assert (scene.ends, scene.refusal(Play(0, Card.DOUBLE))) == (set(), Rule.BEFORE_A_ROLL)
    assert (scene.do(Roll(2)).ends, scene.events[-1]) == ({"witchlord_5"}, DiceRolled(0, 3, 2))


@pytest.mark.parametrize(
    ("place", "jewel"), [("beach_3", "beach_3"), ("cave_1", "witchlord_6"), ("cave_4", None)]
)
def test_a_leaver_discards_leaves_the_jewel_and_is_skipped(place, jewel):
    scene = Scene("start", holding(place, Card.CANCEL), "thunder_3", rolls=[2], holder=1).do(Leave(1))
    assert (scene.state.jewel, scene.state.discards) == (Jewel(dropped_on=jewel), (Card.CANCEL,))
    assert (scene.go("witchlord_2").state.active, scene.state.seats_on(place)) == (2, [])


def test_leaving_in_ones_own_turn_passes_it_on_and_two_sides_must_stay():
    scene = Scene("start", "start", "start", rolls=[2]).roll().do(Leave(0))
    assert (scene.state.active, scene.step, scene.refusal(Leave(1))) == (1, Ready(), Rule.TWO_MUST_STAY)
    assert scene.refusal(Leave(0)) is Rule.UNKNOWN_PLAYER


def test_one_may_leave_before_the_first_turn_but_not_in_the_middle_of_a_theft():
    assert GAME.apply(GAME.start(3).state, Leave(0)).state.step == Opening((1, 2))
    scene = Scene("thunder_1", "thunder_2", "start", rolls=[3], holder=1).do(Roll(), Move("thunder_4"))
    assert scene.refusal(Leave(1)) is Rule.FINISH_FIRST


def test_a_leavers_doubled_roll_goes_with_them_and_an_unplayed_turn_shields_nobody():
    assert not Scene("start", "start", "start", rolls=[2], double=True).roll().do(Leave(0)).state.double
    scene = (
        Scene("thunder_3", "start", holding("start", Card.MOVE_BACK_1), rolls=[2])
        .go("thunder_5")
        .do(Leave(1))
    )
    assert (scene.state.active, scene.refusal(Play(2, Card.MOVE_BACK_1))) == (2, None)
