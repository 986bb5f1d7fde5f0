"""Test my table: each task beside the live picture, and then the verdict."""

from collections.abc import Callable
from functools import partial

from companion.diagnostics.table_test.guide import TableTestGuide, TableTestPage
from companion.diagnostics.table_test.tasks import Task, Topic
from companion.ui.art import theme
from companion.ui.art.marks import draw_marker, draw_ring
from companion.ui.art.viewport import Viewport
from companion.ui.host import CameraControls
from companion.ui.kivy.setup import picture_layout
from companion.ui.kivy.toolkit.context import Context, Goto
from companion.ui.kivy.toolkit.page import BODY, FOOT, SHEET, Page
from companion.ui.kivy.toolkit.panel import Offer, Panel
from hardware.buttons import Button, Key

PROGRESS = BODY.top(8)
PICTURE, WORDS = (box.bottom(box.height - 14) for box in (picture_layout.PICTURE, picture_layout.SIDE))
SMALL_PICTURE, REMEDIES = SHEET.bottom(SHEET.height - 14).columns([340, ...], 10)
MOST_REMEDIES = 4


class TableTestScreen(Page):
    """The test's words and buttons. The picture changes with every frame, so it has a layer of its own."""

    def __init__(self, context: Context, then: Callable[[Goto], None]) -> None:
        """Show the test. `then` is told of a screen that is to follow this one."""
        super().__init__(context)
        self._camera = context.host.camera
        self._then = then
        self.add_layer(_PictureLayer(self._camera))

    def watches(self) -> object:
        page = self._camera.table_test_page
        return page and (page.done, page.note, page.can_insist)

    def pressed(self, button: Button) -> None:
        if button is Key.OK and (page := self._camera.table_test_page) and page.can_insist:
            self._camera.tell_table_test(TableTestGuide.insist)

    def draw(self) -> None:
        if not (page := self._camera.table_test_page):
            return
        for number, box in enumerate(PROGRESS.columns(page.total, 4)):
            self.fill(box, theme.GOLD if number < page.done else theme.RAISED, corner=3)
        if page.task:
            self._draw_task(page, page.task)
        else:
            self._draw_verdict(page)

    def _draw_task(self, page: TableTestPage, task: Task) -> None:
        words, tell = self.words, self._camera.tell_table_test
        self.title(words("button.table_test"), self._camera.close_table_test)
        paragraphs = [
            (words(f"task.{task.topic}"), theme.TEXT),
            (words(page.note) if page.note else "", theme.EMBER),
            (words("table_test.how" if page.done else "table_test.welcome"), theme.FAINT),
        ]
        self.paragraphs(WORDS, paragraphs, 20)
        insist = partial(tell, TableTestGuide.insist) if page.can_insist else None
        skip = Offer(words("table_test.skip"), partial(tell, TableTestGuide.skip))
        self.buttons(picture_layout.KEYS, [skip, Offer(words("table_test.done"), insist, theme.GOLD)])

    def _draw_verdict(self, page: TableTestPage) -> None:
        words = self.words
        outcome = "mend" if page.troubles else "unfinished" if page.skipped else "ready"
        self.title(words(f"verdict.{outcome}"), self._camera.close_table_test)
        remedies = [
            (f"{number}. {words(trouble.remedy)}", theme.TEXT)
            for number, trouble in enumerate(page.troubles[:MOST_REMEDIES], 1)
        ]
        self.paragraphs(
            REMEDIES,
            remedies
            or [(words(f"verdict.{outcome}_detail"), theme.GOOD), (words("verdict.check_board"), theme.TEXT)],
            20,
        )
        offers = [
            Offer(words("table_test.again"), self._camera.open_table_test),
            Offer(words("button.calibrate"), self._calibrate),
            Offer(words("button.check_board"), self._check_board, theme.lit(not page.troubles, theme.GOLD)),
        ]
        self.buttons(FOOT, offers)

    def _calibrate(self) -> None:
        self._camera.close_table_test()
        self._camera.open_wizard()

    def _check_board(self) -> None:
        self._then(Goto.EDITOR)
        self._camera.close_table_test()


class _PictureLayer(Panel):
    def __init__(self, camera: CameraControls) -> None:
        super().__init__()
        self._camera = camera
        self._page: TableTestPage | None = None

    def tick(self) -> None:
        if self._camera.table_test_page is not self._page:
            self._page = self._camera.table_test_page
            self.redraw()

    def draw(self) -> None:
        if not (page := self._page):
            return
        viewport = Viewport(PICTURE if page.task else SMALL_PICTURE, page.picture)
        viewport.draw(self)
        points = {name: viewport.point(mark) for name, mark in page.marks.items()}
        if task := page.task:
            for pawn, place in task.pawns.items():
                draw_ring(
                    self, points[place], 11 if task.topic is Topic.CROWDED else 15, theme.pawn_colour(pawn)
                )
                if pawn in page.right:
                    self.tick_mark((points[place][0] + 18, points[place][1] - 18), 11)
            if task.marble:
                draw_ring(self, points[task.marble], 20, theme.GOLD)
        for number, trouble in enumerate(page.troubles[:MOST_REMEDIES], 1):
            for point in (points[place] for place in trouble.places if place in points):
                draw_marker(self, point, str(number), 8, theme.EMBER)
