"""The self-test: the doctor's findings, and the checks that need a person to look, listen or press."""

from concurrent.futures import Future
from functools import partial
from pathlib import Path

from companion.diagnostics.doctor import Finding
from companion.referee.cues import Cue
from companion.text import say
from companion.ui.art import theme
from companion.ui.art.grid import PAGE, SCREEN, Box
from companion.ui.art.viewport import Viewport
from companion.ui.kivy.toolkit.context import Context, Goto
from companion.ui.kivy.toolkit.page import BODY, Page
from companion.ui.kivy.toolkit.panel import Offer, Panel
from hardware.buttons import Button, Key

FINDINGS, _COLUMN = BODY.columns([..., 284], 8)
LIVE, BOX_KEYS, BOX_SEATS, NOTE, TESTS = _COLUMN.rows([160, 28, 28, ..., 54], 5)
CORNERS = [Box(x, y, 70, 70) for y in (0, SCREEN[1] - 70) for x in (0, SCREEN[0] - 70)]
REFRESH_S = 1


class SelfTestScreen(Page):
    """The doctor's findings, with tests of the buttons, the touchscreen and the sound."""

    def __init__(self, context: Context) -> None:
        super().__init__(context)
        self._pressed: set[Button] = set()
        self._corners: list[Box] = []  # still to be touched
        self._touch_works = False
        self._report: Future[Path] | None = None
        self._findings: list[Finding] = []
        self._second: int | None = None
        self._live = _Live(context)
        self.add_layer(self._live)

    def watches(self) -> object:
        host = self.context.host
        if (second := int(host.clock() / REFRESH_S)) != self._second:
            self._second, self._findings = second, host.findings(self.context.loudspeaker.works())
            host.light({second % 4})
        return second, self._report and self._report.done()

    def pressed(self, button: Button) -> None:
        self._pressed.add(button)
        self.redraw()

    def draw(self) -> None:
        words = self.words
        self._live.opacity = 0 if self._corners else 1
        if self._corners:
            task, close = PAGE.middle(560, 176).rows([..., 56], 20)
            self.text(task, words("test.corners"), 26)
            self.button(close.middle(180, 56), words("button.close"), self._corners.clear)
            for corner in self._corners:
                self.button(corner, "+", partial(self._touch, corner), theme.GOLD, 34)
            return
        self.title(words("button.self_test"), self._leave)
        for finding, row in zip(self._findings, FINDINGS.rows(max(len(self._findings), 9), 2), strict=False):
            mark, name, advice = row.inset(2, 1).columns([32, 96, ...], 2)
            self.fill(row, theme.PANEL)
            self.icon(
                "tick" if finding.ok else "cross", mark.centre, 22, theme.GOOD if finding.ok else theme.EMBER
            )
            self.heading(name, words(f"check.{finding.check}"), 16)
            self.label(advice, words(finding.advice).strip(), 15)
        self._draw_buttons()
        self.label(NOTE, self._note(), 15, theme.GOLD if self._report else theme.FAINT)
        offers = [
            Offer(words("test.touch"), partial(self._corners.extend, CORNERS), theme.lit(self._touch_works)),
            Offer(words("check.sound"), self._sound),
            Offer(
                words("test.report"), None if self._report and not self._report.done() else self._write_report
            ),
        ]
        self.buttons(TESTS, offers, 16)

    def _draw_buttons(self) -> None:
        keys: list[Button] = [*Key, *range(4)]
        boxes = BOX_KEYS.columns(3, 4) + BOX_SEATS.columns(4, 4)
        for button, box in zip(keys, boxes, strict=True):
            name = self.words(f"button.{button.name.lower()}") if isinstance(button, Key) else str(button + 1)
            self.fill(box, theme.GOOD if button in self._pressed else theme.PANEL)
            self.text(box, name, 15, theme.INK if button in self._pressed else theme.TEXT, bold=True)
            if self._second is not None and button == self._second % 4:
                self.disc((box.x + 12, box.centre[1]), 6, theme.GOLD)

    def _note(self) -> str:
        if not self._report:
            return self.words("test.buttons")
        if not self._report.done():
            return self.words("test.writing")
        if error := self._report.exception():
            return self.words(say("test.failed", reason=error))
        path = self._report.result()
        saved = say(
            "test.kept" if path.is_relative_to(self.context.host.files.home.folder) else "test.on_stick",
            name=path.name,
        )
        return f"{self.words(saved)} {self.words('test.privacy')}"

    def _touch(self, corner: Box) -> None:
        self._corners.remove(corner)
        self._touch_works = not self._corners

    def _sound(self) -> None:
        self.context.loudspeaker.play(Cue.JEWEL)
        self.context.loudspeaker.say(self.words("title"), self.context.catalogue.language)

    def _write_report(self) -> None:
        self._report = self.context.host.write_report()

    def _leave(self) -> None:
        view = self.context.view
        self.context.host.light(view.lit if view else set())
        self.context.go(Goto.MENU)


class _Live(Panel):
    def __init__(self, context: Context) -> None:
        super().__init__()
        self._camera = context.host.camera
        self._picture = self._camera.picture

    def tick(self) -> None:
        if self._camera.picture is not self._picture:
            self._picture = self._camera.picture
            self.redraw()

    def draw(self) -> None:
        self.fill(LIVE, theme.PANEL)
        if self._picture is None:
            self.icon("eye", LIVE.centre, 60, theme.DIM)
        else:
            Viewport(LIVE, self._picture).draw(self)
