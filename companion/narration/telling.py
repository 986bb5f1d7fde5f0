"""The story, one action at a time. Each telling is a function of the one before and of that action."""

from collections.abc import Iterable, Sequence

from msgspec import Struct

from companion.narration.idol import Mood, Reaction, Urge, reactions_to
from companion.narration.lines import unsaid_line
from companion.narration.memory import Memory
from companion.narration.race import last_in
from companion.narration.rivals import occasions_in
from companion.narration.scenes import Scene, scene_in
from companion.referee.commands import Seat
from companion.referee.views.chronicle import PublicEntry
from companion.rules import events
from companion.text import Message, say

# The turns of silence that Vul-Kar keeps first. Raising them makes him rarer, and leaves more unremarked.
QUIET_TURNS = {Urge.ALWAYS: 0, Urge.USUALLY: 0, Urge.SOMETIMES: 4, Urge.IDLY: 12}
MOVING_ON = events.Moved | events.Stayed | events.StoodUp | events.Hit | events.FireballMissed | events.Spared


class Remark(Struct, frozen=True):
    """What a character says."""

    speaker: int | None  # a rival's seat, or None for Vul-Kar
    line: Message


class Telling(Struct, frozen=True):
    """Where the story stands after one action. What is on show stays until a pawn next moves or falls."""

    memory: Memory = Memory()
    said: frozenset[str] = frozenset()  # the key of every line so far
    idol_spoke_on: int = 0  # the turn of his last line
    mood: Mood | None = None  # if something has just stirred him
    remarks: tuple[Remark, ...] = ()
    scene: Scene | None = None
    card: events.CardPlayed | None = None

    def after(self, before: PublicEntry, entry: PublicEntry, action: int, seats: Sequence[Seat]) -> "Telling":
        """Return the telling that follows the action which led from `before` to `entry`."""
        memory, turn = self.memory.after(entry), entry.state.turn
        spared = {seat for seat, player in enumerate(seats) if player.young}
        spared |= last_in(before.board, before.state) | last_in(entry.board, entry.state)
        reactions = [
            r for r in reactions_to(before, entry, self.memory, memory) if spared.isdisjoint(r.teases)
        ]
        by_rival = self._rivals_remark(occasions_in(before, entry), seats, memory)
        urgent = [r for r in reactions if r.urge is Urge.ALWAYS or not by_rival]
        ripe = [r for r in urgent if turn - self.idol_spoke_on >= QUIET_TURNS[r.urge]]
        by_idol, mood = self._idols_remark(ripe, memory)
        mood = mood or next((r.mood for r in reactions if r.urge is not Urge.IDLY), None)
        remarks = tuple(filter(None, [by_rival, by_idol]))
        played = [event for event in entry.events if isinstance(event, events.CardPlayed)]
        moves_on = remarks or played or any(isinstance(event, MOVING_ON) for event in entry.events)
        on_show = Telling() if moves_on else self
        is_void = any(isinstance(event, events.CardReturned | events.CardFizzled) for event in entry.events)
        return Telling(
            memory,
            self.said | {remark.line.key for remark in remarks} if remarks else self.said,
            turn if by_idol else self.idol_spoke_on,
            mood or on_show.mood,
            remarks or on_show.remarks,
            scene_in(entry, action) or on_show.scene,
            None if is_void else played[-1] if played else on_show.card,
        )

    def _rivals_remark(
        self, occasions: Iterable[tuple[int, str]], seats: Sequence[Seat], memory: Memory
    ) -> Remark | None:
        for seat, topic in occasions:
            level = seats[seat].rival
            if level and (key := unsaid_line(f"rival.{level}.{topic}", self.said, memory.seed)):
                return Remark(seat, say(key))
        return None

    def _idols_remark(
        self, reactions: Iterable[Reaction], memory: Memory
    ) -> tuple[Remark | None, Mood | None]:
        for reaction in reactions:
            if key := unsaid_line(f"idol.{reaction.topic}", self.said, memory.seed):
                return Remark(None, say(key, **reaction.values)), reaction.mood
        return None, None
