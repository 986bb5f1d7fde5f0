"""Two games that differ only in their hidden cards must look, sound and run the same."""

from random import Random

from msgspec.structs import replace

from companion.referee.commands import Resume, Seat, edge
from companion.referee.options import Options
from companion.referee.referee import Referee
from companion.rules.cards import Card
from companion.rules.game import Outcome
from companion.rules.history import History
from companion.rules.state import Player
from companion.simulation.players import Players
from companion.simulation.rig import SimulatedClock
from companion.simulation.tally import Tally
from companion.ui.sound.announcer import Announcer
from hardware.buttons import Key
from tests.referee.sitting import ENGLISH
from tests.stock import GAME, position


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
    clock, log, announcer = SimulatedClock(), [], Announcer(ENGLISH)
    referee = Referee(GAME, Options(), clock)
    state = position(*(Player("start", hand=(card,)) for card in cards[:3]), deck=tuple(cards))
    referee.post(Resume(tuple(map(Seat, "abc")), History.dealt(GAME, Outcome(state, ()))))

    def press(button):
        for down in (True, False):
            referee.post(edge(button, down))

    def note(display):
        strip = display.hand and replace(display.hand, cards=None)  # which its owner shields
        log.append(
            (clock(), replace(display, hand=strip), announcer.line_for(display), referee.chronicle()[-3:])
        )

    referee.when_shown.append(note)
    press(Key.OK)
    referee.step()
    for _ in Discreet(referee, press, Random(1), Tally()).play():
        clock.sleep(0.5)
        referee.step()
    return log


def test_the_screen_the_leds_the_sounds_and_their_timing_are_the_same_for_a_whole_game():
    cards = list(Card) * 2
    one, other = evening(cards), evening(cards[::-1])
    assert len(one) > 200
    assert any(display.hand for _, display, *_ in one)
    assert one == other
