"""The events that deserve a sound or an animation. They are worked out from public events alone."""

from enum import StrEnum, auto

from msgspec import Struct

from companion.referee.views.news import news_after
from companion.rules import events
from companion.rules.history import Entry
from companion.rules.steps import FireballDue
from companion.text import Message, say


class Cue(StrEnum):
    """A kind of event that has its own sound."""

    DIE = auto()
    STEP = auto()
    DRAW = auto()
    PLAY = auto()
    CARD_STOPPED = auto()
    TOKEN = auto()
    FIREBALL = auto()
    HIT = auto()
    JEWEL = auto()
    THEFT = auto()
    FOILED = auto()
    WIN = auto()
    REFUSAL = auto()
    UNDO = auto()
    DISCLOSURE = auto()  # a hand may have been seen
    # The story adds these.
    WAKE = auto()
    SUMMIT = auto()
    TRIPLE_HIT = auto()
    CHASE = auto()
    HOME_STRETCH = auto()
    LAST_ROLL = auto()


class Moment(Struct, frozen=True):
    """One cue to be played, with the words to show or say."""

    cue: Cue
    caption: Message | None = None


CUES: dict[type, Cue] = {
    events.DieRolled: Cue.DIE,
    events.DiceRolled: Cue.DIE,
    events.CardQueued: Cue.PLAY,
    events.Moved: Cue.STEP,
    events.StoodUp: Cue.STEP,
    events.Stayed: Cue.STEP,
    events.CardDrawn: Cue.DRAW,
    events.CardTaken: Cue.DRAW,
    events.CardPlayed: Cue.PLAY,
    events.CardCancelled: Cue.CARD_STOPPED,
    events.CardReturned: Cue.CARD_STOPPED,
    events.CardFizzled: Cue.CARD_STOPPED,
    events.TokenGained: Cue.TOKEN,
    events.TokenTraded: Cue.TOKEN,
    events.Hit: Cue.HIT,
    events.JewelDropped: Cue.HIT,
    events.JewelTaken: Cue.JEWEL,
    events.JewelPickedUp: Cue.JEWEL,
    events.JewelStolen: Cue.THEFT,
    events.TheftFoiled: Cue.FOILED,
    events.FireballStopped: Cue.FOILED,
    events.Won: Cue.WIN,
}


def moments_of(before: Entry, after: Entry) -> list[Moment]:
    """List the cues of the action that led from one entry to the next."""
    told = news_after(before, after)
    moments = [Moment(CUES[type(event)], caption) for event, caption in told if type(event) in CUES]
    if isinstance(after.state.step, FireballDue) and after.state.step not in before.state.agenda:
        moments.append(Moment(Cue.FIREBALL, say("screen.fireball")))
    return moments
