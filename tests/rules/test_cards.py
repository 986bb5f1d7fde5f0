import pytest

from companion.rules.actions import Declare, Move, Play, Proceed, Roll, StandUp, TradeToken
from companion.rules.cards import AHEAD, Card
from companion.rules.events import CardFizzled, Reshuffled
from companion.rules.refusals import Rule
from companion.rules.state import Player, Token
from companion.rules.steps import CardPending, FireballDue, Ready, RollDue, Theft, Way
from tests.support.scene import Scene, holding
from tests.support.stock import GAME


def test_the_deck_holds_48_cards_of_14_faces():
    assert (sum(GAME.deck.values()), set(GAME.deck), len(Card)) == (48, set(Card), 14)


def test_an_empty_deck_is_the_discards_reshuffled():
    scene = Scene("start", rolls=[3], deck=(), discards=(Card.DOUBLE,) * 3).go("witchlord_3")
    assert Reshuffled() in scene.events
    assert (scene[0].hand, len(scene.state.deck), scene.state.discards) == ((Card.DOUBLE,), 2, ())


def test_a_card_must_be_in_the_hand():
    assert Scene("start").refusal(Play(0, Card.DOUBLE)) is Rule.NOT_IN_HAND


@pytest.mark.parametrize(
    ("card", "rule"),
    [
        (Card.CANCEL, Rule.NOTHING_TO_CANCEL),
        (Card.TALISMAN, Rule.NO_FIREBALL_DUE),
        (Card.REROLL, Rule.NO_ROLL_TO_VOID),
        (Card.FAKE_JEWEL, Rule.NOT_BEING_ROBBED),
        (Card.TAKE_CARD, Rule.NO_CARD_TO_TAKE),
        (Card.MOVE_BACK_1, Rule.BACK_AFTER_THEIR_TURN),
    ],
)
def test_a_card_that_could_do_nothing_is_refused(card, rule):
    assert Scene(holding("start", card)).refusal(Play(0, card, 1)) is rule


def test_a_fireball_card_is_rolled_by_its_player_and_cannot_be_cancelled():
    scene = Scene(holding("start", Card.CANCEL), holding("start", Card.FIREBALL)).do(Play(1, Card.FIREBALL))
    assert scene.step == FireballDue(1)
    assert scene.refusal(Play(0, Card.CANCEL)) is Rule.NOTHING_TO_CANCEL
    assert (scene.fireball().step, scene.state.active) == (Ready(), 0)


@pytest.mark.parametrize(
    "lead_up", [[Roll(), Move("cave_1"), Roll()], [Roll(), Move("cave_1")], [Play(1, Card.FIREBALL)]]
)
def test_a_fireball_card_waits_for_a_move_or_fireball_to_finish(lead_up):
    scene = Scene("witchlord_5", holding("start", Card.FIREBALL, Card.FIREBALL), rolls=[2]).do(*lead_up)
    assert scene.refusal(Play(1, Card.FIREBALL)) is Rule.FIREBALL_BETWEEN_MOVES


def test_only_the_victim_plays_a_fake_jewel():
    scene = Scene(holding("thunder_1", Card.FAKE_JEWEL), "thunder_2", rolls=[3], holder=1).go("thunder_4")
    assert scene.refusal(Play(0, Card.FAKE_JEWEL)) is Rule.NOT_BEING_ROBBED


@pytest.mark.parametrize(("cancels", "acts"), [(0, True), (1, False), (2, True), (3, False), (4, True)])
def test_each_cancel_in_a_chain_undoes_the_last(cancels, acts):
    scene = Scene(
        holding("start", Card.DOUBLE, Card.CANCEL, Card.CANCEL), holding("start", *[Card.CANCEL] * 2)
    )
    scene.do(Play(0, Card.DOUBLE), *(Play((n + 1) % 2, Card.CANCEL) for n in range(cancels)))
    while isinstance(scene.step, CardPending):
        scene.do(Proceed())
    assert (scene.state.double, len(scene.state.discards)) == (acts, cancels + 1)


def winning_roll(*cards):
    return Scene("dock_run_6", holding("start", Card.FIREBALL, *cards), rolls=[4, 5], holder=0)


@pytest.mark.parametrize(
    "lead_up",
    [[Roll()], [Roll(), Play(1, Card.REROLL), Proceed()], [Play(1, Card.MOVE_AHEAD_4), Proceed()]],
    ids=["rolled", "rerolled", "move ahead"],
)
def test_a_fireball_comes_between_a_roll_and_its_move(lead_up):
    missed, hit = (winning_roll(Card.REROLL, Card.MOVE_AHEAD_4).do(*lead_up) for _ in range(2))
    before = missed.step
    assert missed.do(Play(1, Card.FIREBALL)).fireball().step == before
    hit.do(Play(1, Card.FIREBALL)).fireball(0)
    assert (hit.state.active, hit.step, hit[0].place, hit.state.jewel.dropped_on) == (
        1,
        Ready(),
        "pit_f",
        "viper_7",
    )


