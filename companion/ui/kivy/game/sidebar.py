"""The column beside the map: what the referee has to say, and what can be answered."""

from collections.abc import Iterator, Sequence
from functools import partial

from companion.referee.mode import viewing_in
from companion.referee.views.move_ends import End
from companion.referee.views.table_view import Choice, TableView
from companion.referee.views.tiles import die_on, pictures_of_prompt, seat_on
from companion.rules.actions import Move
from companion.rules.refusals import Rule
from companion.text import Message, say
from companion.ui.art import theme
from companion.ui.art.grid import FINGER, Box
from companion.ui.art.marks import draw_marker
from companion.ui.kivy.game.game_layout import RIGHT, layout_for
from companion.ui.kivy.game.story_column import draw_story
from companion.ui.kivy.toolkit.context import Context, Goto
from companion.ui.kivy.toolkit.panel import Panel

ROW = FINGER + 4
NEWS_LINE = 24
PICTURES = 64  # the height of the prompt in pictures
NARROW = 130  # a player's button that is narrower has the name under the pawn
MOST_ACROSS = 5


def draw_sidebar(panel: Panel, context: Context, view: TableView, notice: Message | None) -> None:
    """Fill the column from the bottom: the answers, the legal ends, then words in the room that is left."""

    def lines(messages: Sequence[Message]) -> str:
        return "\n".join(map(context.words, messages))

    layout, is_large, viewing = layout_for(context), context.has_large_text, viewing_in(view.mode)
    column = (
        layout.column.right(RIGHT.width) if viewing else layout.column
    )  # a hand may be wider than the map
    disclosures = [line for line in view.news if line.key.startswith("disclosure.")]  # never crowded out
    warnings, details = (*filter(None, [notice]), *disclosures, *view.warnings), view.details
    news, own = [line for line in view.news if line not in disclosures], context.hand_on_show()
    # A phone is sent to the table's names. Here, those on the tiles would open a hand instead.
    details = tuple(
        say("screen.correct_below") if line.key == "detail.correct_hits" else line for line in details
    )
    if view.held_end:
        details = (say("screen.move_held"),)
    if is_large:  # room for one thing only. Those that the map also shows can go.
        details = () if warnings else details[:2]
        news = [] if warnings or details else news[-1:]
    reminder = context.words(own.reminder) if own and own.reminder else ""  # private, so it is never spoken
    paragraphs = [(reminder, theme.GOLD), (lines(warnings), theme.EMBER), (lines(details), theme.TEXT)]
    free = _draw_options(panel, context, view, column)
    if viewing and viewing.shown:
        free = layout.advice.top(layout.advice.height - ROW)  # less its button
    elif view.ends and not (viewing or view.held_end):
        wanted = sum((36 if is_large else 22) * (len(text) // 28 + 1) + 8 for text, _ in paragraphs if text)
        free = _draw_ends(panel, context, view, free, min(wanted, 124))
    free = free.inset(2, 0)
    left = free.height - panel.paragraphs(
        free, paragraphs, 32 if is_large else 23 if view.speaks_to_a_child else 19
    )
    if view.speaks_to_a_child:
        news = news[-1:]
        if left >= PICTURES and (pictures := pictures_of_prompt(view)):
            panel.pictures(free.bottom(left).top(PICTURES - 8), pictures, [seat.pawn for seat in view.seats])
            left -= PICTURES
    if not viewing:
        left = draw_story(panel, context, view, free.bottom(max(0, left))).height
    line = 2 * NEWS_LINE if is_large else NEWS_LINE
    if count := min(len(news), int(left // (line + 12))):
        box = free.bottom(min(left, (120 if is_large else 40) * count))
        panel.label(box, lines(news[-count:]), 30 if is_large else 16, theme.FAINT)


def draw_player_button(
    panel: Panel, context: Context, view: TableView, choice: Choice, box: Box, size: float
) -> None:
    """Draw a choice that names a player. One who was hit is lit, and has a flame too."""
    label, seat = context.words(choice.label), seat_on(choice) or 0
    ink = theme.INK if choice.selected else theme.TEXT
    panel.fill(box, theme.lit(choice.selected, theme.TEXT))
    if box.width < NARROW:
        pawn, name = box.inset(2).rows(2, 0)
        panel.text(name, label, size, ink, bold=True)
    else:
        pawn, name = box.inset(3, 2).columns([36, ...], 2)
        panel.heading(name, label, size, ink)
    panel.pawn(pawn.centre, seat, view.seats[seat].pawn, min(32, pawn.height + 2))
    if choice.selected:
        panel.icon("fireball", box.top(12).right(24).centre, 26)


def _links(view: TableView) -> Iterator[tuple[str, Goto]]:
    """Give the other screens that are worth a button at this moment, each with the key of its label."""
    if view.rule not in (None, Rule.WHICH_PATH, Rule.TAP_THE_DIE):
        yield "button.why", Goto.WHY
    elif view.overruled and not view.choices:
        yield "button.mend", Goto.MEND
    elif viewing_in(view.mode) or view.ends or view.is_tumbling:
        return
    elif view.replay and not view.replay.doubtful:  # a doubtful one is playing already
        yield "button.see_again", Goto.REPLAY
    elif view.verdict_marks and not view.choices:
        yield "button.who_was_hit", Goto.REPLAY


def _draw_options(panel: Panel, context: Context, view: TableView, free: Box) -> Box:
    """Draw the answers at the foot of `free`, and return the room that is left."""
    links, size = list(_links(view)), 26 if context.has_large_text else 17
    count = len(view.choices) + len(links)
    across = min(count or 1, 2 if count < 6 else 3)
    height = -(-count // across) * ROW
    boxes = free.bottom(height - 4).cells(count, across, 4)
    for choice, box in zip(view.choices, boxes, strict=False):
        label, choose = context.words(choice.label), partial(context.choose, view, choice.command)
        if die_on(choice):
            panel.fill(box, theme.RAISED)
            panel.icon(f"die_{die_on(choice)}", box.centre, 46)
            panel.on_tap(box, label, choose)
        elif seat_on(choice) is None:
            panel.button(box, label, choose, size=size)
        else:
            draw_player_button(panel, context, view, choice, box, size)
            panel.on_tap(box, label, choose)
    for (key, to), box in zip(links, boxes[len(view.choices) :], strict=True):
        panel.button(box, context.words(key), partial(context.go, to), size=size)
    return free.top(free.height - height)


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
        panel.label(lower, "" if is_large else "".join(others[:1]), 15)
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
