"""The rivals at the referee's table."""

from concurrent.futures import Future
from random import Random
from types import SimpleNamespace

import pytest
from msgspec.structs import replace

from companion.app.at_once import AtOnce
from companion.app.simulate import Simulation
from companion.bots.advice import Adviser
from companion.bots.bot import Bot, best_card, cards_on_offer, turns_on_offer
from companion.bots.levels import STYLES
from companion.bots.rivals import Rivals
from companion.referee.commands import ChangeGame, Confirm, Level, Reseat, Seat, Undo
from companion.referee.mode import AwaitingPieces, AwaitingRival, AwaitingRoll
from companion.rules.actions import Leave, Move, Play, Roll, TradeToken
from companion.rules.board import Board, Place
from companion.rules.cards import Card
from companion.rules.history import Entry, History
from companion.rules.state import Token, Variants
from companion.rules.steps import FireballDue, MarbleRolled, Ready, Rolled, Way
from companion.simulation.players import Players
from companion.simulation.tally import Tally
from companion.storage.home import Home
from companion.ui.sound.announcer import Announcer
from companion.vision.sighting import CameraState
from hardware.buttons import Key
from tests.support.household import Household
from tests.support.scene import holding
from tests.support.secrets import with_other_secrets
from tests.support.sitting import ENGLISH, NAMES, Sitting, views_with
from tests.support.stock import BOARD, GAME

THREE_RIVALS = [None, Level.GENTLE, Level.CLEVER, Level.EXPERT]


class Table(Sitting):
    """Red is an expert rival, unless said."""

    def __init__(self, *players, rivals=None, worker=None, **fields):
        super().__init__(*players, rivals=rivals or {0: Level.EXPERT}, **fields)
        self.rivals = Rivals(
            self.referee, self.clock, lambda: self.match.position.options, worker or AtOnce(), pytest.fail
        )

    def pass_time(self, seconds):
        for _ in range(round(seconds * 10)):
            self.rivals.step()
            self.wait(0.1)
        return self


def test_it_rolls_says_where_it_goes_and_a_person_moves_its_pawn():
    table = Table("blister_12", "start", rolls=[2]).pass_time(4)
    assert (
        table.says == "Red moves 2 spaces, to A Towards the jewel: 4\u00a0to\u00a0go. "
        "Blue, please move the pawn."
    )
    assert Announcer(ENGLISH).line_for(table.view, ()).startswith("Naja moves 2 spaces, to A. Blue, please")
    assert "The rival chose another space." in table.see(red="blister_10").wait(2).says
    assert table.see(red="blister_14").state.active == 1


def test_with_no_camera_ok_confirms_its_move():
    table = Table("start", "start", rolls=[2]).see(camera_state=CameraState.OFF).pass_time(4)
    assert table.says.endswith("Then press OK.")
    assert table.press(Key.OK).state.players[0].place == "witchlord_2"


def test_a_pawn_that_is_moved_before_the_rival_has_chosen_is_not_taken_for_its_choice():
    table = Table("blister_12", "start", rolls=[2]).pass_time(2).see(red="blister_10")
    assert table.pass_time(4).state.players[0].place == "blister_12"


def test_it_names_its_marble_and_asks_someone_who_is_not_the_target():
    table = Table("start", "thunder_7", "start", agenda=(FireballDue(0),)).pass_time(2)
    assert table.says == "Orange, roll marble A for Red Towards Blue, as the map shows."
    assert [shot.channel for shot in table.view.shots] == [table.view.mode.lane.places]


def test_its_delay_does_not_depend_on_its_hand_and_people_may_answer_its_card():
    def first_act(*cards):
        table = Table(
            holding("dock_run_4", *cards), holding("dock_run_3", Card.CANCEL), holder=0, active=1, rolls=[3]
        )
        table.roll().see(blue="dock_run_6")
        while len(table.history) == 2:
            table.pass_time(0.1)
        return table, round(table.clock(), 2)

    assert first_act(Card.DOUBLE)[1] == first_act(Card.MOVE_BACK_1, Card.TALISMAN, Card.REROLL)[1]
    table, _ = first_act(Card.FAKE_JEWEL)
    assert table.pass_time(2.5).state.discards == (Card.FAKE_JEWEL,)
    assert table.tap(Play(1, Card.CANCEL)).pass_time(6).state.jewel.holder == 1


def test_the_referee_goes_on_while_a_rival_thinks():
    table = Table(
        "start", holding("start", Card.EXTRA_TURN), worker=SimpleNamespace(submit=lambda _: Future())
    )
    assert len(table.pass_time(5).tap(Play(1, Card.EXTRA_TURN)).history) == 2


