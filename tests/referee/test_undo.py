"""Undo, redo and corrections."""

from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from companion.referee.commands import NewGame, Redo, Seat
from companion.rules.actions import Placing, Play, Reposition, SetJewel, SetToken, SetTurn, TradeToken
from companion.rules.cards import Card
from companion.rules.refusals import Rule
from companion.rules.state import Jewel, Player, Token
from companion.rules.steps import Over, Ready
from companion.simulation.strategy import Strategy
from companion.vision.sighting import CameraState
from hardware.buttons import Key
from tests.support.scene import holding
from tests.support.sitting import ENGLISH, NAMES, Sitting, lying, roll_of
from tests.support.stock import GAME


def moved_to_a_dark_space():
    return Sitting("start", rolls=[3]).roll().see(red="witchlord_3")


def test_undo_names_what_it_takes_back_and_redo_brings_it_again():
    table = moved_to_a_dark_space()
    after = table.state
    assert (
        table.press(Key.UNDO).says
        == "Taken back: Red moved 3 spaces. Towards the jewel: 43\u00a0to\u00a0go. "
        "Stand Red in the ring."
    )
    assert table.asks_for == ["Red standing on start"]
    assert (table.see(red="start").view.can_redo, table.tap(Redo()).state) == (True, after)
    assert table.asks_for == ["Red standing on witchlord_3"]


@pytest.mark.parametrize(
    ("sitting", "warning"),
    [
        (lambda: Sitting("start", rolls=[3]).roll(), "Red rolled 3. Everyone has seen the die."),
        (lambda: moved_to_a_dark_space().press(0), "That card has been seen"),
        (
            lambda: Sitting(holding("start", Card.DOUBLE), holding("start", Card.CANCEL)).tap(
                Play(0, Card.DOUBLE)
            ),
            "That card",
        ),
        (
            lambda: Sitting("start", rolls=[1]).roll().see(flight=roll_of()).press(Key.UNDO),
            "The marble has really rolled.",
        ),
    ],
)
def test_it_warns_before_crossing_what_cannot_be_unseen(sitting, warning):
    table = sitting()
    before = table.state
    assert (warning in table.press(Key.UNDO).wait(60).says, table.state) == (True, before)
    assert table.press(Key.UNDO).state != before


def test_redo_goes_on_for_as_many_steps_as_were_undone():
    table = Sitting("start", rolls=[2]).roll().see(red="witchlord_2")
    after = table.state
    table.press(Key.UNDO).see(red="start").press(Key.UNDO, Key.OK).tap(Redo())
    assert (table.view.can_redo, table.tap(Redo()).state, table.view.can_redo) == (True, after, False)


def test_a_warning_can_be_declined():
    assert Sitting("start", rolls=[3]).roll().press(Key.UNDO).choose("No").says == "Red, move 3 spaces"


@settings(max_examples=6)
@given(seed=st.integers(0, 10**6), players=st.integers(2, 4))
def test_undoing_and_redoing_at_random_through_a_whole_game_changes_nothing(seed, players):
    rng, table = Random(seed), Sitting("start").see(camera_state=CameraState.OFF)
    table.send(NewGame(tuple(Seat(name) for name in NAMES[:players]), seed))
    history, strategy = table.history, Strategy(GAME, rng)
    script = []
    while not isinstance(history.state.step, Over):
        state = history.state
        route = GAME.routes(state) and strategy.route(state)
        steps = [
            a for a in GAME.legal_actions(state) if not route or getattr(a, "end", route.end) == route.end
        ]
        script.append(history.push(rng.choice(steps)))
        if rng.random() < 0.1:
            goal = max(0, len(history) - rng.randint(1, 12))
            while len(history) > goal:
                table.press(Key.UNDO)
            redone = rng.randint(goal, len(script))
            while len(history) < redone:
                history.redo()
            for entry in script[len(history) :]:
                assert history.push(entry.action) == entry
    assert history.entries[1:] == script


@pytest.mark.parametrize(
    ("correction", "holds", "line"),
    [
        (SetJewel(Jewel(holder=1)), lambda s: s.jewel.holder == 1, "Correction: Blue has the jewel."),
        (
            SetJewel(Jewel(dropped_on="beach_2")),
            lambda s: s.jewel.dropped_on == "beach_2",
            "the jewel was moved.",
        ),
        (SetToken(1, Token.HELD), lambda s: s.players[1].token is Token.HELD, "token of Blue is in hand."),
        (SetTurn(1), lambda s: (s.active, s.step) == (1, Ready()), "it is the turn of Blue."),
        (
            Reposition((Placing(1, "pit_c", True),)),
            lambda s: s.players[1].lying,
            "Correction: Blue was moved.",
        ),
    ],
)
def test_a_correction_holds_shows_in_the_history_and_can_be_undone(correction, holds, line):
    table = Sitting("start", rolls=[2]).roll()
    before = table.state
    assert holds(table.tap(correction).state)
    assert ENGLISH(table.view.log[-1].message, NAMES).endswith(line)
    assert table.press(Key.UNDO).state == before


def test_a_corrected_pawn_is_guided_to_its_place():
    table = Sitting("start").tap(Reposition((Placing(1, "pit_c", True),)))
    assert table.asks_for == ["Blue lying on pit_c"]
    assert table.see(blue=lying("pit_c")).says == "Red, roll the die"


@pytest.mark.parametrize(
    ("correction", "rule"),
    [
        (Reposition((Placing(0, "beach_2"),)), Rule.OCCUPIED),
        (Reposition((Placing(0, "dock"),)), Rule.DOCK_NEEDS_A_MOVE),
        (SetJewel(Jewel(dropped_on="pit_a")), Rule.JEWEL_ON_A_TRAIL),
        (SetTurn(3), Rule.UNKNOWN_PLAYER),
    ],
)
def test_a_correction_that_would_break_the_game_is_refused(correction, rule):
    assert Sitting("start", "beach_2").tap(correction).view.rule is rule


def test_trading_the_token_does_not_end_the_wait_for_pieces_after_an_undo():
    table = Sitting("start", Player("thunder_2", token=Token.HELD), rolls=[2]).roll().see(red="witchlord_2")
    table.press(Key.UNDO).tap(TradeToken(1)).wait(3).see()
    assert (table.state.players[1].token is Token.HELD, table.state.players[0].place) == (False, "start")
