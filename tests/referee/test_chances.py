"""With the default settings, a chance to answer ends with an act and not with a clock."""

import pytest

from companion.referee.commands import (
    Accepted,
    Answer,
    EnterCode,
    GoBack,
    GoOn,
    Level,
    MarkHit,
    Reason,
    Refused,
    Source,
    Wait,
)
from companion.referee.delays import FAIR_S
from companion.referee.mode import AwaitingMarble, AwaitingVerdict
from companion.rules.actions import Move, Play, Roll, TradeToken
from companion.rules.cards import Card
from companion.rules.state import Player, Token
from companion.rules.steps import CardPending, FireballDue, Ready, Retreat, RollDue, Rolled, Way
from companion.vision.marbles.flight import Passage
from companion.vision.sighting import CameraState, Sighting
from hardware.buttons import Key
from tests.support.scene import holding
from tests.support.sitting import ENGLISH, NAMES, Sitting, lying, roll_of

RED, BLUE, ORANGE = range(3)


def offered(table, seat):
    """The answers on that player's cards, by their labels."""
    plays = (play for card in table.referee.view(seat).cards for play in card.plays)
    return {ENGLISH(play.label, NAMES): play.command for play in plays if isinstance(play.command, Answer)}


def news(table):
    return [ENGLISH(line, NAMES) for line in table.view.news]


def a_one(*cards):
    return Sitting("start", holding("thunder_7", *cards), rolls=[1, 4]).roll()


def test_a_one_asks_for_the_fireball_at_once():
    view = (table := a_one(Card.REROLL)).view
    assert (type(view.mode), view.deadline, view.ok is not None) == (AwaitingMarble, None, True)
    assert table.says == "Red, roll a fireball! Marble A may hit Blue. For a Talisman, hold your own button."


@pytest.mark.parametrize(("card", "then"), [(Card.REROLL, RollDue(Way.TRAIL)), (Card.TALISMAN, Ready())])
def test_a_reroll_or_a_talisman_is_good_until_the_marble_moves(card, then):
    table = a_one(card).wait(600)
    assert (table.ask(BLUE, offered(table, BLUE)["Play"]), table.state.step) == (Accepted(), then)

    table = a_one(card)
    answer = offered(table, BLUE)["Play"]
    table.send(Sighting(table.clock(), 1, CameraState.MOVING))
    assert offered(table, BLUE)
    table.send(Sighting(table.clock(), 1, CameraState.MOVING, marble_is_rolling=True))
    assert (offered(table, BLUE), table.ask(BLUE, answer)) == ({}, Refused(Reason.TOO_LATE))
    assert table.state.players[BLUE].hand == (card,)


def after_a_turn(*cards):
    """Blue has moved, and Red is to roll. Orange holds a Cancel."""
    players = holding("start", *cards), "witchlord_5", holding("thunder_2", Card.CANCEL)
    return Sitting(*players, previous=BLUE, rolls=[2])


@pytest.mark.parametrize(
    ("card", "says", "act"),
    [
        (Card.DOUBLE, "This roll counts double.", Roll()),
        (Card.EXTRA_TURN, "1 extra turn to come.", Roll()),
        (Card.MOVE_AHEAD_4, "Red, move 4 spaces", Move("witchlord_4")),
        (Card.MOVE_BACK_1, "Red, move Blue back 1 space", Move("witchlord_4")),
    ],
)
def test_a_card_shows_its_result_at_once_and_can_be_cancelled_until_the_next_act(card, says, act):
    table = after_a_turn(card)
    before = table.state
    assert (says in table.tap(Play(RED, card)).says, table.view.deadline) == (True, None)
    (cancel,) = offered(table.wait(600), ORANGE).values()
    assert table.ask(ORANGE, cancel) == Accepted()
    state = table.state
    assert (state.agenda, state.double, state.players[RED].extra_turns) == (before.agenda, False, 0)

    table = after_a_turn(card).tap(Play(RED, card)).wait(FAIR_S).tap(act)
    assert table.ask(ORANGE, cancel) == Refused(Reason.TOO_LATE)


def test_a_quick_move_does_not_shut_out_a_cancel():
    table = after_a_turn(Card.MOVE_AHEAD_4).tap(Play(RED, Card.MOVE_AHEAD_4)).wait(1).see(red="witchlord_4")
    assert (table.view.deadline is not None, list(offered(table, ORANGE))) == (True, ["Cancel Move Ahead 4"])
    assert table.wait(2).state.players[RED].place == "witchlord_4"


