"""A game's best fireballs, played one after another in slow motion."""

from functools import lru_cache

from companion.recording.highlights import FRAME_RATE, frames_of, picture_of
from companion.storage.games.highlights_file import Highlights
from companion.text import Catalogue, say
from companion.ui.art.grid import Box
from companion.ui.art.viewport import Viewport
from companion.ui.kivy.toolkit.panel import Panel


class HighlightsPlayer:
    """Plays a game's best fireballs in a loop. There must be at least one."""

    def __init__(self, highlights: Highlights, began: float) -> None:
        self.highlights = highlights
        self._frames, self._began = list(frames_of(highlights)), began
        self._picture = lru_cache(1)(picture_of)

    def frame_at(self, now: float) -> int:
        return int((now - self._began) * FRAME_RATE) % len(self._frames)

    def draw(self, panel: Panel, box: Box, now: float, words: Catalogue) -> None:
        turn, jpeg = self._frames[self.frame_at(now)]
        viewport = Viewport(box, self._picture(jpeg))
        viewport.draw(panel)
        panel.caption(viewport.box, words(say("screen.highlight", count=turn)))
