"""The `Narrator`, which works out from the table's view all that the story adds to it."""

import threading
from collections.abc import Callable
from enum import StrEnum, auto

from msgspec import Struct

from companion.narration.idol import Mood, resting_mood
from companion.narration.race import Race, race_in
from companion.narration.scenes import Scene
from companion.narration.telling import Remark, Telling
from companion.referee.views.chronicle import PublicEntry
from companion.referee.views.table_view import TableView
from companion.rules.events import CardPlayed


class Amount(StrEnum):
    """How much is told: the values of the `narration` setting."""

    FULL = auto()
    FACTS = auto()  # the race, the scenes and the cards, with no character speaking
    PROMPTS = auto()  # nothing


class Narration(Struct, frozen=True):
    """What the story shows at one moment. The default is no story at all."""

    race: Race | None = None
    mood: Mood | None = None  # Vul-Kar's
    remarks: tuple[Remark, ...] = ()
    scene: Scene | None = None
    card: CardPlayed | None = None  # the one just played


class Narrator:
    """Tells each action once, however often it is asked, and from whichever thread.

    narrator = Narrator(lambda: Amount.FULL)
    narrator.of(referee.view()).mood  # Mood.ASLEEP
    """

    def __init__(self, amount: Callable[[], Amount]) -> None:
        self._amount = amount
        self._lock = threading.Lock()
        self._told: list[tuple[PublicEntry, Telling]] = []
        self._race: tuple[PublicEntry, Race] | None = None

    def of(self, view: TableView) -> Narration:
        amount, entry = self._amount(), view.chronicle[-1]
        if amount is Amount.PROMPTS:
            return Narration()
        with self._lock:
            telling = self._telling_of(view)
            if not self._race or self._race[0] is not entry:
                self._race = entry, race_in(entry.board, entry.state)
            race = self._race[1]
        if amount is Amount.FACTS:
            return Narration(race, scene=telling.scene, card=telling.card)
        mood = telling.mood or resting_mood(entry, telling.memory, race.danger)
        return Narration(race, mood, telling.remarks, telling.scene, telling.card)

    def _telling_of(self, view: TableView) -> Telling:
        chronicle, told = view.chronicle, self._told
        shared = min(len(told), len(chronicle))
        while shared and told[shared - 1][0] is not chronicle[shared - 1]:
            shared -= 1
        if shared < len(chronicle):  # otherwise what follows is kept, for a redo or a reader who is ahead
            del told[shared:]
        if not told:
            told.append((chronicle[0], Telling(Telling().memory.after(chronicle[0]))))
        for action in range(len(told), len(chronicle)):
            before, telling = told[-1]
            told.append((chronicle[action], telling.after(before, chronicle[action], action, view.seats)))
        return told[len(chronicle) - 1][1]