def test_a_card_is_cancelled_from_under_what_was_played_since():
    table = Sitting(
        holding("start", Card.DOUBLE),
        holding("start", Card.EXTRA_TURN),
        Player("start", token=Token.HELD),
        deck=(Card.CANCEL,) * 4,
    )
    table.tap(Play(RED, Card.DOUBLE)).tap(Play(BLUE, Card.EXTRA_TURN)).tap(TradeToken(ORANGE))
    heard = table.view
    table.ask(ORANGE, offered(table, ORANGE)["Cancel Double"])
    state = table.state
    assert (state.double, state.players[BLUE].extra_turns, len(state.players[ORANGE].hand)) == (False, 1, 3)
    captions = [ENGLISH(moment.caption, NAMES) for moment in table.view.moments_since(heard)]
    assert captions == ["Orange cancels Double."]


def test_a_roll_that_moves_no_pawn_can_be_rerolled_until_the_next_die_shows():
    table = Sitting("cave_4", holding("cave_2", Card.REROLL), rolls=[2]).roll()
    assert table.state.active == BLUE
    table.wait(60).tap(Play(BLUE, Card.REROLL))
    assert (table.state.active, table.state.step) == (RED, RollDue(Way.CAVE))


def taking_a_card():
    table = Sitting(holding("start", Card.TAKE_CARD), *[holding("start", Card.DOUBLE)] * 2)
    return table.tap(Play(RED, Card.TAKE_CARD, BLUE))


def test_what_would_tell_a_secret_waits_first_in_plain_sight():
    table = taking_a_card()
    assert table.view.deadline == table.clock() + FAIR_S
    assert isinstance(table.wait(FAIR_S - 0.1).state.step, CardPending)
    assert table.wait(0.2).state.players[RED].hand == (Card.DOUBLE,)


def test_a_wait_ends_once_everybody_else_has_said_go_on():
    table = taking_a_card().choose("Blue: go on")
    assert [choice.command for choice in table.view.choices] == [GoOn(ORANGE)]
    assert GoOn(ORANGE) in [choice.command for choice in table.referee.view(ORANGE).choices]
    table.ask(ORANGE, GoOn(ORANGE))
    assert table.state.players[RED].hand == (Card.DOUBLE,)


def turn_over():
    table = Sitting("start", "thunder_2", holding("start", Card.MOVE_BACK_1), rolls=[5, 2])
    return table.roll().see(red="witchlord_5")


def test_a_quick_roll_tumbles_until_the_others_have_had_their_moment():
    table = turn_over()
    assert (table.view.can_roll, table.view.is_tumbling, table.view.deadline) == (True, False, None)
    assert (table.wait(0.2).roll().view.is_tumbling, table.state.step) == (True, Ready())
    assert (table.wait(FAIR_S - 0.1).view.is_tumbling, table.state.step) == (False, Rolled(Way.TRAIL, 2))


def test_a_roll_after_that_moment_shows_at_once():
    assert turn_over().wait(FAIR_S).roll().state.step == Rolled(Way.TRAIL, 2)


def test_a_card_played_while_the_die_tumbles_comes_first():
    table = turn_over().roll().wait(1).tap(Play(ORANGE, Card.MOVE_BACK_1)).wait(60)
    assert (table.view.is_tumbling, table.state.step) == (False, Retreat(RED, 1, chooser=ORANGE))


@pytest.mark.parametrize("has_redrawn", [False, True])
def test_of_two_cancels_at_once_the_second_is_too_late_and_is_kept(has_redrawn):
    table = Sitting(holding("start", Card.DOUBLE), *[holding("start", Card.CANCEL)] * 2)
    table.tap(Play(RED, Card.DOUBLE)).wait(1.5)
    second = offered(table, ORANGE)["Cancel Double"]
    table.ask(BLUE, offered(table, BLUE)["Cancel Double"])
    if has_redrawn:  # the button under the finger has just become another
        (second,) = offered(table, ORANGE).values()
    assert table.wait(0.3).ask(ORANGE, second) == Refused(Reason.TOO_LATE)
    assert (table.state.double, table.state.players[ORANGE].hand) == (False, (Card.CANCEL,))
    assert news(table)[-1] == "Blue cancels Double."
    assert [past.step.card for past in table.referee.view(ORANGE).chances] == [Card.CANCEL]


def test_a_cancel_that_is_meant_for_a_cancel_restores_the_card():
    table = Sitting(holding("start", Card.DOUBLE, Card.CANCEL), holding("start", Card.CANCEL))
    table.tap(Play(RED, Card.DOUBLE))
    assert offered(table, RED) == {}
    table.tap(Play(BLUE, Card.CANCEL)).wait(2)
    assert table.tap(*offered(table, RED).values()).state.double


