from random import Random

import pytest

from companion.referee.display import Hand
from companion.referee.intents import MarkHit
from companion.referee.pauses import UNTIL_OK, Delays
from companion.rules.actions import Move, Play
from companion.rules.cards import Card
from companion.rules.refusals import Rule
from companion.rules.state import Player
from companion.rules.steps import CardPending, FireballDue, Over, Ready, RollDue, Rolled, Theft
from companion.vision.sighting import Gaze
from hardware.buttons import Key
from tests.referee.sitting import PAWNS, Sitting, lying
from tests.rules.scene import holding
from tests.stock import BOARD, GAME

WITH_A_CARD = holding("thunder_2", Card.REROLL)


def test_roll_is_deaf_for_a_moment_after_a_turn():
    table = Sitting("start", WITH_A_CARD, rolls=[2]).roll().see(red="witchlord_2")
    assert table.wait(1.4).roll().state.step == Ready()
    assert isinstance(table.wait(0.2).roll().state.step, Rolled)


def test_roll_is_deaf_after_a_move_back_too():
    table = Sitting("start", holding("start", Card.MOVE_BACK_1, Card.DOUBLE), rolls=[5]).roll()
    table.tap(Play(1, Card.MOVE_BACK_1)).wait(3).see(red="witchlord_5").see(red="witchlord_4")
    assert (table.state.players[0].place, table.roll().state.step) == ("witchlord_4", Ready())


def test_declaring_a_way_out_of_a_cave_does_not_end_that_moment():
    table = Sitting(holding("start", Card.FIREBALL), "cave_2", rolls=[2]).roll().see(red="witchlord_2")
    assert isinstance(table.choose("By the trail").roll().state.step, Ready)
    assert isinstance(table.wait(1.5).roll().state.step, Rolled)


def test_where_nobody_could_answer_there_is_no_wait():
    assert Sitting("start", rolls=[1]).roll().state.step == FireballDue(0)


def test_a_card_acts_after_a_countdown_that_no_button_shortens():
    table = Sitting(holding("start", Card.DOUBLE), WITH_A_CARD).tap(Play(0, Card.DOUBLE))
    assert not table.wait(2.9).press(Key.OK, Key.ROLL).state.double
    assert table.wait(0.2).state.double


def test_a_players_button_stops_the_clock_and_shows_their_hand_alone():
    table = (
        Sitting("start", holding("thunder_2", Card.REROLL, Card.CANCEL), rolls=[1]).roll().press(1).wait(60)
    )
    assert isinstance(table.state.step, Rolled)
    assert [card.refusal for card in table.display.hand.cards] == [None, Rule.NOTHING_TO_CANCEL]
    assert (table.display.lit, table.display.view.hand) == ({1}, ())
    table.tap(table.display.hand.cards[0].plays[0].choice)
    assert table.display.hand is None
    assert isinstance(table.wait(3).state.step, RollDue)


def test_presses_are_served_in_order_and_the_countdown_then_starts_again():
    table = Sitting("start", WITH_A_CARD, "start", rolls=[1]).roll().press(2, 1).wait(60)
    assert table.display.hand.seat == 2
    assert table.press(2).display.hand == Hand(1, cards=None, trade=None)
    assert table.press(1).display.hand.cards[0].card is Card.REROLL
    assert isinstance(table.press(1).wait(2.9).state.step, Rolled)
    assert table.wait(0.2).state.step == FireballDue(0)


def test_the_button_of_an_empty_seat_does_nothing():
    assert Sitting("start").press(3).display.hand is None


def test_a_victim_is_asked_by_name_for_as_long_as_it_takes():
    table = Sitting("thunder_1", WITH_A_CARD, rolls=[3], holder=1).roll().see(red="thunder_4").wait(600)
    assert isinstance(table.state.step, Theft)
    assert table.says.startswith("Blue, Red is stealing your jewel!")
    assert table.press(Key.OK).state.jewel.holder == 0


@pytest.mark.parametrize("move", [lambda t: t.see(red="dock"), lambda t: t.tap(Move("dock"))])
def test_a_win_waits_for_the_chance_to_reroll(move):
    table = move(Sitting("dock_run_7", WITH_A_CARD, rolls=[4], holder=0).roll())
    assert isinstance(table.state.step, Rolled)
    assert table.wait(3).state.step == Over(0)


def test_both_delays_can_be_until_ok():
    table = Sitting("start", WITH_A_CARD, rolls=[1], delays=Delays(UNTIL_OK, UNTIL_OK)).roll().wait(600)
    assert isinstance(table.state.step, Rolled)
    table.press(Key.OK, Key.OK, Key.OK, Key.OK, Key.OK).wait(600)
    assert table.roll().state.step == Ready()
    assert isinstance(table.press(Key.OK).roll().state.step, Rolled)


def test_a_cancel_claimed_too_late_is_honoured_by_undo():
    table = (
        Sitting(holding("start", Card.DOUBLE), holding("start", Card.CANCEL))
        .tap(Play(0, Card.DOUBLE))
        .wait(3)
    )
    assert isinstance(table.press(Key.UNDO).see().wait(60).state.step, CardPending)
    table.tap(Play(1, Card.CANCEL))
    assert (table.state.step, table.state.double) == (Ready(), False)


def test_the_display_and_its_timing_do_not_depend_on_which_cards_are_held():
    def shown(card):
        table = Sitting("start", holding("thunder_2", card), rolls=[1]).roll()
        return [table.wait(1).display for _ in range(8)]

    assert shown(Card.TALISMAN) == shown(Card.MOVE_BACK_3)


@pytest.mark.parametrize("seed", range(4))
def test_random_input_leaves_something_to_do_and_words_for_it(seed):
    luck = Random(seed)
    hands = [tuple(luck.sample(list(Card), 4)) for _ in range(3)]
    table = Sitting(*(Player("start", hand=hand) for hand in hands))
    for _ in range(1500):
        place = luck.choice([*table.display.ends * 60, *BOARD.places])
        offered = [choice.choice for choice in table.display.choices] + GAME.legal_actions(table.state)
        luck.choice(
            [
                lambda: table.press(luck.choice([*Key, Key.ROLL, Key.OK, Key.OK, luck.randrange(4)])),
                lambda p=place, o=offered: table.tap(luck.choice([Move(p), MarkHit(0, True), *o])),
                lambda p=place: table.see(
                    gaze=luck.choice(list(Gaze)), **{luck.choice(PAWNS): luck.choice([p, lying(p)])}
                ),
                lambda: table.wait(2),
            ]
        )()
        display = table.display
        waiting = table.referee.match.deadline is not None or isinstance(table.state.step, Over)
        assert display.can_roll or display.ok or display.ends or display.choices or waiting
        assert table.says
    assert table.state.turn > 10