def test_it_does_not_redo_what_was_undone():
    table = Table(
        holding("dock_run_6", Card.DOUBLE),
        holding("viper_2", Card.REROLL),
        rivals={1: Level.EXPERT},
        rolls=[4],
        holder=0,
    )
    assert table.roll().pass_time(1).state.discards == (Card.REROLL,)
    assert table.tap(Undo()).tap(Confirm()).see().pass_time(9).state.step == Rolled(Way.TRAIL, 4)

    table = Table("start", "start", rolls=[2]).pass_time(2).tap(Undo()).tap(Confirm()).see().pass_time(9)
    assert (len(table.history), type(table.view.mode)) == (0, AwaitingPieces)
    assert len(table.tap(Confirm()).pass_time(2).history) == 1


@pytest.mark.exam
@pytest.mark.parametrize("level", Level)
def test_it_chooses_the_same_whatever_it_may_not_know(level):
    table, rng, compared = Table("start", "start", "start", rivals={1: level}), Random(3), []

    def choices(history):
        view = views_with(table.match, history).of_seat(1)
        bot = Bot(GAME, STYLES[level], view.known, 1)
        return best_card(GAME, STYLES[level], view, cards_on_offer(view)), (
            turns := turns_on_offer(view)
        ) and bot.turn(turns)

    table.see(camera_state=CameraState.OFF)
    for _ in zip(Players(table.controls, rng, Tally()).play(), range(500), strict=False):
        table.pass_time(0.5)
        latest = table.history.latest
        other = Entry(GAME, latest.action, with_other_secrets(latest.state, 1, rng), latest.events)
        compared.append(choices(table.history))
        assert (
            choices(History([*table.history.entries[: len(table.history)], other], len(table.history)))
            == compared[-1]
        )
    assert sum(isinstance(turn, Move) for _, turn in compared) > 10


@pytest.mark.parametrize(
    "camera", [False, pytest.param(True, marks=pytest.mark.exam)], ids=["by touch", "through the camera"]
)
def test_one_person_and_three_rivals_finish_a_game(home, camera):
    simulation = Simulation(Home(home), camera=camera, variants=Variants(two_dice=camera))
    assert len(simulation.play(4, 3, THREE_RIVALS)) == 1
    assert (simulation.faults, simulation.tally.moves > 15) == (set(), True)
    assert not camera or simulation.tally.asked <= 3


@pytest.mark.exam
def test_a_seat_changes_hands_and_stays_so_after_a_power_cut(home):
    family = Household(home, cameras=())
    family.app.start()
    family.app.new_game(
        (Seat("red", "Léa"), Seat("blue"), Seat("pink", rival=Level.CLEVER)), 1, Variants(two_dice=True)
    )
    for command in (Roll(), Reseat(0, Level.GENTLE, "Léa"), Leave(1), Reseat(2, None, " Sam\n")):
        family.step().tap(command)
    family.app.step()
    before = family.history.state
    family.app.close()
    family.switch_on().app.start()
    assert family.view.seats == (Seat("red", "Léa", Level.GENTLE), Seat("blue"), Seat("pink", "Sam"))
    assert (family.history.state, family.view.people) == (before, [2])
    family.tap(Confirm())
    assert isinstance(family.step().view.mode, AwaitingRival)
    assert family.step(3).view.mode == AwaitingRoll(2)


@pytest.mark.parametrize(
    ("fields", "advice"),
    [
        ({"agenda": (Rolled(Way.TRAIL, 5),), "holder": 1}, "I would choose space A. Robs Blue."),
        ({"agenda": (FireballDue(0),), "holder": 1}, "I would aim at Blue. A hit makes them drop the jewel."),
        ({"active": 1}, "I would keep my cards. They will do more later."),
    ],
)
def test_advice_comes_with_its_reason(fields, advice):
    table = Sitting(holding("dock_run_3", Card.FAKE_JEWEL), "dock_run_5", **fields).hold(0)
    lines = Adviser(table.referee, lambda: True, AtOnce()).ask(0).result()
    assert " ".join(ENGLISH(line, NAMES) for line in lines) == advice


def test_there_is_no_advice_where_it_is_not_allowed_or_on_a_rivals_hand():
    referee = Table(holding("start", Card.DOUBLE), "start").referee
    asked = [
        Adviser(referee, lambda on=on: on, AtOnce()).ask(seat).result()
        for on, seat in ((False, 1), (True, 0))
    ]
    assert asked == [None, None]


