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

VARIANT_ICONS = {
    "teams": ("seat_0", "seat_2"),
    "two_dice": ("die_4", "die_6"),
    "must_fall": ("marble", "pit"),
}


def draw_rivals(page: Page, chosen: Level | None, choose: Callable[[Level | None], None]) -> None:
    for level, box in zip([None, *Level], BODY.columns(len(Level) + 1, 10), strict=True):
        name = page.words(f"rival.{level}.name" if level else "level.person")
        _draw_frame(page, box, name, partial(choose, level), is_chosen=level == chosen)
        face, title, skill, about = box.inset(8).rows([144, 44, 40, ...], 2)
        page.icon(level or "seat_0", face.centre, 124 if level else 96)
        page.text(title, name, 30, bold=True)
        if level:
            page.text(skill, page.words(f"level.{level}"), 22, theme.GOLD)
            page.text(about, page.words(f"rival.{level}.about"), 21, top=True)


def draw_variants(page: Page, chosen: Variants, players: int, choose: Callable[[Variants], None]) -> None:
    """Draw a switch for each variant, which says how long the game would take with it."""
    *rows, foot = BODY.rows(len(VARIANT_ICONS) + 1)
    for (variant, icons), box in zip(VARIANT_ICONS.items(), rows, strict=True):
        is_on, name = getattr(chosen, variant), page.words(f"variant.{variant}")
        with_it, switched = replace(chosen, **{variant: True}), replace(chosen, **{variant: not is_on})
        _draw_frame(
            page, box, name, partial(choose, switched) if with_it.suit(players) else None, is_chosen=is_on
        )
        pictures, words, duration = box.inset(12, 4).columns([108, ..., 160], 10)
        for icon, slot in zip(icons, pictures.columns(len(icons), 0), strict=True):
            page.icon(icon, slot.centre, 48)
        title, about = words.rows([38, ...], 0)
        page.heading(title, name, 26)
        page.text(about, page.words(f"variant.{variant}_line"), 20, align="left", top=True)
        length = (
            say("screen.minutes", count=minutes(players, with_it))
            if with_it.suit(players)
            else say("screen.needs_four")
        )
        page.text(duration, page.words(length), 21, theme.GOLD)
    line = say("screen.length", players=players, count=minutes(players, chosen))
    page.text(foot, page.words(line), 26, theme.GOLD, bold=True)


def draw_colours(
    page: Page, colours: Sequence[str], seated: Sequence[str], toggle: Callable[[str], None]
) -> None:
    for pawn, box in zip(colours, BODY.cells(len(colours), 3, 10), strict=True):
        name, (picture, words) = page.context.catalogue.pawn(pawn), box.inset(6).columns([100, ...], 0)
        _draw_frame(page, box, name, partial(toggle, pawn), is_chosen=pawn in seated)
        if pawn in seated:
            page.pawn(picture.centre, seated.index(pawn), pawn, 72)
        else:
            page.ring(picture.centre, 28, theme.pawn_colour(pawn), 8)
        page.heading(words, name, 28)


def _draw_frame(
    page: Page, box: Box, label: str, action: Callable[[], None] | None, *, is_chosen: bool
) -> None:
    page.frame(box, theme.GOOD if is_chosen else theme.RAISED if action else theme.PANEL, corner=14)
    if is_chosen:
        page.tick_mark(box.top(40).right(40).centre, 14)
    if action:
        page.on_tap(box, label, action)
