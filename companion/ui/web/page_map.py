"""The map or the replay that pages show now. It is drawn once, however many they are."""

import math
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

PHONE, TELEVISION = Box(0, 0, 400, 276), Box(0, 0, 580, 400)  # a smaller map has larger marks
TELEVISION_REPLAY_S = 8  # longer shows more of a fireball, and hides where the pawns must go
# Raising either gives a finer picture, which takes longer to reach each page.
JPEG_QUALITY, SHARPNESS = 72, 2.4  # the most pixels to a unit of the map


class DrawnMap(Struct, frozen=True, eq=False):
    """The map of one view. Each new view gets a new one, but shares its `jpeg` while that is unchanged."""

    drawing: Drawing
    jpeg: bytes
    places: Mapping[str, Point]


class PageMap:
    """Draws the map for pages of one size, or in its place a fireball in slow motion."""

    def __init__(self, ground: Callable[[], Ground], box: Box, replay_s: float = 0) -> None:
        """Draw in `box`. A fireball is replayed for `replay_s` seconds, and while a hit is in doubt."""
        self._ground, self._box, self._replay_s = ground, box, replay_s
        self._latest: tuple[TableView, int | None, DrawnMap] | None = None
        self._replay: tuple[Replay, SlowMotion] | None = None
        self._replay_began = 0.0
        self._encoded: tuple[Picture | None, bytes] = None, b""

    def for_a_replay(self) -> "PageMap":
        """Return a map of the same size that replays the latest fireball from its start, without end."""
        return PageMap(self._ground, self._box, math.inf)

    def drawn(self, view: TableView, now: float) -> DrawnMap:
        replay = self._slow_motion(view, now)
        frame = replay.frame_at(now - self._replay_began) if replay else None
        if not (self._latest and self._latest[0] is view and self._latest[1] == frame):
            surface, island = SvgSurface(self._box), IslandMap.of(view, self._ground(), self._box)
            if replay and frame is not None:
                replay.draw(surface, frame)
            else:
                island.draw_ground(surface)
                island.draw_game(surface, view)
            self._latest = view, frame, DrawnMap(surface.drawing(), self._jpeg(surface.ground), island.places)
        return self._latest[2]

    def _slow_motion(self, view: TableView, now: float) -> SlowMotion | None:
        if not (replay := view.replay):
            self._replay = None
            return None
        before = self._replay[0] if self._replay else None
        is_new = not (before and before.flight is replay.flight)
        if is_new:
            self._replay_began = now
        if is_new or not before or (before.doubtful, before.hit) != (replay.doubtful, replay.hit):
            self._replay = replay, SlowMotion(replay, [seat.pawn for seat in view.seats], self._box)
        is_shown = (replay.is_asked and replay.doubtful) or now < self._replay_began + self._replay_s
        return self._replay[1] if self._replay and is_shown else None

    def _jpeg(self, picture: Picture | None) -> bytes:
        if picture is not None and picture is not self._encoded[0]:
            scale = min(1, SHARPNESS * self._box.width / picture.shape[1])
            small = cv2.resize(picture, None, fx=scale, fy=scale, interpolation=cv2.INTER_AREA)
            _, jpeg = cv2.imencode(".jpg", small, [cv2.IMWRITE_JPEG_QUALITY, JPEG_QUALITY])
            self._encoded = picture, jpeg.tobytes()
        return self._encoded[1]
