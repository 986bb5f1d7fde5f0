"""No view, sound or pause may depend on a secret that its reader may not know."""

from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from companion.referee.commands import NewGame, Seat
from companion.rules.cards import Card
from companion.rules.history import History
from companion.rules.state import Player
from companion.simulation.players import Players
from companion.simulation.tally import Tally
from companion.ui.sound.announcer import Announcer
from companion.vision.sighting import CameraState
from tests.support.secrets import reshuffled
from tests.support.sitting import ENGLISH, PAWNS, Sitting, views_with


def view_of(match, history, reader):
    views = views_with(match, history)
    return views.table if reader is None else views.of_seat(reader)


@settings(max_examples=4)
@given(seed=st.integers(0, 10**6), players=st.integers(2, 4))
def test_no_view_changes_when_the_secrets_that_its_reader_may_not_know_are_reshuffled(seed, players):
    luck, tally = Random(seed), Tally()
    table = (
        Sitting("start")
        .see(camera_state=CameraState.OFF)
        .send(NewGame(tuple(map(Seat, PAWNS[:players])), seed))
    )
    twins = {reader: [] for reader in (None, *range(players))}
    for _ in Players(table.controls, luck, tally).play():
        history = table.wait(1).history
        for reader, twin in twins.items():
            twin += [reshuffled(entry, reader, luck) for entry in history.entries[len(twin) :]]
        reader = luck.choice(list(twins))
        # The latest few entries are all that one view draws on, apart from the log, which is compared below.
        recent = latest_few(history.entries), latest_few(twins[reader])
        assert view_of(table.match, recent[0], reader) == view_of(table.match, recent[1], reader)
    for reader, twin in twins.items():
        assert view_of(table.match, history, reader) == view_of(
            table.match, History(twin, len(history)), reader
        )
    assert sum(tally.cards_played.values()) > 3


def latest_few(entries):
    return History(entries[-16:], len(entries[-16:]) - 1)


@pytest.mark.parametrize("reader", [0, 1])
def test_that_test_would_notice_a_readers_own_cards(reader):
    table = Sitting(*[Player("start", hand=(Card.DOUBLE, Card.CANCEL))] * 2)
    twin = History([reshuffled(table.history.latest, 1, Random(1))])
    assert (view_of(table.match, twin, reader) == view_of(table.match, table.history, reader)) is (
        reader == 1
    )


class Discreet(Players):
    """They now and then look at their cards, and play none."""

    def _card_to_play(self):
        return None

    def _take_next_step(self):
        if self._luck.random() < 0.2:
            yield from self._look_at_cards(seat := self._luck.randrange(3))
            yield from self._put_cards_away(seat)
        yield from super()._take_next_step()


def evening(cards):
    table = Sitting(*(Player("start", hand=(card,)) for card in cards[:3]), deck=tuple(cards))
    log, announcer, heard = [], Announcer(ENGLISH), table.see(camera_state=CameraState.OFF).view
    for _ in Discreet(table.controls, Random(1), Tally()).play():
        if (view := table.wait(0.5).view) is not heard:
            log.append((table.clock(), view, announcer.line_for(view, view.moments_since(heard))))
            heard = view
    return log


def test_the_screen_the_leds_the_sounds_and_their_timing_are_the_same_for_a_whole_game():
    cards = list(Card) * 2
    one, other = evening(cards), evening(cards[::-1])
    assert len(one) > 200
    assert any(view.blinking for _, view, _ in one)
    assert one == other
