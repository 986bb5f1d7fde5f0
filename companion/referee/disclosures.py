"""Telling the whole table whenever cards could have been seen by someone other than their owner."""

from collections.abc import Iterable

from msgspec.structs import replace

from companion.referee.commands import Disclosure, DisclosureKind
from companion.referee.cues import Cue, Moment
from companion.referee.position import Position
from companion.referee.views.event_lines import tell_disclosure

_OF_OPEN_HANDS = DisclosureKind.HANDS_OPENED, DisclosureKind.HANDS_CLOSED


class Disclosures:
    """The disclosures of one match. They are kept beside the history, so that no undo can wipe them."""

    def __init__(self, position: Position, earlier: Iterable[Disclosure] = ()) -> None:
        self.all = tuple(earlier)
        self._position = position

    def add(self, kind: DisclosureKind, seat: int | None = None) -> None:
        position = self._position
        disclosure = Disclosure(kind, seat, len(position.history))
        if self.all[-1:] != (disclosure,):
            self.all += (disclosure,)
        position.announce(Moment(Cue.DISCLOSURE, tell_disclosure(disclosure)))

    def follow_the_game(self) -> None:
        """Bring those that an undo passed back to the present, and note when hands are opened or closed."""
        actions = len(self._position.history)
        if self.all and self.all[-1].actions > actions:
            self.all = tuple(replace(each, actions=min(each.actions, actions)) for each in self.all)
        latest = next((each.kind for each in reversed(self.all) if each.kind in _OF_OPEN_HANDS), None)
        if (is_open := self._position.options.open_hands) != (latest is DisclosureKind.HANDS_OPENED):
            self.add(DisclosureKind.HANDS_OPENED if is_open else DisclosureKind.HANDS_CLOSED)
