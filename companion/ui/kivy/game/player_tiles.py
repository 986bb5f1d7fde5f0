"""The row of players under the map. Each tile is the twin of that player's button."""

from functools import partial

from companion.referee.commands import PutCardsAway, ShowCards
from companion.referee.views.table_view import TableView
from companion.referee.views.tiles import Tile, tiles_of
from companion.ui.art import theme
from companion.ui.art.grid import Box
from companion.ui.kivy.game.game_layout import SEATS
from companion.ui.kivy.toolkit.context import Context
from companion.ui.kivy.toolkit.panel import Panel


def draw_tiles(panel: Panel, context: Context, view: TableView) -> None:
    tiles, names = [tile for tile in tiles_of(view) if not tile.gone], context.catalogue.names(view.seats)
    for tile, box in zip(tiles, SEATS.columns(len(tiles)), strict=True):
        _draw_tile(panel, context, tile, names[tile.seat], box)
        command = PutCardsAway if (own := context.hand_on_show()) and own.seat == tile.seat else ShowCards
        panel.on_tap(box, names[tile.seat], partial(context.choose, view, command(tile.seat)))


def _draw_tile(panel: Panel, context: Context, tile: Tile, name: str, box: Box) -> None:
    upper, lower = box.inset(4).rows(2, 2)
    pawn, title, balloon = upper.columns([26, ..., 16 * tile.young], 2)
    panel.frame(box, theme.lit(tile.awaited, theme.pawn_colour(tile.pawn)))
    panel.pawn(pawn.centre, tile.seat, tile.pawn)
    panel.heading(title, name, 22 if context.has_large_text else 17)
    if tile.seat in context.host.phones.connected():
        panel.icon("phone", (box.x + 5, box.y + 2), 20, theme.GOOD)
    elif tile.rival:
        panel.icon(tile.rival, (box.x + 8, box.y - 1), 24)
    if tile.young:
        panel.icon("young", balloon.centre, 22)
    if tile.may_answer:
        panel.icon("hourglass", lower.right(100).centre, 22)
    if tile.team is not None:
        panel.fill(box.inset(24, -4).bottom(7), theme.TEAMS[tile.team], 3)
    for number, face in enumerate(tile.cards):
        step, side = (11, 24) if face == "card" else (18, 20)
        panel.icon(face, (lower.x + 11 + step * number, lower.centre[1]), side)
    for number, treasure in enumerate(tile.treasures):
        panel.icon(treasure, lower.right(20 + 38 * number).centre, 20)
    if tile.extra_turns:
        badge = box.right(24).top(0).centre
        panel.disc(badge, 12, theme.GOOD)
        panel.letter(badge, f"+{tile.extra_turns}", 14, theme.INK)
