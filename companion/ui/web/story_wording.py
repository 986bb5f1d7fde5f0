"""Building the television's part of a page from the narration."""

from companion.narration.commentary import chances, standing
from companion.narration.narrator import Narration
from companion.narration.race import Race
from companion.narration.scenes import Scene
from companion.referee.views.table_view import TableView
from companion.rules.events import CardPlayed
from companion.text import Catalogue, Message, say
from companion.ui.art import theme
from companion.ui.art.faces import face_of, face_of_speaker
from companion.ui.art.grid import Box
from companion.ui.art.race_strip import DANGER_COLOURS, draw_race
from companion.ui.art.staging import ACTION_S, BACKDROPS, SCENE_S, STAGE, sprites_of
from companion.ui.web.messages import Bubble, Chase, SceneSprite, StagedScene, StoryPart
from companion.ui.web.svg import SvgSurface

STRIP = Box(0, 0, 560, 40)
BUBBLES = 2  # at a time. At the end there is room for only one beside the figures.


class StoryWording:
    """The story at one view, in one language."""

    def __init__(self, view: TableView, narration: Narration, catalogue: Catalogue) -> None:
        self._view, self._narration, self._catalogue = view, narration, catalogue
        self._names, self._pawns = catalogue.names(view.seats), [seat.pawn for seat in view.seats]

    def part(self) -> StoryPart:
        view, narration = self._view, self._narration
        bubbles = [self._card(narration.card)] if narration.card else []
        for remark in narration.remarks:
            face = face_of_speaker(remark, narration.mood, view.seats)
            bubbles.append(Bubble(face, self._colour(remark.speaker), self._say(remark.line)))
        return StoryPart(
            tuple(bubbles[-1:] if view.story else bubbles[-BUBBLES:]),
            self._chase(narration.race) if narration.race and not view.story else None,
            self._scene(narration.scene) if narration.scene and not view.undone else None,
        )

    def _card(self, played: CardPlayed) -> Bubble:
        face = self._view.seats[played.seat].rival or f"seat_{played.seat}"
        return Bubble(face, self._colour(played.seat), self._say(say(f"card.{played.card}")), played.card)

    def _chase(self, race: Race) -> Chase:
        mood, headline = self._narration.mood, standing(race)
        draw_race(strip := SvgSurface(STRIP), STRIP, race, mood, self._pawns)
        is_speaking = any(remark.speaker is None for remark in self._narration.remarks)
        return Chase(
            strip.drawing(),
            race.danger,
            theme.as_hex(DANGER_COLOURS[race.danger]),
            face_of(mood) if mood and not is_speaking else None,
            self._say(headline) if headline else "",
            tuple(map(self._say, chances(race))),
        )

    def _scene(self, scene: Scene) -> StagedScene:
        sprites = (
            SceneSprite(each.icon, theme.as_hex(each.colour), each.side, each.start, each.end, each.degrees)
            for each in sprites_of(scene, self._pawns)
        )
        backdrop, sentence = theme.as_hex(BACKDROPS[scene.feat]), self._say(scene.sentence)
        # Nothing is tapped on a television, so a scene can stay twice as long as on the table.
        return StagedScene(scene.action, STAGE, backdrop, tuple(sprites), sentence, ACTION_S, 2 * SCENE_S)

    def _colour(self, seat: int | None) -> str:
        return theme.as_hex(theme.TEXT if seat is None else theme.banner_colour(self._pawns[seat]))

    def _say(self, message: Message) -> str:
        return self._catalogue(message, self._names)
