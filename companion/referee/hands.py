"""What players do with their own cards: looking at them, asking for time, answering and arming."""

from collections.abc import Callable

from companion.referee.armed import may_arm, triggered, with_arm
from companion.referee.chances import SAME_MOMENT_S, Chance
from companion.referee.commands import (
    Answer,
    Arm,
    CoverCards,
    PutCardsAway,
    Reason,
    SawCards,
    ShowCards,
    ViewingCommand,
    Wait,
)
from companion.referee.input.card_viewing import CardViewing
from companion.referee.options import UNTIL_OK
from companion.referee.position import Position, Refusal
from companion.rules.actions import Play
from companion.rules.cards import Card
from companion.rules.steps import CardPending


class Hands:
    """The players' dealings with their cards in one match."""

    def __init__(self, position: Position, clock: Callable[[], float]) -> None:
        self.viewing = CardViewing(clock)
        self.armed: tuple[Arm, ...] = ()
        self._fired: list[tuple[Arm, int]] = []  # each with the number of the action that set it off
        self._position = position
        self._clock = clock

    def view(self, command: ViewingCommand) -> Refusal:
        """Show or hide a player's cards on the table's screen, or give them a moment to think."""
        position, viewing, seat = self._position, self.viewing, command.seat
        if seat not in position.state.playing:
            return Reason.NOT_NOW
        if isinstance(command, ShowCards | SawCards):
            position.looked[seat] = len(position.history)
            position.phase = position.phase.with_the_move_closed()  # what its pawn drew may now be known
        match command:
            case ShowCards(held=held):
                viewing.show(seat, held=held)
            case Wait():
                viewing.wait_for(seat)
            case PutCardsAway() if seat in viewing.queue:
                viewing.leave(seat)
                self.go_on(seat)
                position.restart_the_countdown()
            case CoverCards() if seat in viewing.queue and not position.options.open_hands:
                viewing.cover(seat, thinking=self._is_pressed_for_time)
                position.restart_the_countdown()
        return None

    def follow_the_game(self) -> None:
        """Keep the armed cards in step with the hands, and serve the next in the queue when it is time."""
        state, actions = self._position.state, len(self._position.history)
        for arm, number in self._fired:
            if actions < number:  # what set it off has been undone too, and may well happen again
                self.armed = with_arm(self.armed, arm)
        self._fired = [(arm, number) for arm, number in self._fired if actions >= number]
        self.armed = tuple(arm for arm in self.armed if may_arm(state, arm))
        if self.viewing.queue:
            self.viewing.expire(thinking=self._is_pressed_for_time)
            self._position.restart_the_countdown()

    def go_on(self, seat: int) -> None:
        if delay := self._position.pending.delay:
            self._position.note(delay=delay.after_go_on(seat))

    def answer(self, command: Answer | Play) -> Refusal:
        """Play a Cancel, Reroll, Talisman or Fake Jewel. A bare `Play` answers the latest chance for it."""
        position, play = self._position, command.play if isinstance(command, Answer) else command
        chances = [chance for chance in position.chances if chance.card is play.card]
        if isinstance(command, Answer):
            chances = [each for each in chances if (each.step, each.state.turn) == (command.to, command.turn)]
        if chances and self._was_meant_for_the_card_before(play, chances[0]):
            return Reason.TOO_LATE
        if not any(position.answer(play, chance) for chance in chances[:1]):
            rule = position.game.refusal(position.state, play)
            return rule if rule and isinstance(command, Play) else Reason.TOO_LATE
        return None

    def arm(self, arm: Arm) -> Refusal:
        if not may_arm(self._position.state, arm):
            return Reason.NOT_NOW
        self.armed = with_arm(self.armed, arm)
        return None

    def fire_an_armed_answer(self) -> bool:
        """Play one armed card whose moment has come, and say whether there was one."""
        position = self._position
        chances = position.chances if self.armed else ()
        for arm, chance in triggered(self.armed, chances, position.game, position.marble_routes):
            if position.answer(Play(arm.seat, arm.card), chance):
                self.armed = with_arm(self.armed, Arm(arm.seat, arm.card, None))
                self._fired.append((arm, chance.actions))
                return True
        return False

    def forget(self, seat: int) -> None:
        """Drop the armed cards, and the place in the queue, of whoever sat in this seat."""
        self.viewing.leave(seat)
        self.armed = tuple(arm for arm in self.armed if arm.seat != seat)
        self._fired = [(arm, number) for arm, number in self._fired if arm.seat != seat]

    @property
    def _is_pressed_for_time(self) -> bool:
        pending = self._position.pending
        return pending.until is not None and not (pending.delay and pending.delay.end == UNTIL_OK)

    def _was_meant_for_the_card_before(self, play: Play, chance: Chance) -> bool:
        position, step = self._position, chance.step
        is_fresh = chance == position.chances[0] and self._clock() < position.pending.since + SAME_MOMENT_S
        is_a_persons = play.seat in position.state.playing and not position.seats[play.seat].rival
        return isinstance(step, CardPending) and step.card is Card.CANCEL and is_fresh and is_a_persons
