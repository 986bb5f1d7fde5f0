"""The column beside the map: what the referee has to say, and what can be answered."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import NamedTuple

from companion.referee.mode import viewing_in
from companion.referee.views.move_ends import End
from companion.referee.views.table_view import TableView
from companion.rules.actions import Move, Roll
from companion.rules.refusals import Rule
from companion.text import Message
from companion.ui.art import theme
from companion.ui.art.grid import FINGER, Box
from companion.ui.art.marks import draw_marker
from companion.ui.kivy.context import Context, Goto
from companion.ui.kivy.panel import Panel, TouchArea

COLUMN = Box(510, 66, 284, 286)
ROW = FINGER + 4
NEWS_LINE = 24
MOST_ACROSS = 5


class _Option(NamedTuple):
    label: str
    action: Callable[[], None]
    selected: bool = False
    icon: str | None = None


def draw_sidebar(panel: Panel, context: Context, view: TableView) -> None:
    """Filled from the bottom: the answers, the legal ends, then words in the room that is left."""

    def lines(messages: Sequence[Message]) -> str:
        return "\n".join(map(context.words, messages))

    paragraphs = [(lines(view.warnings), theme.EMBER), (lines(view.details), theme.TEXT)]
    bottom = _draw_options(panel, _options(context, view), COLUMN.y + COLUMN.height)
    if view.ends and not viewing_in(view.mode):
        wanted = sum(22 * (len(text) // 30 + 1) + 8 for text, _ in paragraphs if text)
        bottom = _draw_ends(panel, context, view, COLUMN.y + min(wanted, 112), bottom)
    top = COLUMN.y + panel.paragraphs(
        Box(COLUMN.x + 2, COLUMN.y, COLUMN.width - 4, bottom - COLUMN.y), paragraphs, 19
    )
    if count := min(len(view.news), int((bottom - top) // (NEWS_LINE + 6))):
        box = Box(COLUMN.x + 2, top, COLUMN.width - 4, bottom - top)
        panel.text(
            box._replace(y=max(top, bottom - 40 * count), height=min(box.height, 40 * count)),
            lines(view.news[-count:]),
            16,
            theme.FAINT,
            align="left",
        )


def _options(context: Context, view: TableView) -> list[_Option]:
    options = [
        _Option(
            context.words(choice.label),
            partial(context.choose, view, choice.command),
            choice.selected,
            f"die_{choice.command.pips}" if isinstance(choice.command, Roll) else None,
        )
        for choice in view.choices
    ]
    if view.rule not in (None, Rule.WHICH_PATH, Rule.TAP_THE_DIE):
        options.append(_Option(context.words("button.why"), partial(context.go, Goto.WHY)))
    if view.overruled and not options:
        options.append(_Option(context.words("button.mend"), partial(context.go, Goto.MEND)))
    return options


def _draw_options(panel: Panel, options: list[_Option], bottom: float) -> float:
    """Returns the new bottom."""
    across = {1: 1, 2: 2, 4: 2}.get(len(options), 3)
    height = -(-len(options) // across) * ROW
    for option, box in zip(options, _above(bottom, height).cells(len(options), across, 4), strict=True):
        if option.icon:
            panel.fill(box, theme.RAISED)
            panel.icon(option.icon, box.centre, 46)
            panel.touch_areas.append(TouchArea(box, option.label, option.action))
        else:
            panel.button(
                box, option.label, option.action, theme.EMBER if option.selected else theme.RAISED, 17
            )
            if option.selected:
                panel.icon("fireball", (box.x + 8, box.y + 7), 24)
    return bottom - height


def _draw_ends(panel: Panel, context: Context, view: TableView, top: float, bottom: float) -> float:
    """Each repeats its marker on the map, which must do alone when there are too many."""
    count, room = len(view.ends), int((bottom - top + 4) // ROW)
    if count > MOST_ACROSS * room:
        return bottom
    across = -(-count // room)
    height = -(-count // across) * ROW
    for (place, end), box in zip(
        view.ends.items(), _above(bottom, height).cells(count, across, 4), strict=True
    ):
        panel.fill(box, theme.GOLD)
        panel.fill(box.inset(2), theme.PANEL, corner=6)
        _describe(panel, context, end, box, across)
        panel.touch_areas.append(TouchArea(box, end.marker, partial(context.choose, view, Move(place))))
    return bottom - height


def _describe(panel: Panel, context: Context, end: End, box: Box, across: int) -> None:
    """The narrower the button, the more of its words give way to pictures."""
    (x, y, width, height), icons = box, [*end.prizes, *["shield"] * end.safe]
    first, *others = map(context.words, end.traits)
    if across == 1:
        draw_marker(panel, (x + 25, y + height / 2), end.marker, 17)
        for number, icon in enumerate(icons):
            panel.icon(icon, (x + width - 18 - 26 * number, y + 16), 24)
        heading = Box(x + 50, y + 2, width - 56 - 26 * len(icons), 27 if others else height - 4)
        panel.text(heading, first, 20, bold=True, align="left")
        panel.text(Box(x + 50, y + 28, width - 54, 19), " \N{MIDDLE DOT} ".join(others[:2]), 15, align="left")
    elif across == 2:
        draw_marker(panel, (x + 19, y + 17 + 8 * (not icons)), end.marker, 12)
        for number, icon in enumerate(icons[:2]):
            panel.icon(icon, (x + 12 + 16 * number, y + 39), 17)
        panel.text(Box(x + 37, y + 4, width - 43, height - 8), first, 17, bold=True, align="left")
    else:
        draw_marker(panel, (x + (22 if across == 3 else width / 2), y + height / 2), end.marker, 16)
        for number, icon in enumerate(icons[:2] if across == 3 else ()):
            panel.icon(icon, (x + 54 + 22 * number, y + height / 2), 23)


def _above(bottom: float, height: float) -> Box:
    return Box(COLUMN.x, bottom - height + 4, COLUMN.width, height - 4)
