"""Every command, from every kind of sender."""

from typing import get_args

import msgspec
import pytest

from companion.referee.commands import (
    Accepted,
    Aim,
    Answer,
    Arm,
    AskForCode,
    BoardIsRight,
    ChangeGame,
    Claim,
    Command,
    Condition,
    Confirm,
    CoverCards,
    Decline,
    EnterCode,
    GoBack,
    GoOn,
    Level,
    MarkHit,
    NewGame,
    Notice,
    Pause,
    Press,
    PutCardsAway,
    Reason,
    Redo,
    Refused,
    Release,
    Reseat,
    Resume,
    SawCards,
    Seat,
    ShowCards,
    Source,
    Undo,
    Wait,
)
from companion.referee.options import UNTIL_OK, Options
from companion.referee.referee import Referee
from companion.rules.actions import (
    Declare,
    Leave,
    Move,
    Overrule,
    Placing,
    Play,
    Proceed,
    Reposition,
    Roll,
    SetJewel,
    SetToken,
    SetTurn,
    StandUp,
    Strike,
    TradeToken,
)
from companion.rules.cards import Card
from companion.rules.history import History
from companion.rules.refusals import Rule
from companion.rules.state import Jewel, Player, Token
from companion.rules.steps import FireballDue, Rolled, Way
from companion.vision.marbles.flight import Passage
from companion.vision.sighting import CameraState, Sighting
from hardware.buttons import Key
from tests.support.scene import holding
from tests.support.sitting import Sitting, roll_of
from tests.support.stock import GAME

SCREEN, BUTTONS, CAMERA, APPLICATION = Source
RED, BLUE, NOBODY = 0, 1, 2  # it is Red's turn, and nobody sits in the third seat
SENDERS = [*Source, RED, BLUE, NOBODY, -1]
REROLL = Answer(Play(BLUE, Card.REROLL), Rolled(Way.TRAIL, 2), turn=0)
SEATS = (Seat("red"), Seat("pink"))


def ready(**options):
    return Sitting("start", holding("start", Card.REROLL), rolls=[2], options=options)


def a_rival(**fields):
    return Sitting(holding("thunder_2", Card.DOUBLE), "thunder_1", rivals={RED: Level.EXPERT}, **fields)


def rolled():
    return ready().roll()


def marble_due():
    return Sitting("start", rolls=[1]).roll()


def claimed():
    return rolled().see(red="witchlord_2").tap(Claim(Play(BLUE, Card.REROLL), 1))


def paused_until_ok():
    table = Sitting(holding("start", Card.DOUBLE), "start", rolls=[2], options={"after_turn": UNTIL_OK})
    return table.roll().see(red="witchlord_2")


def judged(chance, **options):
    table = Sitting("start", "thunder_3", rolls=[1], options=options).roll()
    return table.see(away=["marble_east"], loose=1, flight=roll_of(blue=Passage(chance)))


def being_robbed():
    return (
        Sitting("thunder_1", holding("thunder_2", Card.CANCEL), rolls=[3], holder=1)
        .roll()
        .see(red="thunder_4")
    )


