"""No view, sound or pause may depend on a secret that its reader may not know."""

from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from companion.narration.narrator import Amount, Narrator
from companion.referee.commands import Accepted, Arm, Condition, NewGame, Seat
from companion.rules.cards import Card
from companion.rules.history import History
from companion.rules.state import Player
from companion.simulation.players import Players
from companion.simulation.tally import Tally
from companion.ui.sound.soundtrack import Soundtrack
from companion.vision.sighting import CameraState
from tests.support.secrets import can_be_reshuffled, reshuffled
from tests.support.sitting import ENGLISH, PAWNS, Sitting, views_with


def view_of(match, history, reader):
    views = views_with(match, history)
    return views.table if reader is None else views.of_seat(reader)


@pytest.mark.exam
@settings(max_examples=3)
@given(seed=st.integers(0, 10**6), players=st.integers(2, 4))
def test_no_view_changes_when_the_secrets_that_its_reader_may_not_know_are_reshuffled(seed, players):
    rng, tally = Random(seed), Tally()
    table = (
        Sitting("start")
        .see(camera_state=CameraState.OFF)
        .send(NewGame(tuple(map(Seat, PAWNS[:players])), seed))
    )
    readers = [None, *range(players)]

    def looks_the_same(entries, reader):
        twin = [reshuffled(entry, reader, rng) for entry in entries]
        one, other = (view_of(table.match, History(each, len(each) - 1), reader) for each in (entries, twin))
        return one == other

    for _ in Players(table.controls, rng, tally).play():
        history = table.wait(1).history
        # The latest few entries are all that one view draws on, apart from the log, which is compared below.
        reader = rng.choice(readers) if can_be_reshuffled(history) else None
        assert looks_the_same(history.entries[-16:], reader)
    assert all(looks_the_same(history.entries, reader) for reader in readers)
    assert sum(tally.cards_played.values()) > 3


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
        if self._rng.random() < 0.2:
            yield from self._look_at_cards(seat := self._rng.randrange(3))
            yield from self._put_cards_away(seat)
        yield from super()._take_next_step()


def evening(cards, young=(), armed=()):
    table = Sitting(*(Player("start", hand=(card,)) for card in cards[:3]), deck=tuple(cards), young=young)
    for arm in armed:
        assert table.ask(arm.seat, arm) == Accepted()
    log, heard = [], table.see(camera_state=CameraState.OFF).view
    soundtrack = Soundtrack(ENGLISH, narrator := Narrator(lambda: Amount.FULL), heard)
    for _ in Discreet(table.controls, Random(1), Tally()).play():
        if (view := table.wait(0.5).view) is not heard:
            log.append((table.clock(), view, (narrator.of(view), soundtrack.at(view))))
            heard = view
    return log


@pytest.mark.parametrize("young", [(), (1,)])
def test_the_screen_the_leds_the_story_the_sounds_and_their_timing_are_the_same_for_a_whole_game(young):
    cards = list(Card) * 2
    one, other = evening(cards, young), evening(cards[::-1], young)
    assert len(one) > 200
    assert any(view.blinking for _, view, _ in one)
    assert any(sounds.idols_line for _, _, (_, sounds) in one)
    assert one == other


def test_an_armed_card_changes_nothing_that_the_table_sees_or_hears_until_it_fires():
    cards = [Card.REROLL, Card.REROLL, Card.FAKE_JEWEL, *Card]
    armed = [Arm(0, Card.REROLL, Condition.COULD_WIN), Arm(2, Card.FAKE_JEWEL, Condition.ROBBED)]
    one, other = evening(cards), evening(cards, armed=armed)
    first = next(number for number, (_, view, _) in enumerate(other) if view.state.discards)
    assert (first > 100, one[: first - 1]) == (True, other[: first - 1])
