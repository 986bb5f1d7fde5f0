"""Choosing what to say aloud."""

from companion.referee.cues import Cue
from companion.referee.views.table_view import TableView
from companion.text import Catalogue

TOLD_ALOUD = {Cue.JEWEL, Cue.THEFT, Cue.FOILED, Cue.TOKEN}


class Announcer:
    def __init__(self, catalogue: Catalogue) -> None:
        self._catalogue = catalogue
        self._said: object = None

    def line_for(self, display: TableView) -> str:
        """A refusal, or else the news and the prompt. Empty if there is nothing new."""
        if display.hand:  # a look at the cards is no news
            return ""
        cues, asked = {moment.cue for moment in display.moments}, (display.view.turn, display.prompt)
        if Cue.REFUSAL in cues:
            messages = list(display.warnings)
        else:
            messages = [m.caption for m in display.moments if m.caption and m.cue in TOLD_ALOUD]
            messages += [display.prompt] * (asked != self._said)
        self._said, names = asked, self._catalogue.names(display.seats)
        return " ".join(self._catalogue(message, names) for message in messages)
