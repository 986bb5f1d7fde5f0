"""The story's moving parts: the scene of a great moment, and the light of the chase round the map."""

import math

from companion.narration.narrator import Narration
from companion.narration.race import Danger
from companion.narration.scenes import Feat, Scene
from companion.referee.mode import viewing_in
from companion.referee.views.table_view import TableView
from companion.ui.art import theme
from companion.ui.art.grid import GAP, Box
from companion.ui.art.race_strip import DANGER_COLOURS
from companion.ui.art.staging import ACTION_S, BACKDROPS, SCENE_S, STAGE, sprites_of
from companion.ui.kivy.game.ending import LEFT
from companion.ui.kivy.game.game_layout import layout_for
from companion.ui.kivy.game.story_column import FACE, draw_remark
from companion.ui.kivy.toolkit.context import Context
from companion.ui.kivy.toolkit.panel import Panel

LOWEST_SCENE = 100  # the least height in which one is played
LAST_SCENE_S = 7  # the dock's, which has time for Vul-Kar's farewell
BEATING_S, BEAT_S, STEPS_IN_A_BEAT = 8, 0.8, 8  # the light rests afterwards, so an idle table draws nothing


class Stage(Panel):
    """The layer on which scenes are played. It takes no touches, and is drawn only while it moves."""

    def __init__(self, context: Context, game: Panel) -> None:
        """Make a layer to lie over `game`, whose buttons a scene must leave in sight."""
        super().__init__()
        self._context, self._game = context, game
        self._view = view = context.view
        self._narration = context.host.narrator.of(view) if view else Narration()
        self._scene_began = self._view_came = -math.inf
        self._frame: tuple[float | None, int] = None, 0  # how far the scene is, and the light's beat

    def tick(self) -> None:
        view, now, before = self._context.view, self._context.host.clock(), (self._view, self._frame)
        if view and view is not self._view:
            earlier, self._narration = self._narration, self._context.host.narrator.of(view)
            if self._narration.scene != earlier.scene:
                is_new = self._view and self._view.game_number == view.game_number and not view.undone
                self._scene_began = now if is_new else -math.inf
            self._view, self._view_came = view, now
        self._frame = self._share_of_scene(now), self._step_of_beat(now)
        if before[0] is not self._view or before[1] != self._frame:
            self.redraw()

    def draw(self) -> None:
        view, race, scene, (share, step) = (
            self._view,
            self._narration.race,
            self._narration.scene,
            self._frame,
        )
        if view and race and race.danger and not view.story and not viewing_in(view.mode):
            self._draw_light(race.danger, step)
        if view and scene and share is not None:
            self._draw_scene(view, scene, share)

    def _share_of_scene(self, now: float) -> float | None:
        """Return how far the scene has played, or None if it is over or the column is needed."""
        view, scene, seconds = self._view, self._narration.scene, now - self._scene_began
        if not (view and scene) or seconds > (LAST_SCENE_S if scene.feat is Feat.DOCK else SCENE_S):
            return None
        discloses = any(line.key.startswith("disclosure.") for line in view.news)
        is_in_the_way = view.ends or view.rule or discloses or viewing_in(view.mode)
        if not view.story and (is_in_the_way or self._room().height < LOWEST_SCENE):
            return None
        return min(1.0, seconds / ACTION_S)

    def _room(self) -> Box:
        """Return the part of the column that is above its buttons."""
        column = layout_for(self._context).column
        tops = [area.box.y - GAP for area in self._game.touch_areas if column.holds(area.box.centre)]
        return column.top(min(tops) - column.y) if tops else column

    def _step_of_beat(self, now: float) -> int:
        race, seconds = self._narration.race, now - self._view_came
        is_beating = race and race.danger is Danger.LAST_ROLL and seconds < BEATING_S
        return int(seconds / BEAT_S % 1 * STEPS_IN_A_BEAT) if is_beating else 0

    def _draw_light(self, danger: Danger, step: int) -> None:
        """Draw bands that fade towards the middle of the map. There are more as the danger rises."""
        box, bands = layout_for(self._context).map, 2 * danger - 1
        for band in range(bands):
            colour = theme.faded(
                DANGER_COLOURS[danger], (1 - band / bands) * (1 - 0.7 * step / STEPS_IN_A_BEAT)
            )
            outer = box.inset(2 * band - 2)
            sides = outer.inset(0, 2)
            for edge in (outer.top(2), outer.bottom(2), sides.left(2), sides.right(2)):
                self.fill(edge, colour, corner=0)

    def _draw_scene(self, view: TableView, scene: Scene, share: float) -> None:
        box = LEFT if view.story else self._room()
        is_roomy = box.height >= LOWEST_SCENE + 2 * FACE
        remark = next(reversed(self._narration.remarks), None) if is_roomy else None
        stage, sentence, bubble = box.inset(4).rows([..., 66 if is_roomy else 46, FACE * bool(remark)], 2)
        self.fill(box, BACKDROPS[scene.feat], corner=12)
        self._draw_sprites(view, scene, stage, 1 - (1 - share) ** 3)
        self.text(sentence.inset(6, 0), self._context.words(scene.sentence), 24, bold=True)
        if remark:
            draw_remark(self, self._context, view, self._narration, remark, bubble)

    def _draw_sprites(self, view: TableView, scene: Scene, box: Box, share: float) -> None:
        scale = min(box.width / STAGE[0], box.height / STAGE[1])
        stage = box.middle(STAGE[0] * scale, STAGE[1] * scale)
        for sprite in sprites_of(scene, [seat.pawn for seat in view.seats]):
            x, y = (scale * (a + (b - a) * share) for a, b in zip(sprite.start, sprite.end, strict=True))
            at = stage.x + x, stage.y + y
            self.icon(sprite.icon, at, sprite.side * scale, sprite.colour, degrees=sprite.degrees * share)
