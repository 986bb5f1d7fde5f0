"""What the computer rivals have to say for themselves. It follows public events, and so hints at no card."""

from collections.abc import Iterator

from companion.narration.idol import roller_in
from companion.referee.views.chronicle import PublicEntry
from companion.rules import events
from companion.rules.steps import Opening


def occasions_in(before: PublicEntry, entry: PublicEntry) -> Iterator[tuple[int, str]]:
    """Yield each seat that might speak, with its topic, best first. The lines are `rival.LEVEL.TOPIC.N`."""
    roller, sides = roller_in(before), entry.state.variants
    for event in reversed(entry.events):
        match event:
            case events.DieRolled(seat) if _all_are_rolling_to_start(before):
                yield seat, "hello"
            case events.JewelTaken(seat) | events.JewelPickedUp(seat):
                yield seat, "jewel"
            case events.JewelStolen(seat, victim):
                yield victim, "robbed"
                yield seat, "jewel"
            case events.TheftFoiled(seat):
                yield seat, "fooled"
            case events.Hit(seat):
                yield seat, "own_marble" if seat == roller else "hit"
            case events.Won(seat):
                yield seat, "won"
                for other, player in enumerate(entry.state.players):
                    if not player.gone:
                        yield other, "won" if sides.side_of(other) == sides.side_of(seat) else "lost"


def _all_are_rolling_to_start(entry: PublicEntry) -> bool:
    step = entry.state.step
    return isinstance(step, Opening) and len(step.contenders) == len(entry.state.players)
