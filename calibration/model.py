"""All that is known of one camera over one board."""

from dataclasses import dataclass, field

from calibration.arrays import Picture
from calibration.layout import Point
from calibration.lens import Lens

Colour = tuple[float, float, float]  # blue, green and red, under the light of the bare board's picture


@dataclass(frozen=True)
class Target:
    """A place as found: the lens projects `point` onto its centre in the picture."""

    point: Point
    radius_mm: float = 0.0


@dataclass(frozen=True, eq=False)
class Calibration:
    lens: Lens
    places: dict[str, Target]
    perches: dict[str, Point]
    jewel: Point
    bare_board: Picture
    pawns: dict[str, Colour] = field(default_factory=dict)
    version: int = 1  # rises with each change, so that a sighting can name the calibration behind it

    def pixels(self) -> dict[str, list[float]]:
        return {
            name: self.lens.project(target.point).round(1).tolist() for name, target in self.places.items()
        }
