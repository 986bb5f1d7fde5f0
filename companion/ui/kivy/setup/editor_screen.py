"""Check my board: the map over the owner's own picture, and the deck."""

from collections.abc import Callable
from functools import partial

from companion.rules.board import Kind
from companion.rules.cards import Card
from companion.setup.board_editor.editor import Editor, Tool
from companion.storage.config.board_file import PlaceEntry
from companion.text import Catalogue, say
from companion.ui.art import theme
from companion.ui.art.grid import Point
from companion.ui.art.marks import draw_ring
from companion.ui.art.theme import Colour
from companion.ui.art.viewport import Viewport
from companion.ui.kivy.setup.picture_layout import COLUMN, PICTURE, TITLE, TITLE_KEYS
from companion.ui.kivy.toolkit.page import BODY
from companion.ui.kivy.toolkit.panel import Offer, Panel

WORDS, BUTTONS = COLUMN.rows([..., 218])
ZOOM = 2.4
SHADED_KINDS = (Kind.TRAIL, Kind.SORCERER_STEP, Kind.SUMMIT)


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
        self.heading(TITLE.inset(10, 4), self._title(), 25)
        leave, save = (
            Offer(words("button.leave"), self._close),
            Offer(words("button.save"), self._save, theme.GOLD),
        )
        self.buttons(TITLE_KEYS, [leave, save])
        if self._on_deck:
            self._draw_deck()
            return
        self._draw_map()
        self.paragraphs(WORDS, self._explanation(), 24 if is_asking else 17)
        offers = (
            self._answers()
            if is_asking
            else self._place_buttons(place)
            if place
            else self._overview_buttons()
        )
        self.buttons(BUTTONS.bottom(28 * len(offers) - 6), offers, 20 if is_asking else 16, across=2)

    def acted(self) -> None:
        self.redraw()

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
        """Ring the spaces that are being asked about, and cover none of them."""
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
                self.letter(point, str(place.number or name[-1].upper()), 14, theme.INK)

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

    def _answers(self) -> list[Offer]:
        editor, words = self.editor, self._words
        return [
            Offer(words("button.yes"), editor.settle_doubt, theme.GOOD),
            Offer(words("button.no"), editor.answer_no, theme.EMBER),
            Offer(words("editor.skip"), editor.next_doubt),
            Offer(words("editor.whole_board"), partial(editor.select, None)),
        ]

    def _overview_buttons(self) -> list[Offer]:
        editor, words = self.editor, self._words
        doubts = len(editor.draft.doubts())
        label = words(say("editor.doubts", count=doubts) if doubts else "editor.no_doubts")
        return [
            Offer(label, editor.walk_doubts if doubts else None, theme.GOOD),
            Offer(words("button.cards"), self._toggle_deck),
        ]

    def _place_buttons(self, place: PlaceEntry) -> list[Offer]:
        editor, draft, words, is_shaded = (
            self.editor,
            self.editor.draft,
            self._words,
            place.kind in SHADED_KINDS,
        )
        if place.kind is Kind.CAVE:
            look = Offer(words(say("editor.number", number=place.number)), editor.renumber)
        else:
            shade = words("editor.dark" if place.shade == "dark" else "editor.light")
            look = Offer(shade, partial(draft.flip_shade, place.id) if is_shaded else None)
        harm = "editor.water" if place.kind is Kind.BRIDGE else "editor.safe"
        pit = words(say("editor.sent_to", marker=place.pit[-1].upper()) if place.pit else harm)

        def tool(key: str, which: Tool) -> Offer:
            return Offer(
                words(key), partial(editor.take_up, which), theme.lit(editor.tool is which, theme.EMBER)
            )

        return [
            look,
            Offer(pit, partial(draft.next_pit, place.id) if is_shaded else None),
            tool("editor.link", Tool.LINK),
            Offer(words("editor.add"), None) if place.kind is Kind.PIT else tool("editor.add", Tool.ADD),
            Offer(words("editor.remove"), editor.remove if place.kind is Kind.TRAIL else None),
            Offer(words("editor.whole_board"), partial(editor.select, None)),
            Offer(words("editor.skip"), editor.next_doubt if editor.doubt else None),
            Offer(words("editor.settled"), editor.settle_doubt if editor.doubt else None, theme.GOOD),
        ]

    def _draw_deck(self) -> None:
        editor, words, (cards, foot) = self.editor, self._words, BODY.rows([..., 50], 2)
        for card, row in zip(Card, cards.cells(len(Card), 2, 1, downwards=True), strict=True):
            name, fewer, count, more = row.inset(4, 0).columns([..., 56, 56, 56], 2)
            self.fill(row.inset(4, 0), theme.PANEL)
            self.label(name.inset(8, 0), words(f"card.{card}"), 19)
            self.button(fewer, "-", partial(editor.count_card, card, -1), size=26, is_a_key=True)
            self.text(count, str(editor.cards[card]), 22, bold=True)
            self.button(more, "+", partial(editor.count_card, card, 1), size=26, is_a_key=True)
        total, back = foot.inset(4, 0).columns([..., 150])
        line = editor.problem or say("editor.total", count=sum(editor.cards.values()))
        self.label(total, words(line), 18, theme.EMBER if editor.problem else theme.TEXT)
        self.button(back, words("editor.whole_board"), self._toggle_deck, size=16)

    def _toggle_deck(self) -> None:
        self._on_deck = not self._on_deck

    def _save(self) -> None:
        if self.editor.save():
            self._close()
