from collections import Counter

import pytest

from companion.rules.actions import Move, Play, Proceed, Roll
from companion.rules.cards import Card
from companion.rules.chance import Stream
from companion.rules.game import Outcome
from companion.rules.history import History
from tests.support.scene import Scene, holding
from tests.support.stock import GAME, position


def chi_squared(counts):
    mean = counts.total() / len(counts)
    return sum((count - mean) ** 2 / mean for count in counts.values())


def test_pairs_of_rolls_are_uniform():
    stream, pairs = Stream.seeded(1, "dice"), Counter()
    for _ in range(18_000):
        first, stream = stream.below(6)
        second, stream = stream.below(6)
        pairs[first, second] += 1
    assert len(pairs) == 36
    assert chi_squared(pairs) < 66.6  # 35 degrees of freedom, p = 0.001


def test_every_order_of_a_shuffle_is_as_likely():
    stream, orders = Stream.seeded(1, "shuffles"), Counter()
    for _ in range(12_000):
        order, stream = stream.shuffled("abcd")
        orders[order] += 1
    assert len(orders) == 24
    assert chi_squared(orders) < 49.7  # 23 degrees of freedom, p = 0.001


def test_real_games_differ_and_seeded_ones_repeat():
    one, other = GAME.start(2).state, GAME.start(2).state
    assert len({one.dice, one.shuffles, one.picks, other.dice, other.shuffles, other.picks}) == 6
    assert GAME.start(2, seed=7) == GAME.start(2, seed=7)


def test_taking_a_card_does_not_change_the_next_roll():
    scene = Scene(holding("start", Card.TAKE_CARD), holding("start", Card.DOUBLE, Card.REROLL), rolls=[5])
    assert scene.play(0, Card.TAKE_CARD, 1).roll().step.pips == 5


def test_undo_brings_the_same_roll_and_the_same_draw():
    start = position("start", rolls=[3])
    history = History.dealt(GAME, Outcome(start, ()))
    first = [history.push(Roll()), history.push(Move("witchlord_3"))]
    assert [history.undo(), history.undo()] == first[::-1]
    assert history.state == start
    assert [history.push(Roll()), history.push(Move("witchlord_3"))] == first


def test_a_new_action_replaces_what_was_undone():
    history = History.dealt(GAME, Outcome(position(holding("start", Card.DOUBLE)), ()))
    history.push(Play(0, Card.DOUBLE))
    history.push(Proceed())
    history.undo()
    history.undo()
    history.push(Roll())
    assert [entry.action for entry in history.newest_first()] == [Roll(), None]


def test_the_deal_cannot_be_undone():
    with pytest.raises(IndexError):
        History.dealt(GAME, GAME.start(2)).undo()