def test_a_roll_that_is_lost_takes_its_double_with_it():
    scene = winning_roll(Card.DOUBLE).play(1, Card.DOUBLE).roll()
    assert not scene.do(Play(1, Card.FIREBALL)).fireball(0).state.double


def test_cards_for_any_time_wait_their_turn_and_can_then_be_cancelled():
    scene = Scene(
        holding("start", Card.DOUBLE, Card.CANCEL, Card.REROLL),
        holding("start", Card.EXTRA_TURN, Card.TAKE_CARD, Card.MOVE_AHEAD_4),
    )
    scene.do(Play(0, Card.DOUBLE), Play(1, Card.EXTRA_TURN), Play(1, Card.TAKE_CARD, 0))
    assert (scene.step.card, scene.refusal(Play(1, Card.MOVE_AHEAD_4))) == (Card.DOUBLE, Rule.ONLY_CANCEL_NOW)
    assert scene.do(Proceed()).step.card is Card.EXTRA_TURN
    scene.play(0, Card.CANCEL).do(Proceed())
    assert (scene.state.double, scene[1].extra_turns, scene[1].hand) == (
        True,
        0,
        (Card.MOVE_AHEAD_4, Card.REROLL),
    )


def test_a_waiting_take_a_card_comes_back_if_there_is_nothing_left_to_take():
    scene = Scene(holding("start", Card.TAKE_CARD, Card.DOUBLE), holding("start", Card.CANCEL))
    scene.do(Play(0, Card.DOUBLE), Play(0, Card.TAKE_CARD, 1)).play(1, Card.CANCEL)
    assert (scene.step, scene[0].hand) == (Ready(), (Card.TAKE_CARD,))


def test_an_extra_turn_that_waited_still_follows_the_turn_in_which_it_was_offered():
    scene = Scene(holding("start", Card.EXTRA_TURN), holding("start", Card.TALISMAN), rolls=[1])
    scene.do(Roll(), Proceed(), Play(1, Card.TALISMAN), Play(0, Card.EXTRA_TURN), Proceed(), Proceed())
    assert (scene.state.active, scene.step, scene[0].extra_turns) == (0, Ready(), 0)


def test_a_token_waits_for_its_owners_take_a_card():
    scene = Scene(holding("start", Card.TAKE_CARD, token=Token.HELD), holding("start", Card.REROLL))
    scene.do(Play(0, Card.TAKE_CARD, 1), TradeToken(0))
    assert (scene[0].hand, scene.refusal(TradeToken(0))) == ((), Rule.NO_TRADE_WHILE_TAKING)
    scene.do(Proceed())
    assert (scene[0].hand[0], len(scene[0].hand), scene[0].token) == (Card.REROLL, 4, Token.SPENT)


def test_a_cancelled_fake_jewel_opens_the_same_chance_again():
    scene = Scene(
        holding("thunder_1", Card.CANCEL), holding("thunder_2", *[Card.FAKE_JEWEL] * 2), rolls=[3], holder=1
    )
    scene.go("thunder_4").do(Play(1, Card.FAKE_JEWEL)).play(0, Card.CANCEL)
    assert isinstance(scene.step, Theft)
    assert scene.play(1, Card.FAKE_JEWEL).state.jewel.holder == 1


def test_a_cancelled_talisman_opens_the_same_chance_again():
    scene = Scene(holding("start", Card.CANCEL), holding("start", *[Card.TALISMAN] * 2), rolls=[1])
    scene.do(Roll(), Proceed(), Play(1, Card.TALISMAN)).play(0, Card.CANCEL)
    assert scene.step == FireballDue(0)
    assert scene.play(1, Card.TALISMAN).step == Ready()


def test_a_talisman_stops_your_own_fireball_and_the_turn_still_ends():
    scene = Scene(holding("start", Card.TALISMAN), rolls=[1]).do(Roll(), Proceed()).play(0, Card.TALISMAN)
    assert (scene.step, scene.state.active) == (Ready(), 1)


def test_a_talisman_stops_the_summits_fireball_but_not_its_bonus():
    scene = (
        Scene("blister_17", holding("start", Card.TALISMAN), rolls=[2])
        .go("vulkar_point")
        .play(1, Card.TALISMAN)
    )
    assert (scene.step, scene.state.active, scene[0].extra_turns) == (Ready(), 0, 2)


def test_a_talisman_is_too_late_once_the_marble_has_rolled():
    scene = Scene(holding("start", Card.TALISMAN), rolls=[1]).do(Roll(), Proceed(), Proceed())
    assert scene.refusal(Play(0, Card.TALISMAN)) is Rule.NO_FIREBALL_DUE


def test_a_reroll_voids_anyones_roll_even_a_one():
    scene = Scene("start", holding("start", Card.REROLL), rolls=[1, 4]).roll().play(1, Card.REROLL)
    assert scene.roll().ends == {"witchlord_4"}


def test_a_reroll_voids_a_cave_roll():
    scene = Scene(holding("cave_4", Card.REROLL), rolls=[2, 5]).roll().play(0, Card.REROLL)
    assert scene.step == RollDue(Way.CAVE)
    assert scene.roll().ends == {"cave_5"}


