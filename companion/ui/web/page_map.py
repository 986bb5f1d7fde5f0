"""The map or the replay that pages show now. It is drawn once, however many they are."""

from collections.abc import Callable, Mapping

import cv2
from msgspec import Struct

from calibration.arrays import Picture
from companion.referee.views.table_view import Replay, TableView
from companion.ui.art.grid import Box, Point
from companion.ui.art.ground import Ground
from companion.ui.art.island import IslandMap
from companion.ui.art.replay import SlowMotion
from companion.ui.web.messages import Drawing
from companion.ui.web.svg import SvgSurface

JPEG_QUALITY = 72


class DrawnMap(Struct, frozen=True, eq=False):
    """The map of one view. Each new view gets a new one, but shares its `jpeg` while that is unchanged."""

    drawing: Drawing
    jpeg: bytes
    places: Mapping[str, Point]


class PageMap:
    """Draws the map, or a replay in its place: for players one that is in doubt, for spectators any."""

    def __init__(self, ground: Callable[[], Ground], *, for_spectators: bool) -> None:
        self._ground = ground
        self._for_spectators = for_spectators
        self._box = Box(0, 0, 580, 400) if for_spectators else Box(0, 0, 400, 276)
        self._latest: tuple[TableView, int | None, DrawnMap] | None = None
        self._replay: tuple[Replay, SlowMotion] | None = None
        self._encoded: tuple[Picture | None, bytes] = None, b""

    def drawn(self, view: TableView, now: float) -> DrawnMap:
        replay = self._slow_motion(view)
        frame = replay.frame_at(now) if replay else None
        if not (self._latest and self._latest[0] is view and self._latest[1] == frame):
            surface, island = SvgSurface(self._box), IslandMap.of(view, self._ground(), self._box)
            if replay and frame is not None:
                replay.draw(surface, frame)
            else:
                island.draw_ground(surface)
                island.draw_game(surface, view)
            self._latest = view, frame, DrawnMap(surface.drawing(), self._jpeg(surface.ground), island.places)
        return self._latest[2]

    def _slow_motion(self, view: TableView) -> SlowMotion | None:
        replay = view.replay
        if not (replay and (replay.doubtful or self._for_spectators)):
            self._replay = None
        elif not (self._replay and self._replay[0].flight is replay.flight):
            self._replay = replay, SlowMotion(replay, [seat.pawn for seat in view.seats], self._box)
        return self._replay and self._replay[1]

    def _jpeg(self, picture: Picture | None) -> bytes:
        if picture is not None and picture is not self._encoded[0]:
            _, jpeg = cv2.imencode(".jpg", picture, [cv2.IMWRITE_JPEG_QUALITY, JPEG_QUALITY])
            self._encoded = picture, jpeg.tobytes()
        return self._encoded[1]