# The moment at which a command makes sense, and all who may then send it.
CASES = [
    (ready, Roll(), {SCREEN, RED}),
    (lambda: ready(real_die=True), Roll(6), {SCREEN, RED}),
    (ready, Roll(6), set()),
    (lambda: Sitting("cave_1"), Declare(Way.CAVE), {SCREEN, RED}),
    (lambda: Sitting(Player("pit_a", lying=True)), StandUp(), {SCREEN, RED}),
    (rolled, Move("witchlord_2"), {SCREEN, RED}),
    (
        lambda: (
            Sitting("witchlord_2", holding("start", Card.MOVE_BACK_1), rolls=[3])
            .roll()
            .tap(Play(BLUE, Card.MOVE_BACK_1))
            .see(red="witchlord_5")
            .wait(3)
        ),
        Move("witchlord_4"),
        {SCREEN, BLUE},
    ),
    (rolled, Overrule("witchlord_3"), {SCREEN}),
    (rolled, Play(BLUE, Card.REROLL), {SCREEN, BLUE}),
    (lambda: Sitting("start", Player("start", token=Token.HELD)), TradeToken(BLUE), {SCREEN, BLUE}),
    (lambda: rolled().see(red="witchlord_2"), Claim(Play(BLUE, Card.REROLL), 1), {SCREEN, BLUE}),
    (lambda: rolled().see(red="witchlord_2"), Claim(Play(BLUE, Card.REROLL), 0), set()),
    (marble_due, Confirm(), {SCREEN, RED}),
    (being_robbed, Confirm(), {SCREEN, BLUE}),
    (lambda: marble_due().press(Key.OK), Confirm(), {SCREEN, RED}),
    (lambda: judged(0.5), MarkHit(BLUE, True), {SCREEN, RED}),
    (lambda: judged(0.5), MarkHit(RED, True), {SCREEN}),
    (lambda: judged(0), MarkHit(BLUE, True), {SCREEN}),
    (lambda: judged(0, countdown=3), MarkHit(BLUE, True), {SCREEN}),
    (lambda: judged(0, countdown=3), Confirm(), {SCREEN}),
    (lambda: judged(0), Confirm(), {SCREEN, RED, BLUE}),
    (lambda: rolled().press(Key.UNDO), Confirm(), {SCREEN, RED, BLUE}),
    (lambda: rolled().press(Key.UNDO), Decline(), {SCREEN, RED, BLUE}),
    (lambda: rolled().press(Key.UNDO, Key.OK).see(red="beach_2"), Confirm(), {SCREEN, RED, BLUE}),
    (claimed, Confirm(), {SCREEN, RED}),
    (claimed, Decline(), {SCREEN, RED, BLUE}),
    (paused_until_ok, Confirm(), {SCREEN, RED, BLUE}),
    (paused_until_ok, GoOn(RED), {SCREEN, RED}),
    (rolled, REROLL, {SCREEN, BLUE}),
    (ready, Arm(BLUE, Card.REROLL, Condition.COULD_WIN), {SCREEN, BLUE}),
    (ready, Arm(BLUE, Card.REROLL, Condition.ROBBED), set()),
    (ready, Arm(BLUE, Card.CANCEL, Condition.AIMED_AT_ME), set()),
    (rolled, GoBack(0), {SCREEN}),
    (rolled, GoBack(1), set()),
    (rolled, Undo(), {SCREEN}),
    (lambda: rolled().press(Key.UNDO, Key.OK), Redo(), {SCREEN}),
    (lambda: marble_due().press(Key.OK), MarkHit(BLUE, True), {SCREEN, RED}),
    (lambda: ready().see(blue="beach_2"), BoardIsRight(), {SCREEN}),
    (ready, Reposition((Placing(RED, "beach_2"),)), {SCREEN}),
    (ready, SetJewel(Jewel(holder=RED)), {SCREEN}),
    (ready, SetToken(RED, Token.HELD), {SCREEN}),
    (ready, SetTurn(BLUE), {SCREEN}),
    (lambda: Sitting("start", "start", "start"), Leave(BLUE), {SCREEN}),
    (ready, Reseat(BLUE, Level.GENTLE), {SCREEN}),
    (marble_due, Aim(GAME.board.lanes[0]), set()),
    (a_rival, Roll(), {RED}),
    (lambda: a_rival(options={"real_die": True}), Roll(6), set()),
    (a_rival, ShowCards(RED), set()),
    (a_rival, Play(RED, Card.DOUBLE), {RED}),
    (lambda: a_rival(agenda=(Rolled(Way.TRAIL, 2),)), Move("thunder_4"), {RED}),
    (lambda: a_rival(agenda=(FireballDue(RED),)), Aim(GAME.board.lanes[0]), {RED}),
    (lambda: a_rival(agenda=(FireballDue(RED),)), Confirm(), set()),
    (lambda: a_rival(holder=RED, active=BLUE, rolls=[3]).roll().see(blue="thunder_4"), Confirm(), {RED}),
    (ready, ShowCards(BLUE), {SCREEN}),
    (lambda: ready().hold(BLUE), CoverCards(BLUE), {SCREEN}),
    (lambda: ready().hold(BLUE), PutCardsAway(BLUE), {SCREEN, BLUE}),
    (ready, Wait(BLUE), {SCREEN, BLUE}),
    (ready, SawCards(BLUE), {SCREEN, BLUE}),
    (ready, Press(Key.ROLL), {SCREEN, BUTTONS}),
    (lambda: ready().hold(BLUE), Release(BLUE), {SCREEN, BUTTONS}),
    (ready, Pause(True), {SCREEN}),
    (ready, AskForCode(), {SCREEN}),
    (lambda: ready(adult_code="0123").send(AskForCode()), EnterCode("0123"), {SCREEN}),
    (ready, NewGame(SEATS), {SCREEN, APPLICATION}),
    (ready, NewGame(SEATS, seed=1), {APPLICATION}),
    (ready, NewGame(SEATS[:1]), set()),
    (ready, Resume(SEATS, History.dealt(GAME, GAME.start(2))), {APPLICATION}),
    (ready, ChangeGame(GAME), {APPLICATION}),
    (ready, Options(real_die=True), {APPLICATION}),
    (ready, Sighting(9, 1, CameraState.LOST), {CAMERA}),
    (ready, roll_of(), {CAMERA}),
    (marble_due, Proceed(), set()),
    (lambda: marble_due().press(Key.OK), Strike(), set()),
]


def test_the_cases_cover_every_command_and_notice():
    assert {type(command) for _, command, _ in CASES} >= {*get_args(Command), *get_args(Notice)}