def test_an_extra_turn_follows_your_current_turn():
    scene = Scene(holding("start", Card.EXTRA_TURN), rolls=[2, 2]).roll().play(0, Card.EXTRA_TURN)
    assert scene.do(Move("witchlord_2")).state.active == 0
    assert scene.go("witchlord_4").state.active == 1


def test_an_extra_turn_played_out_of_turn_follows_your_next():
    scene = Scene("start", holding("thunder_2", Card.EXTRA_TURN), rolls=[2, 2]).play(1, Card.EXTRA_TURN)
    assert scene.go("witchlord_2").go("thunder_4").state.active == 1


def test_take_a_card_moves_one_card_between_hands():
    scene = Scene(holding("start", Card.TAKE_CARD), holding("start", Card.DOUBLE, Card.REROLL))
    assert scene.refusal(Play(0, Card.TAKE_CARD, 0)) is Rule.NEEDS_OPPONENT
    scene.play(0, Card.TAKE_CARD, 1)
    assert {scene[0].hand, scene[1].hand} == {(Card.DOUBLE,), (Card.REROLL,)}


def test_take_a_card_finds_nothing_in_a_hand_emptied_meanwhile():
    scene = Scene(holding("start", Card.TAKE_CARD, Card.CANCEL), holding("start", Card.CANCEL))
    scene.do(Play(0, Card.TAKE_CARD, 1), Play(1, Card.CANCEL), Play(0, Card.CANCEL), Proceed(), Proceed())
    assert scene.events[-1] == CardFizzled(0, Card.TAKE_CARD)


@pytest.mark.parametrize("seat", [0, 1])
@pytest.mark.parametrize("card", AHEAD)
def test_move_ahead_stands_in_for_the_active_players_roll(card, seat):
    scene = Scene(holding("start", card), holding("start", card)).play(seat, card)
    assert scene.refusal(Play(1 - seat, card)) is Rule.BEFORE_A_ROLL
    assert scene.do(Move(f"witchlord_{AHEAD[card]}")).state.active == 1


def test_move_ahead_from_a_cave_means_the_trail_whatever_was_declared():
    scene = Scene(holding("cave_1", Card.MOVE_AHEAD_4)).do(Declare(Way.CAVE)).play(0, Card.MOVE_AHEAD_4)
    assert scene.ends == {"witchlord_3", "witchlord_9"}


@pytest.mark.parametrize(
    ("player", "lead_up", "rule"),
    [
        (Player("cave_4"), [], Rule.CAVE_HAS_NO_TRAIL),
        (Player("pit_a", lying=True), [], Rule.STAND_UP_FIRST),
        (Player("witchlord_5"), [Roll(), Move("cave_1")], Rule.CAVE_OF_THE_DIE),
    ],
)
def test_where_move_ahead_is_refused(player, lead_up, rule):
    scene = Scene(player, holding("start", Card.MOVE_AHEAD_5), rolls=[2]).do(*lead_up)
    assert scene.refusal(Play(1, Card.MOVE_AHEAD_5)) is rule


def test_move_ahead_may_replace_a_voided_roll_unless_it_was_for_entering_a_cave():
    hand = holding("witchlord_5", Card.REROLL, Card.MOVE_AHEAD_4)
    assert "witchlord_9" in Scene(hand).roll().play(0, Card.REROLL).play(0, Card.MOVE_AHEAD_4).ends
    entering = Scene(hand, rolls=[2]).go("cave_1").roll().play(0, Card.REROLL)
    assert entering.refusal(Play(0, Card.MOVE_AHEAD_4)) is Rule.CAVE_OF_THE_DIE


def test_a_doubled_one_is_a_two_and_no_fireball():
    scene = Scene("start", holding("start", Card.DOUBLE), rolls=[1]).play(1, Card.DOUBLE).go("witchlord_2")
    assert (scene.step, scene.state.double) == (Ready(), False)


def test_double_comes_before_a_roll_and_one_at_a_time():
    player = holding("start", Card.DOUBLE)
    assert Scene(player).roll().refusal(Play(0, Card.DOUBLE)) is Rule.BEFORE_A_ROLL
    assert Scene(player, double=True).refusal(Play(0, Card.DOUBLE)) is Rule.ONE_DOUBLE


def test_double_survives_a_reroll():
    scene = Scene(holding("start", Card.REROLL), double=True, rolls=[5, 2]).roll().play(0, Card.REROLL)
    assert scene.roll().ends == {"witchlord_4"}


@pytest.mark.parametrize(
    ("player", "turn"),
    [
        (Player("cave_4"), [Roll(), Move("cave_3")]),
        (Player("pit_a", lying=True), [StandUp()]),
        (holding("start", Card.MOVE_AHEAD_6), [Play(0, Card.MOVE_AHEAD_6), Proceed(), Move("witchlord_6")]),
    ],
)
def test_double_waits_for_the_next_movement_roll_whoever_makes_it(player, turn):
    scene = Scene(player, "thunder_5", double=True, rolls=[3, 3]).do(*turn)
    assert "thunder_11" in scene.roll().ends
