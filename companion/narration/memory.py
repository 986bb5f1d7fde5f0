"""What Vul-Kar remembers of a game."""

import zlib

from msgspec import Struct
from msgspec.structs import replace

from companion.referee.views.chronicle import PublicEntry
from companion.rules import events
from companion.rules.board import Kind

# In spaces from the summit. Raising it wakes him earlier, and leaves less of the game to his dreams.
WAKES_AT = 10


class Memory(Struct, frozen=True):
    """The game up to one action, in a few figures."""

    is_awake: bool = False
    robbed_by: int | None = None  # who took the jewel from the summit
    falls: tuple[int, ...] = ()  # the seat of each pawn that a marble has sent to a pit or the water
    pits: tuple[int, ...] = ()  # the same, for pits alone
    misses: int = 0  # marbles in a row that have hit nobody
    thefts: tuple[tuple[int, int], ...] = ()  # thief and victim
    seed: int = 0  # a digest of the rolls that everybody has seen, so that no two games choose lines alike

    def after(self, entry: PublicEntry) -> "Memory":
        is_disturbed = not entry.state.jewel.with_idol or intruder_in(entry) is not None
        memory = replace(self, is_awake=self.is_awake or is_disturbed)
        for event in entry.events:
            match event:
                case events.DieRolled(pips=pips) | events.DiceRolled(pips=pips):
                    memory = replace(memory, seed=zlib.crc32(bytes([pips]), memory.seed))
                case events.JewelTaken(seat):
                    memory = replace(memory, robbed_by=seat)
                case events.JewelStolen(seat, victim):
                    memory = replace(memory, thefts=(*memory.thefts, (seat, victim)))
                case events.FireballMissed():
                    memory = replace(memory, misses=memory.misses + 1)
                case events.Spared():
                    memory = replace(memory, misses=0)
                case events.Hit(seat, place):
                    pits = memory.pits + (seat,) * (entry.board.kind(place) is Kind.PIT)
                    memory = replace(memory, falls=(*memory.falls, seat), pits=pits, misses=0)
        return memory


def intruder_in(entry: PublicEntry) -> int | None:
    """Return a seat whose pawn is near enough to the summit to wake the idol, if any."""
    to_summit = entry.board.distances(entry.board.summit)
    players = enumerate(entry.state.players)
    return next(
        (s for s, p in players if not p.gone and to_summit.get(p.place, WAKES_AT + 1) <= WAKES_AT), None
    )
