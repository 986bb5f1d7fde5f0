"""The paths that marbles were seen to take on this owner's board."""

from collections.abc import Iterable

from companion.rules.board import Lane
from companion.storage.config.yaml_file import FORMAT, Section


class SeenRoll(Section):
    """The places that one marble swept."""

    marble: str
    places: tuple[str, ...]


class RollsFile(Section):
    """The content of rolls.yaml."""

    format: int = FORMAT
    rolls: tuple[SeenRoll, ...] = ()

    @classmethod
    def of(cls, lanes: Iterable[Lane]) -> "RollsFile":
        return cls(rolls=tuple(SeenRoll(marble=lane.marble, places=lane.places) for lane in lanes))

    def lanes(self) -> list[Lane]:
        return [Lane(roll.marble, roll.places) for roll in self.rolls]
