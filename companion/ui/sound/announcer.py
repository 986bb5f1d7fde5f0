"""Choosing what to say aloud."""

from collections.abc import Sequence

from companion.referee.cues import Cue, Moment
from companion.referee.mode import viewing_in
from companion.referee.views.table_view import TableView
from companion.text import Catalogue

TOLD_ALOUD = {Cue.JEWEL, Cue.THEFT, Cue.FOILED, Cue.TOKEN}


class Announcer:
    """Picks the words to be spoken for each view."""

    def __init__(self, catalogue: Catalogue) -> None:
        self._catalogue = catalogue
        self._said: object = None

    def line_for(self, view: TableView, moments: Sequence[Moment]) -> str:
        """A refusal, or else the news and the prompt. Empty if there is nothing new."""
        if viewing_in(view.mode):  # a look at the cards is no news
            return ""
        cues, asked = {moment.cue for moment in moments}, (view.state.turn, view.prompt)
        if Cue.REFUSAL in cues:
            messages = list(view.warnings)
        else:
            messages = [m.caption for m in moments if m.caption and m.cue in TOLD_ALOUD]
            messages += [view.prompt] * (asked != self._said)
        self._said, names = asked, self._catalogue.names(view.seats)
        return " ".join(self._catalogue(message, names) for message in messages)
