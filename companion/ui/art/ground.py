"""The picture under the map, and where everything is on it."""

from collections.abc import Callable, Iterable

from numpy.typing import ArrayLike

from calibration.chart import Mark
from calibration.layout import Layout, MapPlace
from calibration.model import Calibration
from companion.setup.owner_files import OwnerFiles
from companion.ui.art.photo import photo
from companion.ui.art.terrain import Projection, terrain

SIZE = (744, 513)  # pixels of the drawn island. The owner's board has the same proportions


class Ground:
    """The picture under the map: the owner's own board if a calibration is given, or else a drawn island."""

    def __init__(
        self,
        layout: Layout,
        degrees: int = 0,
        former_places: Iterable[MapPlace] = (),
        calibration: Calibration | None = None,
    ) -> None:
        self.layout = layout
        self.picture = (
            photo(layout, calibration, SIZE, degrees) if calibration else terrain(layout, SIZE, degrees)
        )
        self._project = Projection(layout, SIZE, degrees)
        self.mm = self._project.scale / SIZE[0]  # one millimetre, as a share of the picture's width
        self.places = {place.id: self.mark(place.mm) for place in (*former_places, *layout.places)}
        self.marbles = {name: self.mark(mm) for name, mm in (*layout.perches.items(), ("idol", layout.idol))}
        self.jewel = self.mark(layout.jewel)

    def mark(self, mm: ArrayLike) -> Mark:
        """Give where a point of the board is, in fractions of the picture."""
        x, y = (self._project(mm) / SIZE).tolist()
        return x, y


class Grounds:
    """Gives the map's picture, drawn again if the files or the calibration changed. Any thread may ask."""

    def __init__(self, files: OwnerFiles, calibration: Callable[[], Calibration | None]) -> None:
        self._files = files
        self._calibration = calibration
        self._latest: tuple[object, Ground] | None = None

    def __call__(self) -> Ground:
        files, screen = self._files, self._files.settings.screen
        calibration = None if screen.drawn_map else self._calibration()
        # Each move refines the calibration a little, which is no reason to draw it again.
        wanted = (files.layout, screen.map_turn, len(files.every_place), calibration and calibration.lens)
        latest = self._latest
        if not latest or latest[0] != wanted:
            ground = Ground(files.layout, screen.map_turn, files.every_place.values(), calibration)
            latest = self._latest = wanted, ground
        return latest[1]
