"""The calibration wizard's pages, as they are drawn. `setup.wizard` decides what is on them."""

from collections.abc import Callable
from functools import partial

from calibration.chart import Mark
from companion.setup.wizard.page import WizardPage, WizardStage
from companion.setup.wizard.wizard import NEW_STREAM, Wizard
from companion.text import LANGUAGE_NAMES
from companion.ui.art import theme
from companion.ui.art.grid import Point
from companion.ui.art.ground import Ground
from companion.ui.art.island import IslandMap
from companion.ui.art.marks import draw_marker, draw_ring
from companion.ui.art.viewport import Viewport
from companion.ui.host import CameraControls
from companion.ui.kivy.setup.picture_layout import KEYS, PICTURE, SIDE, TITLE, TITLE_KEYS
from companion.ui.kivy.toolkit.context import Context
from companion.ui.kivy.toolkit.keyboard import AddressKeyboard
from companion.ui.kivy.toolkit.page import Page
from companion.ui.kivy.toolkit.panel import Offer, Panel

LOUPE, LOCATOR = SIDE.top(SIDE.width), SIDE.bottom(180)
OPTION_HEIGHT = 54
LOUPE_ZOOM = 8


class WizardScreen(Page):
    """The wizard's words and buttons. The picture changes with every frame, so it has a layer of its own."""

    def __init__(self, context: Context) -> None:
        super().__init__(context)
        self._camera = camera = context.host.camera
        self._layout = context.host.files.layout
        self._words = context.catalogue
        self._change_setting = context.change_setting
        self._address = "http://"
        self.layer = _PictureLayer(camera)
        self.add_layer(self.layer)

    def watches(self) -> object:
        page = self._camera.wizard_page
        return page and (
            page.stage,
            page.notes,
            page.advice,
            page.landmark,
            page.problems,
            page.options,
            page.busy,
            page.can_go_on,
        )

    def draw(self) -> None:
        self.layer.is_covered = self._keyboard is not None
        if self._keyboard:
            self._keyboard.draw(self)
            return
        if not (page := self._camera.wizard_page):
            return
        words = self._words
        self.fill(TITLE, theme.RAISED)
        self.heading(TITLE.inset(10, 4), words(f"title_of.{page.stage}"), 25)
        other = next(language for language in LANGUAGE_NAMES if language != words.language)
        switch = partial(self._change_setting, "language", other)  # this is a new owner's first screen
        leave = Offer(words("button.leave"), self._camera.close_wizard)
        self.buttons(TITLE_KEYS, [Offer(LANGUAGE_NAMES[other], switch), leave], 17)
        free = self._draw_options(page)
        if page.markers:
            island = IslandMap(Ground(self._layout), PICTURE.middle(520, 359))
            island.draw_ground(self)
            for piece, marker in page.markers.items():
                draw_marker(self, (island.places | island.marbles)[piece], marker, 15)
        if page.landmark:
            IslandMap(Ground(self._layout), LOCATOR).draw_locator(self, page.landmark)
            free = LOCATOR.y - SIDE.y - 4
        advice = words("wizard.hold_still" if page.busy else page.advice or f"help.{page.stage}")
        problems, notes = ("\n".join(map(words, lines)) for lines in (page.problems, page.notes))
        paragraphs = [(problems, theme.EMBER), (notes, theme.GOOD), (advice, theme.TEXT)]
        self.paragraphs(SIDE.top(free), paragraphs, 18)

        back, onward = KEYS.columns(2)
        can_go_back, can_go_on = page.can_go_back and not page.busy, page.can_go_on and not page.busy
        self.button(back, words("button.back"), self._telling(Wizard.go_back) if can_go_back else None)
        label = words("button.save" if page.stage is WizardStage.TRIAL else "button.next")
        self.button(onward, label, self._telling(Wizard.go_on) if can_go_on else None, theme.GOLD, 20)

    def _draw_options(self, page: WizardPage) -> float:
        """Draw the page's options from the bottom up, and return the height that is left for words."""
        count = len(page.options)
        columns = 3 if count > 4 else 2 if count > 1 else 1
        height = -(-count // columns) * OPTION_HEIGHT
        for option, box in zip(page.options, SIDE.bottom(height).cells(count, columns, 4), strict=True):
            lit = theme.pawn_colour(option.key) if page.stage is WizardStage.PAWNS else theme.EMBER
            choose = self._telling(partial(Wizard.choose, key=option.key))
            choose = self._ask_for_address if option.key == NEW_STREAM else choose
            self.button(box, self._words(option.label), choose, theme.lit(option.selected, lit), 17)
            if option.selected:
                self.icon("cross" if page.markers else "tick", (box.x + 9, box.y + 9), 14, theme.INK)
        return SIDE.height - height - 4

    def _ask_for_address(self) -> None:
        def use(address: str) -> None:
            self._address, self._keyboard = address, None
            if address.rpartition("://")[2]:
                self._camera.tell_wizard(partial(Wizard.use_stream, address=address))

        self._keyboard = AddressKeyboard(self._words, self._address, use)

    def _telling(self, request: Callable[[Wizard], None]) -> Callable[[], None]:
        return partial(self._camera.tell_wizard, request)


class _PictureLayer(Panel):
    def __init__(self, camera: CameraControls) -> None:
        super().__init__()
        self._camera = camera
        self.is_covered = False
        self._page: WizardPage | None = None
        self._held: str | None = None  # the place being dragged
        self._grip: Point = (0, 0)  # from the finger to that place, so that it does not jump
        self._pointer: Mark | None = None

    @property
    def viewport(self) -> Viewport | None:
        page = self._page
        return None if page is None or page.picture is None else Viewport(PICTURE, page.picture)

    def tick(self) -> None:
        if (page := None if self.is_covered else self._camera.wizard_page) is not self._page:
            self._page = page
            self.redraw()

    def draw(self) -> None:
        page, viewport = self._page, self.viewport
        if page is None or viewport is None or page.picture is None:
            return
        viewport.draw(self)
        points = viewport.visible(page.marks)
        if page.stage in (WizardStage.AIM, WizardStage.LANDMARKS, WizardStage.OVERLAY, WizardStage.BLIND):
            for place, point in points.items():
                radius = 6 if place in page.hidden or page.stage is WizardStage.LANDMARKS else 3
                self.disc(point, radius + 1.2, theme.INK)
                self.disc(point, radius, theme.TEXT if place in page.hidden else theme.GOLD)
                if place in page.hidden:
                    self.icon("cross", point, 2 * radius, theme.INK)
        for pawn, place in page.pawns.items():
            if place in points:
                draw_ring(self, points[place], 13, theme.pawn_colour(pawn))
        if self._pointer:
            self._draw_loupe(Viewport(LOUPE, page.picture, LOUPE_ZOOM, self._pointer), self._pointer)

    def _draw_loupe(self, loupe: Viewport, pointer: Mark) -> None:
        """Magnify the spot under the finger, beside the picture, where the finger does not cover it."""
        self.fill(LOUPE.inset(-4), theme.NIGHT, corner=0)
        loupe.draw(self)
        for colour, width in ((theme.INK, 5), (theme.GOLD, 2)):
            self.ring(loupe.point(pointer), 9, colour, width)

    def touched(self, point: Point) -> bool:
        page, viewport = self._page, self.viewport
        if page is None or viewport is None or not viewport.box.holds(point):
            return False
        place = viewport.nearest(page.marks, point, within=24)
        if page.stage is WizardStage.LANDMARKS:
            self._pointer, self._grip = viewport.mark(point), (0, 0)
        elif page.stage is WizardStage.OVERLAY and place:
            x, y = viewport.point(page.marks[place])
            self._held, self._pointer, self._grip = place, page.marks[place], (x - point[0], y - point[1])
        elif page.stage is WizardStage.BLIND and place:
            self._camera.tell_wizard(partial(Wizard.choose, key=place))
        self.redraw()
        return True

    def dragged(self, point: Point) -> None:
        if self._pointer and (viewport := self.viewport):
            self._pointer = viewport.mark((point[0] + self._grip[0], point[1] + self._grip[1]))
            if self._held:
                self._camera.tell_wizard(partial(Wizard.drag, place=self._held, mark=self._pointer))
            self.redraw()

    def released(self, point: Point) -> None:
        if self._pointer:
            if not self._held:
                self._camera.tell_wizard(partial(Wizard.point_out, mark=self._pointer))
            self._held = self._pointer = None
            self.redraw()
