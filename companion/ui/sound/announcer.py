"""Choosing what to say aloud. It has only the table's view, and so no secret to let out."""

from collections.abc import Sequence

from companion.referee.cues import Cue, Moment
from companion.referee.mode import AwaitingMarble, AwaitingMove, AwaitingTidy, viewing_in
from companion.referee.views.table_view import TableView
from companion.rules.cards import Card
from companion.rules.steps import CardPending
from companion.text import Catalogue, Message, say

UNTOLD = {Cue.DIE, Cue.STEP, Cue.FIREBALL, Cue.REFUSAL, Cue.UNDO}  # the table or the prompt shows these
STAYED, MOVE_LOST = "news.stayed", "news.move_lost"
# These last only a moment, and the next prompt says more.
UNSPOKEN_PROMPTS = {"prompt.rival_thinks", "prompt.rival_aims"}
UNSPOKEN_DETAILS = {"detail.correct_hits", "detail.put_marbles"}


class Announcer:
    """Picks the words to be spoken for each view."""

    def __init__(self, catalogue: Catalogue) -> None:
        self._catalogue = catalogue
        self._said: object = None
        self._card_told: object = None  # the pending card whose effect has been explained

    def line_for(
        self,
        view: TableView,
        moments: Sequence[Moment],
        asides: Sequence[Message] = (),
        stakes: Message | None = None,
    ) -> str:
        """Word a refusal, or else what is new: the news, the `asides`, and the prompt with its `stakes`."""
        news, asked = news_in(view, moments), (view.state.turn, view.prompt)
        if viewing_in(view.mode):  # a look at the cards is no news, unless it was at another's
            return self._sentences(
                view, [m.caption for m in moments if m.cue is Cue.DISCLOSURE and m.caption]
            )
        if any(moment.cue is Cue.REFUSAL for moment in moments):
            messages = list(view.warnings)
        elif asked == self._said:
            messages = [*news, *asides]
        elif view.story:
            messages = [*news, view.prompt, *asides]
        else:
            messages = [*news, *asides, *self._asking(view, moments), *filter(None, [stakes])]
        self._said = asked
        return self._sentences(view, messages)

    def forget(self) -> None:
        """Have the prompt said again at the next view, since something else has been said in between."""
        self._said = None

    def _asking(self, view: TableView, moments: Sequence[Moment]) -> list[Message]:
        """Return the prompt, with whatever a player who cannot read needs in order to follow it."""
        details = [detail for detail in view.details if not _goes_without_saying(detail)]
        match view.mode, view.state.step:
            case _ if view.prompt.key in UNSPOKEN_PROMPTS:
                return []
            case AwaitingTidy(), _ if any(moment.cue is Cue.HIT for moment in moments):
                return details  # the prompt is the verdict, which the news has just told
            case (AwaitingTidy() | AwaitingMove(chosen_by=int()), _):
                return [view.prompt, *details]
            case AwaitingMarble(lane=lane), _ if lane:
                return [view.prompt, *details]
            case _, CardPending(card=card) as pending:
                told, self._card_told = self._card_told, (view.actions, pending)
                is_due = told != self._card_told or view.addressee is not None
                return [view.prompt, say(f"effect.{card}")] if is_due else []
        return [view.prompt]

    def _sentences(self, view: TableView, messages: Sequence[Message]) -> str:
        names = self._catalogue.names(view.seats)
        *earlier, last = [self._catalogue(message, names) for message in messages] or [""]
        return " ".join([*(line + "." * (line[-1] not in ".!?") for line in earlier), last])


def news_in(view: TableView, moments: Sequence[Moment]) -> list[Message]:
    """List the events worth telling aloud, each once."""
    news = []
    for moment in moments:
        if (
            moment.caption
            and moment.caption not in news
            and _is_told(moment.cue, moment.caption, view, moments)
        ):
            news.append(moment.caption)
            if moment.caption.key == "news.card_played" and moment.caption.values["card"] is Card.DOUBLE:
                news.append(say(f"effect.{Card.DOUBLE}"))  # the next prompt explains any other card
    return news


def _goes_without_saying(detail: Message) -> bool:
    """Say whether a detail is left unspoken, as is the heading of a rival's move."""
    traits = detail.values["traits"] if detail.key == "detail.end" else ()
    return detail.key in UNSPOKEN_DETAILS or any("count" in trait.values for trait in traits)


def _is_told(cue: Cue, caption: Message, view: TableView, moments: Sequence[Moment]) -> bool:
    if cue is Cue.DIE:  # a prompt to move gives the count, but nobody has seen a rival roll
        moves_nothing = any(moment.caption and moment.caption.key == STAYED for moment in moments)
        return moves_nothing or view.seats[caption.values["who"]].rival is not None
    if cue is Cue.PLAY:  # the prompt tells of a card that is still waiting
        return caption.values["card"] is not view.prompt.values.get("card")
    if caption.key == STAYED:
        return all(moment.cue is not Cue.FIREBALL for moment in moments)
    return cue not in UNTOLD or caption.key == MOVE_LOST
