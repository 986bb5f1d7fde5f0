"""What can be opened before a game: the rivals, the variants and the pawns' colours."""

from collections.abc import Callable, Sequence
from functools import partial

from msgspec.structs import replace

from companion.referee.commands import Level
from companion.rules.state import Variants
from companion.setup.game_length import minutes
from companion.text import say
from companion.ui.art import theme
from companion.ui.art.grid import Box
from companion.ui.kivy.toolkit.page import BODY, Page
from companion.ui.kivy.toolkit.panel import TouchArea

VARIANT_ICONS = {
    "teams": ("seat_0", "seat_2"),
    "two_dice": ("die_4", "die_6"),
    "must_fall": ("marble", "pit"),
}


def draw_rivals(page: Page, chosen: Level | None, choose: Callable[[Level | None], None]) -> None:
    for level, box in zip([None, *Level], BODY.columns(len(Level) + 1, 10), strict=True):
        name = page.words(f"rival.{level}.name" if level else "level.person")
        _draw_frame(page, box, name, partial(choose, level), is_chosen=level == chosen)
        page.icon(level or "seat_0", (box.centre[0], box.y + 84), 124 if level else 96)
        page.text(Box(box.x + 6, box.y + 156, box.width - 12, 44), name, 30, bold=True)
        if level:
            page.text(
                Box(box.x + 6, box.y + 200, box.width - 12, 32), page.words(f"level.{level}"), 22, theme.GOLD
            )
            page.text(
                Box(box.x + 10, box.y + 244, box.width - 20, 156),
                page.words(f"rival.{level}.about"),
                21,
                top=True,
            )


def draw_variants(page: Page, chosen: Variants, players: int, choose: Callable[[Variants], None]) -> None:
    """Each says how long the game would take with it."""
    *rows, foot = BODY.rows(len(VARIANT_ICONS) + 1)
    for (variant, icons), box in zip(VARIANT_ICONS.items(), rows, strict=True):
        (x, y, width, height), is_on, name = box, getattr(chosen, variant), page.words(f"variant.{variant}")
        with_it, switched = replace(chosen, **{variant: True}), replace(chosen, **{variant: not is_on})
        _draw_frame(
            page, box, name, partial(choose, switched) if with_it.suit(players) else None, is_chosen=is_on
        )
        for number, icon in enumerate(icons):
            page.icon(icon, (x + 40 + 52 * number, y + height / 2), 48)
        page.text(Box(x + 134, y + 6, 480, 36), name, 26, bold=True, align="left")
        page.text(
            Box(x + 134, y + 42, 480, height - 46),
            page.words(f"variant.{variant}_line"),
            20,
            align="left",
            top=True,
        )
        length = (
            say("screen.minutes", count=minutes(players, with_it))
            if with_it.suit(players)
            else say("screen.needs_four")
        )
        page.text(Box(x + 620, y + 4, width - 628, height - 8), page.words(length), 21, theme.GOLD)
    line = say("screen.length", players=players, count=minutes(players, chosen))
    page.text(foot, page.words(line), 26, theme.GOLD, bold=True)


def draw_colours(
    page: Page, colours: Sequence[str], seated: Sequence[str], toggle: Callable[[str], None]
) -> None:
    for pawn, box in zip(colours, BODY.cells(len(colours), 3, 10), strict=True):
        name, centre = page.context.catalogue.pawn(pawn), (box.x + 56, box.centre[1])
        _draw_frame(page, box, name, partial(toggle, pawn), is_chosen=pawn in seated)
        if pawn in seated:
            page.pawn(centre, seated.index(pawn), pawn, 72)
        else:
            page.ring(centre, 28, theme.pawn_colour(pawn), 8)
        page.text(Box(box.x + 106, box.y, box.width - 112, box.height), name, 28, bold=True, align="left")


def _draw_frame(
    page: Page, box: Box, label: str, action: Callable[[], None] | None, *, is_chosen: bool
) -> None:
    page.fill(box, theme.GOOD if is_chosen else theme.RAISED if action else theme.PANEL, corner=14)
    page.fill(box.inset(3), theme.PANEL, corner=11)
    if is_chosen:
        page.disc((box.x + box.width - 20, box.y + 20), 14, theme.GOOD)
        page.icon("tick", (box.x + box.width - 20, box.y + 20), 20, theme.INK)
    if action:
        page.touch_areas.append(TouchArea(box, label, action))
