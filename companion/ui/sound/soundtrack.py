"""All that the table hears as one view follows another: effects, the referee's words and Vul-Kar's."""

from collections.abc import Iterator

from msgspec import Struct

from companion.narration.commentary import stakes
from companion.narration.idol import Mood
from companion.narration.narrator import Narration, Narrator
from companion.narration.race import Danger, Race
from companion.narration.scenes import Feat
from companion.narration.telling import Remark
from companion.referee.cues import Cue
from companion.referee.views.table_view import TableView
from companion.rules.steps import Ready
from companion.text import Catalogue, Message, say
from companion.ui.sound.announcer import Announcer, news_in

DRUMS = {Danger.JEWEL_OUT: Cue.CHASE, Danger.HOME_STRETCH: Cue.HOME_STRETCH, Danger.LAST_ROLL: Cue.LAST_ROLL}
FANFARES = {Feat.SUMMIT: Cue.SUMMIT, Feat.TRIPLE_HIT: Cue.TRIPLE_HIT}  # the other scenes' events have a cue
DROWNED = {Cue.JEWEL, Cue.FIREBALL, Cue.HIT}  # a fanfare takes their place


class Sounds(Struct, frozen=True):
    """What is heard at one view."""

    cues: tuple[Cue, ...]
    line: str  # the referee's
    is_news: bool  # and so not to be cut short by the next prompt
    idols_line: str


class Soundtrack:
    """Follows the views of the table. Nothing is played twice, and an undo or a resume replays nothing."""

    def __init__(self, catalogue: Catalogue, narrator: Narrator, view: TableView | None) -> None:
        """Begin to listen at `view`, none of whose sounds is played."""
        self.announcer = Announcer(catalogue)
        self._catalogue, self._narrator = catalogue, narrator
        self._view, self._narration = view, narrator.of(view) if view else Narration()
        # The characters' lines in this game, undone ones included.
        self._spoken = {remark.line.key for remark in self._narration.remarks}

    def at(self, view: TableView) -> Sounds:
        """Move on to this view, and return what is to be heard since the last."""
        before, earlier, narration = self._view, self._narration, self._narrator.of(view)
        self._view, self._narration = view, narration
        moments = view.moments_since(before)
        cues = [moment.cue for moment in moments]
        is_same_game = before is not None and before.game_number == view.game_number
        remarks = self._unspoken(narration.remarks, is_new_game=not is_same_game)
        if before and is_same_game and not view.undone:
            if story_cues := list(_story_cues(view, narration, before, earlier)):
                is_fanfare = not set(story_cues).isdisjoint(FANFARES.values())
                cues = [cue for cue in cues if not (is_fanfare and cue in DROWNED)] + story_cues
        else:
            remarks = []
        if not narration.race:  # the bare prompts
            moments = tuple(moment for moment in moments if moment.cue in (Cue.REFUSAL, Cue.DISCLOSURE))
        asides = [say("remark.spoken", who=r.speaker, what=r.line) for r in remarks if r.speaker is not None]
        names = self._catalogue.names(view.seats)
        return Sounds(
            tuple(dict.fromkeys(cues)),
            self.announcer.line_for(view, moments, asides, _stakes(view, narration.race)),
            bool(asides or news_in(view, moments)),
            " ".join(self._catalogue(remark.line, names) for remark in remarks if remark.speaker is None),
        )

    def _unspoken(self, remarks: tuple[Remark, ...], *, is_new_game: bool) -> list[Remark]:
        if is_new_game:
            self._spoken.clear()
        unspoken = [remark for remark in remarks if remark.line.key not in self._spoken]
        self._spoken.update(remark.line.key for remark in unspoken)
        return unspoken


def _story_cues(
    view: TableView, narration: Narration, before: TableView, earlier: Narration
) -> Iterator[Cue]:
    scene, race = narration.scene, narration.race
    if scene and scene != earlier.scene and scene.feat in FANFARES:
        yield FANFARES[scene.feat]
    elif earlier.mood is Mood.ASLEEP and narration.mood not in (None, Mood.ASLEEP):
        yield Cue.WAKE
    elif race and race.danger and view.state.turn > before.state.turn and scene in (None, earlier.scene):
        is_tense = view.state.active == race.holder or _stakes(view, race)
        yield from [DRUMS[race.danger]] if is_tense else []


def _stakes(view: TableView, race: Race | None) -> Message | None:
    """Word what the coming roll could bring, if the prompt is asking for it."""
    seat = view.state.active
    if not (race and isinstance(view.state.step, Ready) and view.addressee in (seat, None)):
        return None
    return stakes(race, seat, is_a_rival=view.seats[seat].rival is not None)
