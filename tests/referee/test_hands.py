"""Secret cards on a shared screen."""

import pytest

from companion.referee.commands import Claim, Confirm, Reason, Refused, SawCards, ShowCards, Source, Wait
from companion.rules.actions import Play
from companion.rules.cards import Card
from companion.rules.refusals import Rule
from companion.rules.steps import FireballDue, Ready, RollDue, Rolled
from hardware.buttons import Key
from tests.support.scene import holding
from tests.support.sitting import ENGLISH, FIXED_PAUSES, NAMES, Hand, Sitting
from tests.support.stock import BOARD

BLUE = holding("thunder_2", Card.REROLL, Card.CANCEL)
DARK_STEPS = next(steps for steps in range(2, 7) if BOARD.places[f"witchlord_{steps}"].dark)
DARK = f"witchlord_{DARK_STEPS}"


def counting_down():
    return Sitting("start", BLUE, "start", rolls=[1], options=FIXED_PAUSES).roll()


def test_a_hand_shows_only_while_its_button_is_held():
    table = Sitting("start", BLUE).hold(1).wait(10)
    assert ([card.card for card in table.hand.cards], table.view.state.hand) == (
        list(BLUE.hand),
        (),
    )
    assert (table.view.lit, table.view.blinking) == ({0}, {1})
    assert (table.release(1).hand, table.view.can_roll) == (None, True)


def test_a_touch_shows_it_until_it_is_put_away_and_says_nothing_of_playing():
    table = Sitting("start", BLUE).send(ShowCards(1)).wait(3600)
    assert (len(table.hand.cards), table.says) == (2, "Blue is looking at their cards Red, roll the die")
    assert table.press(Key.OK).hand is None


@pytest.mark.parametrize("seat", [1, 2], ids=["with a Reroll", "with no card"])
def test_a_seats_wait_holds_the_countdown_and_shows_no_card(seat):
    table = counting_down()
    table.ask(seat, Wait(seat))
    assert (type(table.wait(19).state.step), table.hand) == (Rolled, Hand(seat, cards=None))
    assert isinstance(table.wait(2).wait(2.9).state.step, Rolled)
    assert table.wait(0.2).state.step == FireballDue(0)


def test_saying_wait_again_does_not_make_it_longer():
    table = counting_down().send(Wait(1)).wait(19).send(Wait(1))
    assert table.wait(2).hand is None


def test_a_drawn_card_is_told_to_its_owner_and_a_taken_one_to_both():
    def secrets():
        return [[ENGLISH(s.message, NAMES) for s in table.referee.view(seat).secrets] for seat in range(3)]

    table = Sitting(holding("start", Card.TAKE_CARD), holding("start", Card.DOUBLE), "start")
    table.tap(Play(0, Card.TAKE_CARD, 1)).wait(3)
    assert secrets() == [["You took Double from Blue."], ["Red took your Double."], []]
    table = Sitting("start", "start", "start", rolls=[DARK_STEPS], deck=(Card.CANCEL,)).roll().see(red=DARK)
    assert secrets() == [["You drew Cancel."], [], []]


@pytest.mark.parametrize("seen", [False, True])
def test_a_move_cannot_be_changed_once_its_card_has_been_seen_on_a_phone(seen):
    table = Sitting("start", rolls=[DARK_STEPS]).roll().see(red=DARK)
    if seen:
        table.ask(0, SawCards(0))
    assert table.see(red="start").state.players[0].place == (DARK if seen else "start")


def test_a_press_stops_the_clock_and_letting_go_only_covers_the_cards():
    table = counting_down().press(1).wait(15)
    assert (isinstance(table.state.step, Rolled), table.hand) == (True, Hand(1, cards=None))
    cards = table.hold(1).hand.cards
    assert [card.refusal for card in cards] == [None, Rule.NOTHING_TO_CANCEL]
    assert table.tap(cards[0].plays[0].command).hand is None
    assert isinstance(table.wait(3).state.step, RollDue)


def test_two_presses_are_served_in_order_and_the_countdown_then_starts_again():
    table = counting_down().hold(2, 1).wait(10)
    assert table.hand.seat == 2
    assert table.press(Key.OK).hand == Hand(1, cards=None)
    assert table.hold(1).hand.cards[0].card is Card.REROLL
    assert isinstance(table.release(1).wait(19).wait(2).wait(2.9).state.step, Rolled)
    assert table.wait(0.2).state.step == FireballDue(0)


def test_a_stuck_button_neither_shows_a_hand_for_ever_nor_stops_the_game():
    table = counting_down().hold(1).wait(121)
    assert table.hand.cards is None
    assert table.wait(21).wait(3).state.step == FireballDue(0)


def test_the_button_of_an_empty_seat_does_nothing():
    assert Sitting("start").hold(3).hand is None


def test_open_hands_are_there_for_all_to_see():
    table = Sitting("start", BLUE, options={"open_hands": True})
    assert (table.view.open_hands, len(table.press(1).hand.cards)) == (((), BLUE.hand), 2)


def claimed():
    table = Sitting("start", BLUE, rolls=[4, 2]).roll().see(red="witchlord_4").hold(1)
    return table.tap(table.hand.cards[0].plays[0].command)


def test_a_card_just_too_late_is_honoured_if_the_table_agrees():
    table = claimed().wait(60)
    assert table.says.startswith("Blue wanted to play Reroll. Allow it?")
    assert table.press(Key.OK).asks_for == ["Red standing on start"]
    assert table.see(red="start").wait(3).roll().view.dice == (2,)


def test_a_claim_that_is_declined_changes_nothing():
    table = claimed().choose("No")
    assert (table.state.players[0].place, table.state.players[1].hand) == ("witchlord_4", BLUE.hand)


def test_a_late_cancel_unmakes_the_card():
    table = Sitting(holding("start", Card.DOUBLE), BLUE).tap(Play(0, Card.DOUBLE)).wait(3).hold(1)
    table.tap(table.hand.cards[1].plays[0].command).press(Key.OK).wait(3)
    assert (table.state.step, table.state.double) == (Ready(), False)


def test_an_ok_that_was_already_on_its_way_does_not_allow_a_late_card():
    table = Sitting("start", BLUE, rolls=[4, 2]).roll().see(red="witchlord_4")
    before = table.view.revision
    table.ask(1, table.referee.view(1).cards[0].plays[0].command)
    reply = table.referee.submit(Source.SCREEN, before, Confirm())
    assert (table.send().says.startswith("Blue wanted"), reply.result(0)) == (True, Refused(Reason.STALE))


def test_an_unfounded_claim_is_refused_without_troubling_the_adult():
    table = Sitting("start", BLUE, rolls=[4], options={"adult_code": "0123"}).roll()
    assert table.ask(1, Claim(Play(1, Card.DOUBLE), 0)) == Refused(Reason.NOT_NOW)
    assert not table.view.asks_for_code
