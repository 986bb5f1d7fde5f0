"""Check my board: the map over the owner's own picture, and the deck."""

from collections.abc import Callable
from functools import partial

from companion.rules.board import Kind
from companion.rules.cards import Card
from companion.setup.board_editor.editor import Editor, Tool
from companion.storage.config.board_file import PlaceEntry
from companion.text import Catalogue, say
from companion.ui.art import theme
from companion.ui.art.grid import Box, Point
from companion.ui.art.marks import draw_ring
from companion.ui.art.theme import Colour
from companion.ui.art.viewport import Viewport
from companion.ui.kivy.toolkit.panel import Panel

TITLE = Box(6, 4, 536, 50)
PICTURE = Box(6, 58, 520, 416)
WORDS = Box(534, 58, 260, 184)
BUTTONS = Box(534, 248, 260, 226)
ZOOM = 2.4
SHADED_KINDS = (Kind.TRAIL, Kind.SORCERER_STEP, Kind.SUMMIT)

Entry = tuple[str, Callable[[], None] | None, Colour]  # of a button


class EditorScreen(Panel):
    """The screen of "Check my board", and of the deck."""

    def __init__(self, editor: Editor, catalogue: Catalogue, close: Callable[[], None]) -> None:
        super().__init__()
        self.editor = editor
        self._words = catalogue
        self._close = close
        self._on_deck = False

    @property
    def viewport(self) -> Viewport:
        editor = self.editor
        if editor.selected is None:
            return Viewport(PICTURE, editor.chart.picture)
        return Viewport(PICTURE, editor.chart.picture, ZOOM, editor.marks[editor.selected])

    def draw(self) -> None:
        words, place, is_asking = self._words, self.editor.place, self.editor.is_asking
        self.fill(TITLE, theme.RAISED)
        self.text(Box(16, 8, 520, 42), self._title(), 25, bold=True, align="left")
        self.button(Box(548, 4, 110, 50), words("button.leave"), self._close, size=17)
        self.button(Box(664, 4, 130, 50), words("button.save"), self._save, theme.GOLD, 18)
        if self._on_deck:
            self._draw_deck()
            return
        self._draw_map()
        self.paragraphs(WORDS, self._explanation(), 24 if is_asking else 17)
        entries = (
            self._answers()
            if is_asking
            else self._place_buttons(place)
            if place
            else self._overview_buttons()
        )
        boxes = [box for row in BUTTONS.rows(4, 4) for box in row.columns(2, 4)]
        for (label, action, colour), box in zip(entries, boxes[-len(entries) :], strict=True):
            self.button(box, label, action and self._doing(action), colour, 20 if is_asking else 16)

    def touched(self, point: Point) -> bool:
        viewport = self.viewport
        if not self._on_deck and viewport.box.holds(point):
            within = 14 if self.editor.tool is Tool.ADD else 26
            self.editor.tap(viewport.mark(point), viewport.nearest(self.editor.marks, point, within))
            self.redraw()
        return True

    def _title(self) -> str:
        editor, words = self.editor, self._words
        if editor.doubt:
            return words(say("editor.progress", count=editor.progress[0], total=editor.progress[1]))
        if editor.place:
            return words.place(editor.place.id)
        return words("button.cards" if self._on_deck else "button.check_board")

    def _draw_question(self, points: list[Point]) -> None:
        """Nothing covers the real spaces, which are what is being asked about."""
        for point in points:
            draw_ring(self, point, 27, theme.GOLD)

    def _draw_map(self) -> None:
        editor, viewport = self.editor, self.viewport
        viewport.draw(self)
        radius = 7 if editor.selected else 5
        places, points = editor.draft.places, viewport.visible(editor.marks, margin=radius)
        if editor.is_asking and editor.doubt:
            self._draw_question([points[place] for place in editor.doubt if place in points])
            if editor.has_picture:
                return
        rubble = [(place.id, place.rubble) for place in places.values() if place.rubble]
        for ends in [*(link.between for link in editor.draft.links.values()), *rubble]:
            if all(end in points for end in ends):
                in_doubt = ends == editor.doubt
                self.line([points[end] for end in ends], theme.INK, 4)
                self.line(
                    [points[end] for end in ends], theme.RUBY if in_doubt else theme.TEXT, radius / 2 - 1
                )
        pits = [place.id for place in places.values() if place.kind is Kind.PIT]
        for name, point in points.items():
            place = places[name]
            zone = name if place.kind is Kind.PIT else place.pit
            colour = theme.ZONES[pits.index(zone) % len(theme.ZONES)] if zone else theme.TEXT
            if place.kind is Kind.BRIDGE:
                colour = theme.SEA
            if name == editor.selected or name in (editor.doubt or ()):
                self.ring(point, radius + 11, theme.GOLD if name == editor.selected else theme.RUBY, 4)
            size = max(radius, 10) if place.kind in (Kind.PIT, Kind.CAVE) else radius
            self.disc(point, size + 1.5, theme.INK)
            self.disc(point, size, colour)
            if place.shade:  # inside the colour of its pit
                self.disc(point, 0.72 * size, theme.INK if place.shade == "dark" else theme.TEXT)
            if place.kind in (Kind.PIT, Kind.CAVE):
                self.text(
                    Box.around(point, size), str(place.number or name[-1].upper()), 14, theme.INK, bold=True
                )

    def _explanation(self) -> list[tuple[str, Colour]]:
        editor, words = self.editor, self._words
        problem = (words(editor.problem) if editor.problem else "", theme.EMBER)
        if editor.tool is not Tool.SELECT:
            return [
                (words("editor.link_help" if editor.tool is Tool.LINK else "editor.add_help"), theme.GOLD)
            ]
        if not (editor.is_asking and editor.doubt and (place := editor.place)):
            advice = (
                "editor.mend_help"
                if editor.doubt
                else "editor.place_help"
                if editor.place
                else "editor.overview"
            )
            return [problem, (words(advice), theme.TEXT)]
        about = "link" if len(editor.doubt) == 2 else "cave" if place.number else place.shade or "place"
        return [(words(say(f"editor.doubt_{about}", number=place.number)), theme.GOLD)]

    def _answers(self) -> list[Entry]:
        editor, words = self.editor, self._words
        return [
            (words("button.yes"), editor.settle_doubt, theme.GOOD),
            (words("button.no"), editor.answer_no, theme.EMBER),
            (words("editor.skip"), editor.next_doubt, theme.RAISED),
            (words("editor.whole_board"), partial(editor.select, None), theme.RAISED),
        ]

    def _overview_buttons(self) -> list[Entry]:
        editor, words = self.editor, self._words
        doubts = len(editor.draft.doubts())
        return [
            (
                words(say("editor.doubts", count=doubts) if doubts else "editor.no_doubts"),
                editor.walk_doubts if doubts else None,
                theme.GOOD,
            ),
            (words("button.cards"), self._toggle_deck, theme.RAISED),
        ]

    def _place_buttons(self, place: PlaceEntry) -> list[Entry]:
        editor, draft, words, plain = self.editor, self.editor.draft, self._words, theme.RAISED
        if place.kind is Kind.CAVE:
            look: Entry = (
                words(say("editor.number", number=place.number)),
                editor.renumber,
                plain,
            )
        else:
            shade = words("editor.dark" if place.shade == "dark" else "editor.light")
            look = (shade, partial(draft.flip_shade, place.id) if place.kind in SHADED_KINDS else None, plain)
        harm = "editor.water" if place.kind is Kind.BRIDGE else "editor.safe"
        pit = words(say("editor.sent_to", marker=place.pit[-1].upper()) if place.pit else harm)

        def tool(key: str, which: Tool) -> Entry:
            return words(key), partial(editor.take_up, which), theme.EMBER if editor.tool is which else plain

        return [
            look,
            (pit, partial(draft.next_pit, place.id) if place.kind in SHADED_KINDS else None, plain),
            tool("editor.link", Tool.LINK),
            tool("editor.add", Tool.ADD)
            if place.kind is not Kind.PIT
            else (words("editor.add"), None, plain),
            (words("editor.remove"), editor.remove if place.kind is Kind.TRAIL else None, plain),
            (words("editor.whole_board"), partial(editor.select, None), plain),
            (words("editor.skip"), editor.next_doubt if editor.doubt else None, plain),
            (words("editor.settled"), editor.settle_doubt if editor.doubt else None, theme.GOOD),
        ]

    def _draw_deck(self) -> None:
        editor, words = self.editor, self._words
        boxes = [row for column in Box(6, 58, 788, 363).columns(2, 20) for row in column.rows(7, 2)]
        for card, (x, y, width, height) in zip(Card, boxes, strict=True):
            self.fill(Box(x, y, width, height), theme.PANEL)
            self.text(Box(x + 10, y, width - 190, height), words(f"card.{card}"), 19, align="left")
            fewer, count, more = Box(x + width - 176, y, 176, height).columns(3, 2)
            self.button(fewer, "-", self._doing(partial(editor.count_card, card, -1)), size=26, is_a_key=True)
            self.text(count, str(editor.cards[card]), 22, bold=True)
            self.button(more, "+", self._doing(partial(editor.count_card, card, 1)), size=26, is_a_key=True)
        total = words(editor.problem or say("editor.total", count=sum(editor.cards.values())))
        self.text(
            Box(10, 424, 620, 50), total, 18, theme.EMBER if editor.problem else theme.TEXT, align="left"
        )
        self.button(
            Box(644, 426, 150, 50), words("editor.whole_board"), self._doing(self._toggle_deck), size=16
        )

    def _toggle_deck(self) -> None:
        self._on_deck = not self._on_deck

    def _save(self) -> None:
        if self.editor.save():
            self._close()
        else:
            self.redraw()

    def _doing(self, action: Callable[[], None]) -> Callable[[], None]:
        def do() -> None:
            action()
            self.redraw()

        return do