def test_it_chooses_again_when_the_map_is_mended_under_its_plan():
    table = Table("blister_12", "start", rolls=[2]).see(camera_state=CameraState.OFF).pass_time(4)
    links = [link for link in BOARD.links if set(link) != {"blister_12", "blister_13"}]
    board = Board(
        [*BOARD.places.values(), Place("new")],
        [*links, ("blister_12", "new"), ("new", "blister_13")],
        BOARD.lanes,
    )
    table.send(ChangeGame(replace(GAME, board=board))).pass_time(2)
    assert table.press(Key.OK).state.players[0].place == "blister_13"


def test_it_has_time_to_answer_a_winning_move_ahead():
    table = Table(
        holding("dock_run_6", Card.MOVE_AHEAD_4),
        holding("viper_2", Card.FIREBALL),
        rivals={1: Level.EXPERT},
        holder=0,
    )
    table.see(camera_state=CameraState.OFF).tap(Play(0, Card.MOVE_AHEAD_4)).tap(Move("dock"))
    assert table.pass_time(1).state.step == FireballDue(1)


def test_an_undone_card_is_not_played_on_someone_else_instead():
    people = [holding(place, Card.CANCEL) for place in ("beach_2", "beach_5")]
    table = Table(*people, holding("beach_7", Card.TAKE_CARD), rivals={2: Level.EXPERT}).pass_time(1)
    assert len(table.history) == 1
    assert len(table.tap(Undo()).tap(Confirm()).see().pass_time(3).history) == 0


def test_a_token_traded_meanwhile_does_not_change_where_it_said_it_would_go():
    table = Table(
        "beach_2", holding("start", token=Token.HELD), rivals={0: Level.GENTLE}, rolls=[4]
    ).pass_time(4)
    said = table.view.ends
    assert table.tap(TradeToken(1)).view.ends == said != {}


def test_with_everyone_in_the_lane_it_is_not_the_target_who_rolls():
    table = Table("start", "thunder_7", "thunder_9", agenda=(FireballDue(0),)).pass_time(2)
    assert (
        table.says == "Orange, roll marble A for Red Towards Blue, as the map shows. It may hit Orange too."
    )


def test_a_late_card_does_not_bring_a_dropped_player_back():
    table = Sitting("start", holding("start", Card.REROLL), "start", rolls=[2]).roll().see(red="witchlord_2")
    assert table.referee.view(1).cards[0].plays
    assert not table.tap(Leave(2)).referee.view(1).cards[0].plays


def test_an_undone_card_is_not_played_again_a_moment_later():
    table = Table(
        holding("beach_2", Card.EXTRA_TURN, Card.FAKE_JEWEL),
        holding("beach_7", Card.TAKE_CARD),
        rivals={1: Level.EXPERT},
        rolls=[2],
    )
    assert table.pass_time(1).state.step.card is Card.TAKE_CARD
    table.tap(Undo()).tap(Confirm()).see().tap(Play(0, Card.EXTRA_TURN)).pass_time(5)
    table.see(camera_state=CameraState.OFF).roll().tap(Move("beach_4")).pass_time(5)
    assert (table.state.turn, table.state.players[1].hand) == (1, (Card.TAKE_CARD,))


def test_it_weighs_a_card_that_is_played_while_the_verdict_is_open():
    table = Table(
        holding("beach_2", Card.CANCEL),
        holding("beach_7", Card.EXTRA_TURN),
        agenda=(Ready(), MarbleRolled(1)),
    )
    table.tap(Play(1, Card.EXTRA_TURN))
    assert Adviser(table.referee, lambda: True, AtOnce()).ask(1).result()
    assert table.pass_time(1).state.discards == (Card.CANCEL, Card.EXTRA_TURN)


def test_a_person_does_not_wait_long_for_rivals_that_have_no_card_to_play():
    table = (
        Table(holding("start", Card.FAKE_JEWEL), "start", rolls=[2, 3]).pass_time(4).see(red="witchlord_2")
    )
    assert table.roll().view.is_tumbling
    assert table.pass_time(1).state.step == Rolled(Way.TRAIL, 3)


def test_in_teams_a_marble_goes_to_someone_whose_partner_it_is_not_aimed_at():
    places = "start", "start", "start", "thunder_7"
    table = Table(*places, agenda=(FireballDue(0),), variants=Variants(teams=True)).pass_time(2)
    assert (table.view.shots[0].target, table.view.addressee) == (3, 2)


def test_people_take_turns_to_carry_the_rivals_pawns():
    def helper(rival, turn):
        rivals = dict.fromkeys([2, 3], Level.GENTLE)
        table = Table(*["start"] * 4, rivals=rivals, active=rival, turn=turn, agenda=(Rolled(Way.TRAIL, 2),))
        return table.pass_time(2).view.mode.seat

    assert [helper(2, 2), helper(3, 3), helper(2, 6), helper(3, 7)] == [1, 0, 0, 1]
