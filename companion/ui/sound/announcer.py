"""Choosing what to say aloud. It has only the table's view, and so no secret to let out."""

from collections.abc import Sequence

from companion.referee.cues import Cue, Moment
from companion.referee.mode import AwaitingMarble, AwaitingMove, viewing_in
from companion.referee.views.table_view import TableView
from companion.rules.steps import CardPending
from companion.text import Catalogue, Message, say

TOLD_ALOUD = {Cue.WIN, Cue.JEWEL, Cue.THEFT, Cue.FOILED, Cue.TOKEN, Cue.DRAW, Cue.HIT, Cue.CARD_STOPPED}


class Announcer:
    """Picks the words to be spoken for each view."""

    def __init__(self, catalogue: Catalogue) -> None:
        self._catalogue = catalogue
        self._said: object = None

    def line_for(
        self,
        view: TableView,
        moments: Sequence[Moment],
        asides: Sequence[Message] = (),
        stakes: Message | None = None,
    ) -> str:
        """Word a refusal, or else what is new: the news, the `asides`, and the prompt with its `stakes`."""
        if viewing_in(view.mode):  # a look at the cards is no news
            return ""
        asked = view.state.turn, view.prompt
        if any(moment.cue is Cue.REFUSAL for moment in moments):
            messages = list(view.warnings)
        else:
            asking = [view.prompt, *_explanations(view), *filter(None, [stakes])]
            messages = [*news_in(view, moments), *asides, *asking * (asked != self._said)]
        self._said, names = asked, self._catalogue.names(view.seats)
        *earlier, last = [self._catalogue(message, names) for message in messages] or [""]
        return " ".join([*(line + "." * (line[-1] not in ".!?") for line in earlier), last])

    def forget(self) -> None:
        """Have the prompt said again at the next view, since something else has been said in between."""
        self._said = None


def news_in(view: TableView, moments: Sequence[Moment]) -> list[Message]:
    """List the events worth telling aloud, each once. A rival's roll is one, since nobody saw it made."""
    news = []
    for cue, caption in ((moment.cue, moment.caption) for moment in moments):
        if (
            caption
            and caption not in news
            and (cue in TOLD_ALOUD or (cue is Cue.DIE and view.seats[caption.values["who"]].rival))
        ):
            news.append(caption)
    return news


def _explanations(view: TableView) -> Sequence[Message]:
    match view.mode, view.state.step:
        case AwaitingMove(chosen_by=int()), _:
            return view.details
        case AwaitingMarble(lane=lane), _ if lane:
            return view.details
        case _, CardPending(card=card):
            return [say(f"effect.{card}")]
    return ()
