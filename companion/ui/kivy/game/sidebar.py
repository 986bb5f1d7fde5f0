"""The column beside the map: what the referee has to say, and what can be answered."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import NamedTuple

from companion.referee.commands import MarkHit
from companion.referee.mode import viewing_in
from companion.referee.views.move_ends import End
from companion.referee.views.table_view import TableView
from companion.rules.actions import Move, Roll
from companion.rules.refusals import Rule
from companion.text import Message
from companion.ui.art import theme
from companion.ui.art.grid import FINGER, Box
from companion.ui.art.marks import draw_marker
from companion.ui.kivy.toolkit.context import Context, Goto
from companion.ui.kivy.toolkit.panel import Panel, TouchArea

ROW = FINGER + 4
NEWS_LINE = 24
MOST_ACROSS = 5


class _Option(NamedTuple):
    label: str
    action: Callable[[], None]
    selected: bool = False
    icon: str | None = None
    seat: int | None = None  # whose shape it bears


def draw_sidebar(panel: Panel, context: Context, view: TableView, notice: Message | None) -> None:
    """Filled from the bottom: the answers, the legal ends, then words in the room that is left."""

    def lines(messages: Sequence[Message]) -> str:
        return "\n".join(map(context.words, messages))

    (_, _, column, is_large), viewing = context.layout, viewing_in(view.mode)
    column = column._replace(x=510, width=284) if viewing else column  # the hand is wider than a small map
    warnings, details, news = (*filter(None, [notice]), *view.warnings), view.details, view.news
    if is_large:  # room for one thing only. Those that the map also shows can go.
        details = () if warnings else details[:2]
        news = () if warnings or details else news[-1:]
    paragraphs = [(lines(warnings), theme.EMBER), (lines(details), theme.TEXT)]
    free = _draw_options(panel, view, _options(context, view), column, 26 if is_large else 17)
    if viewing and viewing.shown:
        free = context.layout.advice._replace(height=context.layout.advice.height - ROW)  # less its button
    elif view.ends and not viewing:
        wanted = sum((36 if is_large else 22) * (len(text) // 28 + 1) + 8 for text, _ in paragraphs if text)
        free = _draw_ends(panel, context, view, free, min(wanted, 124))
    x, y, width, height = free.x + 2, free.y, free.width - 4, free.height
    used = panel.paragraphs(Box(x, y, width, height), paragraphs, 32 if is_large else 19)
    line = 2 * NEWS_LINE if is_large else NEWS_LINE
    if count := min(len(news), int((height - used) // (line + 12))):
        room = min(height - used, (120 if is_large else 40) * count)
        box = Box(x, y + height - room, width, room)
        panel.text(box, lines(news[-count:]), 30 if is_large else 16, theme.FAINT, align="left")


def _options(context: Context, view: TableView) -> list[_Option]:
    options = [
        _Option(
            context.words(choice.label),
            partial(context.choose, view, choice.command),
            choice.selected,
            f"die_{choice.command.pips}" if isinstance(choice.command, Roll) else None,
            choice.command.seat if isinstance(choice.command, MarkHit) else None,
        )
        for choice in view.choices
    ]
    if view.rule not in (None, Rule.WHICH_PATH, Rule.TAP_THE_DIE):
        options.append(_Option(context.words("button.why"), partial(context.go, Goto.WHY)))
    if view.overruled and not options:
        options.append(_Option(context.words("button.mend"), partial(context.go, Goto.MEND)))
    return options


def _draw_options(panel: Panel, view: TableView, options: list[_Option], free: Box, size: float) -> Box:
    """Returns the room that is left."""
    across = min(len(options) or 1, 2 if len(options) < 5 else 3)
    height = -(-len(options) // across) * ROW
    for option, box in zip(options, _foot(free, height).cells(len(options), across, 4), strict=True):
        if option.icon:
            panel.fill(box, theme.RAISED)
            panel.icon(option.icon, box.centre, 46)
            panel.touch_areas.append(TouchArea(box, option.label, option.action))
        elif option.seat is None:
            panel.button(box, option.label, option.action, size=size)
        else:
            _draw_player(panel, view, option, option.seat, box, size)
    return free._replace(height=free.height - height)


def _draw_player(panel: Panel, view: TableView, option: _Option, seat: int, box: Box, size: float) -> None:
    """One who was hit is lit, and has a flame too."""
    panel.fill(box, theme.TEXT if option.selected else theme.RAISED)
    panel.pawn((box.x + 21, box.centre[1]), seat, view.seats[seat].pawn, 32)
    ink = theme.INK if option.selected else theme.TEXT
    panel.text(
        Box(box.x + 41, box.y + 2, box.width - 44, box.height - 4),
        option.label,
        size,
        ink,
        bold=True,
        align="left",
    )
    if option.selected:
        panel.icon("fireball", (box.x + box.width - 12, box.y + 6), 26)
    panel.touch_areas.append(TouchArea(box, option.label, option.action))


def _draw_ends(panel: Panel, context: Context, view: TableView, free: Box, for_words: float) -> Box:
    """Each repeats its marker on the map, which must do alone when there are too many."""
    count, room = len(view.ends), int((free.height - for_words + 4) // ROW)
    if count > MOST_ACROSS * room:
        return free
    across = -(-count // room)
    height = -(-count // across) * ROW
    for (place, end), box in zip(view.ends.items(), _foot(free, height).cells(count, across, 4), strict=True):
        panel.fill(box, theme.GOLD)
        panel.fill(box.inset(2), theme.PANEL, corner=6)
        _describe(panel, context, end, box, across)
        panel.touch_areas.append(TouchArea(box, end.marker, partial(context.choose, view, Move(place))))
    return free._replace(height=free.height - height)


def _describe(panel: Panel, context: Context, end: End, box: Box, across: int) -> None:
    """The narrower the button, the more of its words give way to pictures."""
    (x, y, width, height), icons = box, [*end.prizes, *["shield"] * end.safe]
    first, *others = map(context.words, end.traits)
    if across == 1:
        others = [] if context.layout.is_large else others
        draw_marker(panel, (x + 25, y + height / 2), end.marker, 17)
        for number, icon in enumerate(icons):
            panel.icon(icon, (x + width - 18 - 26 * number, y + 16), 24)
        heading = Box(x + 50, y + 2, width - 56 - 26 * len(icons), 27 if others else height - 4)
        panel.text(heading, first, 28 if context.layout.is_large else 20, bold=True, align="left")
        panel.text(Box(x + 50, y + 28, width - 54, 19), " \N{MIDDLE DOT} ".join(others[:2]), 15, align="left")
    elif across == 2:
        draw_marker(panel, (x + 19, y + 17 + 8 * (not icons)), end.marker, 12)
        for number, icon in enumerate(icons[:2]):
            panel.icon(icon, (x + 12 + 16 * number, y + 39), 17)
        panel.text(
            Box(x + 37, y + 4, width - 43, height - 8),
            first,
            24 if context.layout.is_large else 17,
            bold=True,
            align="left",
        )
    else:
        draw_marker(panel, (x + (22 if across == 3 else width / 2), y + height / 2), end.marker, 16)
        for number, icon in enumerate(icons[:2] if across == 3 else ()):
            panel.icon(icon, (x + 54 + 22 * number, y + height / 2), 23)


def _foot(box: Box, height: float) -> Box:
    return Box(box.x, box.y + box.height - height + 4, box.width, height - 4)