def test_of_two_rerolls_the_second_is_kept():
    table = Sitting("start", *[holding("start", Card.REROLL)] * 2, rolls=[1]).roll()
    first, second = (offered(table, seat)["Play"] for seat in (BLUE, ORANGE))
    assert (table.ask(BLUE, first), table.ask(ORANGE, second)) == (Accepted(), Refused(Reason.TOO_LATE))


def missed():
    return Sitting("start", "thunder_7", rolls=[1, 2]).roll().see(flight=roll_of())


def test_a_sure_verdict_is_carried_out_at_once_and_one_tap_changes_it_until_the_next_roll():
    table = missed().wait(600)
    assert (table.says, table.view.verdict_marks[BLUE].command) == ("Blue, roll the die", MarkHit(BLUE, True))
    assert table.tap(MarkHit(BLUE, True)).says.startswith("It hit Blue! Lay Blue down in the pit.")
    assert table.see(blue=lying("pit_b")).state.players[BLUE].place == "pit_b"

    table = missed().roll()
    assert (table.view.verdict_marks, table.ask(BLUE, MarkHit(BLUE, True)) == Accepted()) == ((), False)


def test_a_pawn_that_was_wrongly_called_hit_is_shown_its_way_back():
    table = Sitting("start", "thunder_7", rolls=[1]).roll().see(flight=roll_of(blue=Passage(1)))
    table.see(camera_state=CameraState.OFF).choose("Blue")
    assert (table.says.startswith("Nobody was hit"), table.asks_for) == (True, ["Blue standing on thunder_7"])


def test_one_undo_names_the_verdict_and_asks_for_it_again():
    table = missed().press(Key.UNDO)
    assert (type(table.view.mode), news(table)) == (AwaitingVerdict, ["Taken back: The fireball missed."])


def test_one_undo_takes_back_a_card_with_its_result():
    table = after_a_turn(Card.DOUBLE)
    before = table.state
    assert table.tap(Play(RED, Card.DOUBLE)).press(Key.UNDO, Key.OK).state == before


def test_a_line_of_the_history_says_how_far_and_leads_back_to_before_it():
    table = turn_over().wait(FAIR_S).roll()
    line = next(line for line in table.view.log if "moved" in ENGLISH(line.message, NAMES))
    assert ENGLISH(line.message, NAMES) == "Red moved 5 spaces. Towards the jewel: 41\u00a0to\u00a0go."
    assert table.tap(GoBack(line.actions)).says.startswith("Go back to just before this? Red moved 5 spaces.")
    assert (table.press(Key.OK).state.step, table.asks_for) == (
        Rolled(Way.TRAIL, 5),
        ["Red standing on start"],
    )


def test_a_roll_that_a_fireball_card_takes_away_is_explained():
    table = Sitting("thunder_7", holding("start", Card.FIREBALL), rolls=[6]).roll()
    assert table.tap(Play(BLUE, Card.FIREBALL)).state.step == FireballDue(BLUE)
    table.see(red=lying("thunder_7"), flight=roll_of(red=Passage(1)))
    assert news(table)[-2:] == ["The fireball hit Red!", "So Red loses the move of 6."]
    assert ENGLISH(table.view.log[-1].message, NAMES) == "So Red loses the move of 6."


def test_the_die_is_put_away_for_a_move_ahead():
    table = Sitting("start", holding("start", Card.MOVE_AHEAD_4), rolls=[6]).roll().see(red="witchlord_6")
    assert (table.view.dice, table.tap(Play(BLUE, Card.MOVE_AHEAD_4)).view.dice) == ((6,), ())


class TestWait:
    @pytest.mark.parametrize(
        "move",
        [
            lambda t: t.see(red="witchlord_2"),
            lambda t: t.see(camera_state=CameraState.OFF).tap(Move("witchlord_2")),
        ],
    )
    def test_it_ends_when_its_own_player_has_moved(self, move):
        table = move(Sitting("start", rolls=[2]).roll().send(Wait(RED)))
        assert (table.says, table.view.deadline) == ("Blue, roll the die", None)

    def test_each_player_gets_the_whole_of_theirs_and_sees_it_run_out(self):
        table = Sitting("start", "start", "start").send(Wait(BLUE), Wait(ORANGE))
        assert table.view.deadline == table.clock() + 20
        assert table.wait(20).says.startswith("One moment for Orange")
        assert table.view.deadline == table.clock() + 20
        assert table.wait(19).says.startswith("One moment for Orange")

    def test_nobody_is_told_to_roll_meanwhile_yet_a_press_is_not_lost(self):
        table = Sitting("start", rolls=[2]).send(Wait(BLUE))
        assert (table.says, table.view.can_roll) == (
            "One moment for Blue The die will not show until then.",
            True,
        )
        assert (table.roll().wait(19).view.is_tumbling, table.state.step) == (True, Ready())
        assert table.wait(1).state.step == Rolled(Way.TRAIL, 2)