@pytest.mark.parametrize(
    ("sitting", "command", "allowed"), CASES, ids=[type(case[1]).__name__ for case in CASES]
)
def test_a_command_is_accepted_from_those_who_may_send_it_and_changes_nothing_from_the_rest(
    sitting, command, allowed
):
    accepted = set()
    for sender in SENDERS:
        table = sitting()
        before = table.view, table.state
        if table.ask(sender, command) == Accepted():
            accepted.add(sender)
        else:
            assert (table.view, table.state) == before
    assert accepted == allowed


@pytest.mark.parametrize("command", [case[1] for case in CASES if isinstance(case[1], Command)], ids=str)
def test_a_command_comes_back_from_json(command):
    assert msgspec.json.decode(msgspec.json.encode(command), type=Command) == command


@pytest.mark.parametrize(
    "text", ['{"type": "Proceed"}', '{"type": "Move"}', '{"type": "Press", "button": "x"}', "{}"]
)
def test_json_that_is_no_command_is_refused(text):
    with pytest.raises(msgspec.ValidationError):
        msgspec.json.decode(text, type=Command)


@pytest.mark.parametrize(
    ("sitting", "sender", "command", "reason"),
    [
        (ready, BLUE, Roll(), Reason.NOT_YOURS),
        (ready, RED, Roll(6), Reason.NO_REAL_DIE),
        (lambda: ready().send(Pause(True)), RED, Roll(), Reason.PAUSED),
        (lambda: rolled().hold(BLUE), RED, Move("witchlord_2"), Reason.LOOKING_AT_CARDS),
        (lambda: rolled().see(red="witchlord_2"), BLUE, REROLL, Reason.TOO_LATE),
        (lambda: rolled().press(Key.UNDO), BLUE, Play(BLUE, Card.REROLL), Reason.ANSWER_FIRST),
        (lambda: ready().see(blue="beach_2"), RED, Roll(), Rule.PIECES_FIRST),
        (ready, SCREEN, Undo(), Reason.NOT_NOW),
        (rolled, RED, Move("witchlord_3"), Rule.FULL_COUNT),
        (rolled, BLUE, Play(BLUE, Card.CANCEL), Rule.NOT_IN_HAND),
    ],
)
def test_a_refusal_says_why_and_a_seats_is_shown_to_nobody_else(sitting, sender, command, reason):
    table = sitting()
    before = table.view
    assert (table.ask(sender, command), table.view) == (Refused(reason), before)


@pytest.mark.parametrize("sender", [SCREEN, RED])
@pytest.mark.parametrize("missing", [False, True])
def test_a_choice_made_on_an_old_view_is_refused_and_its_sender_told(sender, missing):
    table = ready()
    old = table.view.revision
    reply = table.roll().referee.submit(sender, None if missing else old, Move("witchlord_2"))
    assert (table.send().state.players[RED].place, reply.result(0)) == ("start", Refused(Reason.STALE))


def test_with_no_game_there_is_no_view_and_no_command():
    referee = Referee(GAME, Options(), lambda: 0)
    reply = referee.submit(RED, 0, Roll())
    referee.step()
    assert (referee.view(), referee.view(RED), reply.result(0)) == (None, None, Refused(Reason.NO_GAME))
    assert (ready().referee.view(NOBODY), ready().referee.view(-1)) == (None, None)


@pytest.mark.parametrize("sitting", dict.fromkeys(case[0] for case in CASES))
@pytest.mark.parametrize("seat", [RED, BLUE])
def test_every_choice_in_a_seats_view_is_accepted_from_that_seat(sitting, seat):
    view = sitting().referee.view(seat)
    offered = [*view.choices, *(play for card in view.cards for play in card.plays)]
    assert [sitting().ask(seat, choice.command) for choice in offered] == [Accepted()] * len(offered)


def test_a_seats_view_offers_its_roll_and_then_its_ends():
    assert [[c.command for c in ready().referee.view(seat).choices] for seat in (RED, BLUE)] == [
        [Roll(), Wait(RED)],
        [Wait(BLUE)],
    ]
    assert Move("witchlord_2", ()) in [choice.command for choice in rolled().referee.view(RED).choices]


def test_a_command_behind_the_lock_is_answered_once_a_code_has_been_tried():
    table = ready(adult_code="0123").roll()
    first = table.referee.submit(SCREEN, table.view.revision, SetTurn(BLUE))
    assert (table.send().view.asks_for_code, first.done()) == (True, False)
    second = table.send(EnterCode("9999")).referee.submit(SCREEN, table.view.revision, SetTurn(BLUE))
    table.send(EnterCode("0123"))
    assert (first.result(0), second.result(0), table.state.active) == (
        Refused(Reason.LOCKED),
        Accepted(),
        BLUE,
    )
