"""Undo, going back to a line of the History, and late cards, each with the question that it may bring."""

from companion.referee.commands import Claim, Reason
from companion.referee.position import Position, Refusal
from companion.referee.undo import UndoneCard, UndoQuestion, cards_since, stop_before, undo_warning


class WayBack:
    """Takes one match back to an earlier position, once the table has agreed if it must."""

    def __init__(self, position: Position) -> None:
        self.undone_cards: tuple[UndoneCard, ...] = ()  # so that no rival plays them again at once
        self._position = position

    def undo(self) -> Refusal:
        """Take back the latest action. Pressed again, Undo answers its own question and drops a claim."""
        match self._position.pending.question:
            case Claim():
                self.decline()
            case UndoQuestion():
                self.agree()
            case None:
                return self.go_back(len(self._position.history) - 1, always_ask=False)
        return None

    def go_back(self, actions: int, *, always_ask: bool = True) -> Refusal:
        """Go back so that this many actions stand. The table is asked if it has seen something since."""
        position, history = self._position, self._position.history
        if actions not in range(len(history)):
            return Reason.NOT_NOW
        everyone = dict.fromkeys(range(len(position.seats)), len(history))
        actions = stop_before(history, actions + 1)
        warning = undo_warning(history, actions, everyone if position.options.open_hands else position.looked)
        position.note(question=UndoQuestion(actions, warning))
        if not (warning or always_ask):
            self.agree()
        return None

    def claim(self, claim: Claim) -> None:
        self._position.outdate_views()  # so that an OK which is already on its way does not answer it
        self._position.note(question=claim)

    def agree(self) -> None:
        """Carry out the late card or the undo that the table has just said yes to."""
        position, before = self._position, self._position.state
        match position.pending.question:
            case Claim(play, actions):
                position.rewind(actions)
                position.apply(play)
                position.check_the_table_if_moved(before)
            case UndoQuestion(actions):
                self.undone_cards += cards_since(position.history, actions)
                position.undo_to(actions)

    def decline(self) -> None:
        self._position.note(question=None)
        self._position.restart_the_countdown()