def test_no_talisman_is_taken_after_the_hit_even_while_the_clock_is_stopped():
    table = a_one(Card.TALISMAN)
    talisman = offered(table, BLUE)["Play"]
    table.send(Wait(BLUE)).see(blue=lying("thunder_7"), flight=roll_of(blue=Passage(1)))
    assert table.ask(BLUE, talisman) == Refused(Reason.TOO_LATE)


def test_a_quick_second_card_does_not_shut_out_a_cancel_and_goes_back_if_it_must():
    table = Sitting(
        holding("start", Card.REROLL, Card.DOUBLE), holding("start", Card.CANCEL), rolls=[2]
    ).roll()
    heard = table.tap(Play(RED, Card.REROLL)).tap(Play(RED, Card.DOUBLE)).view
    table.tap(offered(table, BLUE)["Cancel Reroll"])
    assert (table.state.step, table.state.players[RED].hand) == (Rolled(Way.TRAIL, 2), (Card.DOUBLE,))
    assert "Red takes Double back." in [ENGLISH(m.caption, NAMES) for m in table.view.moments_since(heard)]


def test_a_card_of_the_next_turn_does_not_shut_it_out_either():
    blue = holding("thunder_7", Card.TALISMAN, Card.EXTRA_TURN, token=Token.HELD)
    table = Sitting(holding("start", Card.CANCEL), blue, rolls=[1]).roll()
    hand = (
        table.tap(Play(BLUE, Card.TALISMAN))
        .tap(Play(BLUE, Card.EXTRA_TURN))
        .tap(TradeToken(BLUE))
        .state.players[BLUE]
        .hand
    )
    blue = table.tap(offered(table, RED)["Cancel Talisman"]).state.players[BLUE]
    assert (table.state.step, blue.extra_turns, blue.hand) == (FireballDue(RED), 1, hand)


def test_once_play_has_gone_on_a_verdict_is_changed_only_as_an_undo_is():
    table = Sitting("start", holding("thunder_7", Card.FIREBALL), rolls=[2], options={"adult_code": "0123"})
    table.roll().tap(Play(BLUE, Card.FIREBALL)).see(flight=roll_of()).wait(FAIR_S).see(red="witchlord_2")
    assert table.ask(Source.SCREEN, MarkHit(BLUE, True)) == Refused(Reason.NOT_NOW)
    assert table.tap(table.view.verdict_marks[BLUE].command).view.asks_for_code
    assert table.send(EnterCode("0123")).press(Key.OK).says.startswith("Who was hit?")


def test_a_rival_does_not_roll_before_the_table_could_object_to_a_verdict():
    table = Sitting("start", "thunder_7", rolls=[1], rivals={BLUE: Level.GENTLE}).roll().see(flight=roll_of())
    table.wait(1.6).ask(BLUE, Roll())
    assert (table.view.is_tumbling, len(table.wait(1).view.verdict_marks)) == (True, 2)


def test_a_press_just_before_the_last_move_is_seen_still_rolls():
    table = Sitting("start", holding("thunder_2", Card.DOUBLE), rolls=[2, 3]).roll()
    table.see(camera_state=CameraState.MOVING).roll().wait(0.2).see(red="witchlord_2")
    assert (table.view.is_tumbling, table.wait(FAIR_S).state.step) == (True, Rolled(Way.TRAIL, 3))


def test_a_tumbling_die_is_not_lost_when_a_misplaced_pawn_is_skipped():
    table = turn_over().roll().see(orange="beach_2").press(Key.OK)
    assert table.wait(FAIR_S).state.step == Rolled(Way.TRAIL, 2)


def test_with_no_camera_a_miss_takes_two_presses_and_brings_a_reminder():
    table = Sitting("start", rolls=[1]).see(camera_state=CameraState.OFF).roll().press(Key.OK, Key.OK)
    assert table.says == "Blue, roll the die Put the marbles back."


def test_the_history_tells_of_the_dock_once():
    log = Sitting("dock_run_7", rolls=[4], holder=RED).roll().see(red="dock").view.log
    assert [ENGLISH(line.message, NAMES) for line in log[1:]] == ["Red reached the dock with the jewel!"]
