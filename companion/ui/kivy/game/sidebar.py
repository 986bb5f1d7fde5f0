"""The column beside the map: what the referee has to say, and what can be answered."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import NamedTuple

from companion.referee.mode import viewing_in
from companion.referee.views.move_ends import End
from companion.referee.views.table_view import TableView
from companion.referee.views.tiles import die_on, seat_on
from companion.rules.actions import Move
from companion.rules.refusals import Rule
from companion.text import Message
from companion.ui.art import theme
from companion.ui.art.grid import FINGER, Box
from companion.ui.art.marks import draw_marker
from companion.ui.kivy.game.game_layout import RIGHT, layout_for
from companion.ui.kivy.game.story_column import draw_story
from companion.ui.kivy.toolkit.context import Context, Goto
from companion.ui.kivy.toolkit.panel import Panel

ROW = FINGER + 4
NEWS_LINE = 24
MOST_ACROSS = 5


class _Option(NamedTuple):
    label: str
    action: Callable[[], None]
    selected: bool = False
    die: int | None = None  # the face that it shows in place of its label
    seat: int | None = None  # whose shape it bears


def draw_sidebar(panel: Panel, context: Context, view: TableView, notice: Message | None) -> None:
    """Fill the column from the bottom: the answers, the legal ends, then words in the room that is left."""

    def lines(messages: Sequence[Message]) -> str:
        return "\n".join(map(context.words, messages))

    layout, is_large, viewing = layout_for(context), context.has_large_text, viewing_in(view.mode)
    column = (
        layout.column.right(RIGHT.width) if viewing else layout.column
    )  # a hand may be wider than the map
    warnings, details, news = (*filter(None, [notice]), *view.warnings), view.details, view.news
    if is_large:  # room for one thing only. Those that the map also shows can go.
        details = () if warnings else details[:2]
        news = () if warnings or details else news[-1:]
    paragraphs = [(lines(warnings), theme.EMBER), (lines(details), theme.TEXT)]
    free = _draw_options(panel, view, _options(context, view), column, 26 if is_large else 17)
    if viewing and viewing.shown:
        free = layout.advice.top(layout.advice.height - ROW)  # less its button
    elif view.ends and not viewing:
        wanted = sum((36 if is_large else 22) * (len(text) // 28 + 1) + 8 for text, _ in paragraphs if text)
        free = _draw_ends(panel, context, view, free, min(wanted, 124))
    free = free.inset(2, 0)
    left = free.height - panel.paragraphs(free, paragraphs, 32 if is_large else 19)
    if not viewing:
        left = draw_story(panel, context, view, free.bottom(max(0, left))).height
    line = 2 * NEWS_LINE if is_large else NEWS_LINE
    if count := min(len(news), int(left // (line + 12))):
        box = free.bottom(min(left, (120 if is_large else 40) * count))
        panel.label(box, lines(news[-count:]), 30 if is_large else 16, theme.FAINT)


def _options(context: Context, view: TableView) -> list[_Option]:
    options = [
        _Option(
            context.words(choice.label),
            partial(context.choose, view, choice.command),
            choice.selected,
            die_on(choice),
            seat_on(choice),
        )
        for choice in view.choices
    ]
    if view.rule not in (None, Rule.WHICH_PATH, Rule.TAP_THE_DIE):
        options.append(_Option(context.words("button.why"), partial(context.go, Goto.WHY)))
    if view.overruled and not options:
        options.append(_Option(context.words("button.mend"), partial(context.go, Goto.MEND)))
    return options


def _draw_options(panel: Panel, view: TableView, options: list[_Option], free: Box, size: float) -> Box:
    """Draw the answers at the foot of `free`, and return the room that is left."""
    across = min(len(options) or 1, 2 if len(options) < 5 else 3)
    height = -(-len(options) // across) * ROW
    for option, box in zip(options, free.bottom(height - 4).cells(len(options), across, 4), strict=True):
        if option.die:
            panel.fill(box, theme.RAISED)
            panel.icon(f"die_{option.die}", box.centre, 46)
            panel.on_tap(box, option.label, option.action)
        elif option.seat is None:
            panel.button(box, option.label, option.action, size=size)
        else:
            _draw_player(panel, view, option, option.seat, box, size)
    return free.top(free.height - height)


def _draw_player(panel: Panel, view: TableView, option: _Option, seat: int, box: Box, size: float) -> None:
    """Draw a button that names a player. One who was hit is lit, and has a flame too."""
    pawn, name = box.inset(3, 2).columns([36, ...], 2)
    panel.fill(box, theme.lit(option.selected, theme.TEXT))
    panel.pawn(pawn.centre, seat, view.seats[seat].pawn, 32)
    panel.heading(name, option.label, size, theme.INK if option.selected else theme.TEXT)
    if option.selected:
        panel.icon("fireball", box.top(12).right(24).centre, 26)
    panel.on_tap(box, option.label, option.action)


def _draw_ends(panel: Panel, context: Context, view: TableView, free: Box, for_words: float) -> Box:
    """Draw a button for each end of the move. When there are too many, the map's letters must do alone."""
    count, room = len(view.ends), int((free.height - for_words + 4) // ROW)
    if count > MOST_ACROSS * room:
        return free
    across = -(-count // room)
    height = -(-count // across) * ROW
    for (place, end), box in zip(
        view.ends.items(), free.bottom(height - 4).cells(count, across, 4), strict=True
    ):
        panel.frame(box, theme.GOLD)
        _describe(panel, context, end, box, across)
        panel.on_tap(box, end.marker, partial(context.choose, view, Move(place)))
    return free.top(free.height - height)


def _describe(panel: Panel, context: Context, end: End, box: Box, across: int) -> None:
    """Fill an end's button. The narrower it is, the more of its words give way to pictures."""
    icons, is_large = [*end.prizes, *["shield"] * end.safe], context.has_large_text
    first, *others = map(context.words, end.traits)
    if across == 1:
        marker, words = box.inset(3, 2).columns([44, ...], 3)
        upper, lower = words.rows([..., 19 * bool(others and not is_large)], 0)
        heading, *slots = upper.columns([..., *[26] * len(icons)], 0)
        draw_marker(panel, marker.centre, end.marker, 17)
        for icon, slot in zip(icons, slots, strict=True):
            panel.icon(icon, slot.centre, 24)
        panel.heading(heading, first, 28 if is_large else 20)
        panel.label(lower, "" if is_large else " \N{MIDDLE DOT} ".join(others[:2]), 15)
    elif across == 2:
        pictures, words = box.inset(3).columns([32, ...], 2)
        marker, prizes = pictures.rows([..., 16 * bool(icons)], 0)
        draw_marker(panel, marker.centre, end.marker, 12)
        for icon, slot in zip(icons, prizes.columns(2, 0), strict=False):
            panel.icon(icon, slot.centre, 17)
        panel.heading(words, first, 24 if is_large else 17)
    else:
        marker, *slots = box.columns([44, 22, 22] if across == 3 else 1, 0)
        draw_marker(panel, marker.centre, end.marker, 16)
        for icon, slot in zip(icons, slots, strict=False):
            panel.icon(icon, slot.centre, 23)
