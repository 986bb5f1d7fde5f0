"""Check my board: walking through the map's doubts, and correcting it and the deck by taps."""

import logging
from collections.abc import Callable
from enum import Enum, auto

import numpy as np

from calibration import CalibrationError
from calibration.chart import Chart, Mark
from calibration.layout import BoardPoint, as_point
from calibration.model import Calibration
from companion.rules.board import Kind
from companion.rules.cards import Card
from companion.setup.board_editor.draft import BoardDraft, Subject
from companion.storage.config.board_file import BoardFile, PlaceEntry, UnplayableError
from companion.storage.config.deck_file import MOST_OF_A_CARD, SMALLEST_DECK, DeckFile
from companion.storage.files import FileError
from companion.text import Message, say

log = logging.getLogger(__name__)

# Stores a board and a deck, given where their new or moved places are in the picture.
Saver = Callable[[BoardFile, DeckFile, dict[str, BoardPoint]], None]


class Tool(Enum):
    """What a tap on the editor's map does."""

    SELECT = auto()
    LINK = auto()
    ADD = auto()


class Editor:
    """The draft of a board and a deck, and what is selected in them."""

    def __init__(
        self, board: BoardFile, deck: DeckFile, calibration: Calibration | None, save: Saver
    ) -> None:
        self.draft = BoardDraft(board)
        self.cards = dict.fromkeys(Card, 0) | deck.cards
        self.chart = Chart.of(calibration) if calibration else Chart.blank(board.layout())
        self.has_picture = calibration is not None
        self.tool = Tool.SELECT
        self.selected: str | None = None
        self.doubt: Subject | None = None
        self.is_asking = False  # for a yes or a no to that doubt
        self.progress = 0, 0  # the number of that doubt, and how many there were
        self.problem: Message | None = None
        self._deck = deck
        self._save = save
        self._points = (
            {name: place.point for name, place in calibration.places.items()} if calibration else {}
        )
        self._placed: dict[str, BoardPoint] = {}
        self._to_walk: list[Subject] = []

    @property
    def marks(self) -> dict[str, Mark]:
        return {name: self.chart.mark(self._point_of(name)) for name in self.draft.places}

    @property
    def place(self) -> PlaceEntry | None:
        return self.draft.places.get(self.selected or "")

    def select(self, place: str | None) -> None:
        self.selected, self.tool, self.problem, self.is_asking = place, Tool.SELECT, None, False
        if place is None:
            self.doubt = None

    def walk_doubts(self) -> None:
        self._to_walk = list(self.draft.doubts())
        self.progress = 0, len(self._to_walk)
        self.next_doubt()

    def next_doubt(self) -> None:
        """Ask about the next doubt. After the last one, show the whole board with its pit zones."""
        self._to_walk = [subject for subject in self._to_walk if subject in self.draft.doubts()]
        self.doubt = self._to_walk.pop(0) if self._to_walk else None
        self.select(self.doubt[0] if self.doubt else None)
        self.is_asking, (_, total) = self.doubt is not None, self.progress
        self.progress = total - len(self._to_walk), total

    def answer_no(self) -> None:
        """Take a no to the doubt. A link goes at once, but only the owner can mend anything else."""
        if self.doubt and len(self.doubt) == 2:
            self.draft.toggle_link(*self.doubt)
        self.is_asking = False

    def settle_doubt(self) -> None:
        if self.doubt:
            self.draft.settle(self.doubt)
        self.next_doubt()

    def take_up(self, tool: Tool) -> None:
        self.tool, self.problem = Tool.SELECT if self.tool is tool else tool, None

    def tap(self, mark: Mark, place: str | None) -> None:
        """Use the tool at a point of the picture. `place` is the one under the finger, if any."""
        here = self.selected
        if self.is_asking:
            return
        if self.tool is Tool.SELECT or here is None:
            self.select(place or here)
        elif self.tool is Tool.LINK and place and place != here:
            self.draft.toggle_link(here, place)
            self.select(here)
        elif self.tool is Tool.ADD and place is None:
            self._add(here, as_point(self.chart.point(mark, self._point_of(here)[2])))
        elif self.tool is Tool.ADD and place in self.draft.neighbours(here):
            self._add(here, as_point(np.add(self._point_of(here), self._point_of(place)) / 2), before=place)

    def renumber(self) -> None:
        if (cave := self.selected) and self.draft.places[cave].kind is Kind.CAVE:
            was = {name: self._point_of(name) for name in self.draft.places}
            other = self.draft.next_number(cave)
            self._placed |= {cave: was[other], other: was[cave]}
            self.doubt = self.doubt and tuple(other if place == cave else place for place in self.doubt)
            self.select(other)

    def remove(self) -> None:
        if self.place and self.place.kind is Kind.TRAIL:
            heir = next(iter(self.draft.neighbours(self.place.id)), None)
            self.draft.remove(self.place.id)
            self.select(heir)

    def count_card(self, card: Card, change: int) -> None:
        self.cards[card], self.problem = min(max(self.cards[card] + change, 0), MOST_OF_A_CARD), None

    def save(self) -> bool:
        """Save the board and the deck. If that cannot be done, set `problem` and return False."""
        if sum(self.cards.values()) < SMALLEST_DECK:
            self.problem = say("editor.small_deck", count=SMALLEST_DECK)
            return False
        try:
            added = {name: point for name, point in self._placed.items() if name in self.draft.places}
            self._save(
                self.draft.finished(), self._deck.model_copy(update={"cards": dict(self.cards)}), added
            )
        except UnplayableError as error:
            self.doubt = None
            self.select(next((place for place in error.culprits if place in self.draft.places), None))
            self.problem = say(f"editor.{error.fault}")
            return False
        except (FileError, CalibrationError) as error:
            log.warning("%s", error)
            self.problem = say("problem.file")
            return False
        return True

    def _add(self, beside: str, point: BoardPoint, before: str | None = None) -> None:
        surveyed = np.add(self.draft.places[beside].mm, point) - self._point_of(beside)
        name = self.draft.add(beside, as_point(surveyed), before)
        self._placed[name] = point
        self.select(name)

    def _point_of(self, place: str) -> BoardPoint:
        return self._placed.get(place) or self._points.get(place) or self.draft.places[place].mm
