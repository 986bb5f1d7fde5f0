"""What the rivals choose, on the rules alone."""

from random import Random

import pytest
from msgspec.structs import replace

from companion.bots.bot import Bot
from companion.bots.levels import STYLES
from companion.referee.commands import Aim, Level
from companion.rules.actions import Declare, Move, Play
from companion.rules.cards import Card
from companion.rules.state import Variants
from companion.rules.steps import CardPending, FireballDue, Rolled, Theft, Way
from companion.rules.view import view_of
from tests.support.invariants import check_cards, check_pieces
from tests.support.scene import holding
from tests.support.stock import GAME, position
from tests.tools.arena import Arena, share_won

GENTLE, CLEVER, EXPERT = (STYLES[level] for level in Level)


def card_of(state, seat, style=EXPERT):
    offered = [
        action for action in GAME.legal_actions(state) if isinstance(action, Play) and action.seat == seat
    ]
    choice = Bot(GAME, style, view_of(state, seat), seat).card(offered)
    return choice and choice.card


def turn_of(state, style=EXPERT):
    offered = [action for action in GAME.legal_actions(state) if isinstance(action, Move | Declare)]
    return Bot(GAME, style, view_of(state, 0), 0).turn(offered)


@pytest.mark.parametrize("card", [Card.FIREBALL, Card.REROLL])
def test_the_expert_keeps_a_card_at_the_start_and_spends_it_on_a_winning_roll(card):
    rolled = (Rolled(Way.TRAIL, 4),)
    assert card_of(position("witchlord_1", holding("start", card), agenda=rolled), 1) is None
    assert card_of(position("dock_run_6", holding("viper_2", card), agenda=rolled, holder=0), 1) is card


@pytest.mark.parametrize(
    ("card", "agenda"),
    [
        (Card.FAKE_JEWEL, (Theft(1, 0, "viper_8", "dock_run_5"),)),
        (Card.TALISMAN, (FireballDue(1),)),
        (Card.CANCEL, (Rolled(Way.TRAIL, 6), CardPending(1, Card.REROLL))),
    ],
)
def test_it_defends_the_jewel_near_the_dock(card, agenda):
    active = 0 if card is Card.CANCEL else 1
    other = "dock_run_5" if card is Card.FAKE_JEWEL else "viper_6"
    assert (
        card_of(position(holding("dock_run_3", card), other, agenda=agenda, holder=0, active=active), 0)
        is card
    )


def test_it_moves_ahead_to_win():
    assert (
        card_of(position(holding("dock_run_4", Card.MOVE_AHEAD_5), "viper_8", holder=0), 0)
        is Card.MOVE_AHEAD_5
    )


def test_it_does_not_spoil_its_partners_winning_roll():
    state = position(
        "dock_run_6",
        "start",
        holding("start", Card.REROLL, Card.FIREBALL),
        "viper_2",
        agenda=(Rolled(Way.TRAIL, 4),),
        holder=0,
    )
    assert (bool(card_of(state, 2)), card_of(replace(state, variants=Variants(teams=True)), 2)) == (
        True,
        None,
    )


@pytest.mark.parametrize("style", [GENTLE, CLEVER, EXPERT], ids=list(Level))
def test_with_the_jewel_no_rival_hides_from_an_ambush(style):
    for turn in range(20):
        assert turn_of(position("cave_5", "dock_run_1", holder=0, turn=turn), style) == Declare(Way.TRAIL)
        state = position("high_road_2", "dock_run_1", holder=0, turn=turn, agenda=(Rolled(Way.TRAIL, 2),))
        assert turn_of(state, style).end == "high_road_4"


def test_the_gentle_rival_leaves_the_die_and_the_last_player_alone():
    attentive = replace(GENTLE, forgets=0)
    winning = position(
        "dock_run_6", holding("viper_2", Card.REROLL), agenda=(Rolled(Way.TRAIL, 4),), holder=0
    )
    assert (card_of(winning, 1, replace(CLEVER, forgets=0)), card_of(winning, 1, attentive)) == (
        Card.REROLL,
        None,
    )
    ahead = position(holding("blister_12", Card.TAKE_CARD), holding("witchlord_2", Card.CANCEL))
    assert (card_of(ahead, 0), card_of(ahead, 0, attentive)) == (Card.TAKE_CARD, None)
    aims = [Aim(lane) for lane in GAME.board.lanes if {"witchlord_2", "blister_9"} & set(lane.places)]
    for turn in range(20):
        state = position("cave_3", "witchlord_2", "blister_9", agenda=(FireballDue(0),), turn=turn)
        assert "blister_9" in Bot(GAME, attentive, view_of(state, 0), 0).turn(aims).lane.places


@pytest.mark.exam
@pytest.mark.parametrize(
    ("better", "worse"),
    [(EXPERT, None), (EXPERT, CLEVER), (CLEVER, GENTLE)],
    ids=["scripted", "clever", "gentle"],
)
def test_each_level_beats_the_one_below(better, worse):
    assert share_won([better, worse], range(50_000, 50_100)) > 0.55


@pytest.mark.exam
def test_rivals_finish_a_game_with_every_variant_and_between_them_play_every_card():
    played = set()
    for seed in range(12):
        arena = Arena(
            Random(seed).sample([GENTLE, CLEVER, CLEVER, EXPERT], 4), seed, Variants(True, True, True)
        )
        for count, (state, action) in enumerate(arena.play()):
            assert count < 5000
            check_cards(state)
            check_pieces(state)
            played.add(action.card if isinstance(action, Play) else None)
    assert played >= set(Card)
