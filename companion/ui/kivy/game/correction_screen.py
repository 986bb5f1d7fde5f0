"""Setting a pawn, the jewel, a token or the turn by hand."""

from functools import partial

from companion.referee.views.table_view import TableView
from companion.rules.actions import Correction, Placing, Reposition, SetJewel, SetToken, SetTurn
from companion.rules.state import Jewel, Token
from companion.text import Message, say
from companion.ui.art import theme
from companion.ui.art.grid import Point
from companion.ui.art.island import IslandMap
from companion.ui.kivy.game.game_layout import RIGHT, SEATS, USUAL
from companion.ui.kivy.toolkit.context import Context, Goto
from companion.ui.kivy.toolkit.page import BODY, Page

MAP = USUAL.map
ADVICE, OFFERS = BODY.right(RIGHT.width).rows([160, ...])


class CorrectionScreen(Page):
    """Sets a pawn, the jewel, a token or the turn by hand."""

    def __init__(self, context: Context) -> None:
        super().__init__(context)
        self.map = IslandMap(context.host.ground(), MAP)
        self._seat: int | None = 0  # None for the jewel

    def watches(self) -> object:
        return self.context.view

    def draw(self) -> None:
        words = self.words
        self.title(words("button.correct"), self.going(Goto.GAME))
        if not (view := self.context.view):
            return
        self.map.draw_ground(self)
        self.map.draw_game(self, view)
        names = self.context.catalogue.names(view.seats)
        pieces = [*(seat for seat, player in enumerate(view.state.players) if not player.gone), None]
        for seat, box in zip(pieces, SEATS.columns(len(pieces), 4), strict=True):
            name = words("piece.jewel") if seat is None else names[seat]
            lit = theme.RUBY if seat is None else theme.pawn_colour(view.seats[seat].pawn)
            self.button(box, name, partial(self._select, seat), theme.lit(seat == self._seat, lit), 17)
        said = (words(f"rule.{view.rule}"), theme.EMBER) if view.rule else (words(view.news[-1]), theme.FAINT)
        self.paragraphs(ADVICE, [(words("screen.correct"), theme.TEXT), said], 18)
        for (label, correction), box in zip(self._offers(view), OFFERS.rows(4), strict=False):
            action = partial(self.context.choose, view, correction) if correction else None
            self.button(box, words(label), action, size=17)

    def touched(self, point: Point) -> bool:
        view, place = self.context.view, self.map.place_at(point) if MAP.holds(point) else None
        if view and place:
            moved = (
                SetJewel(Jewel(dropped_on=place))
                if self._seat is None
                else Reposition((Placing(self._seat, place),))
            )
            self.context.choose(view, moved)
        return True

    def _offers(self, view: TableView) -> list[tuple[Message, Correction | None]]:
        seat, state = self._seat, view.state
        if seat is None:
            return [(say("button.to_idol"), None if state.jewel.with_idol else SetJewel(Jewel()))]
        player, tokens = state.players[seat], list(Token)
        place = self.context.host.files.every_place.get(player.place)
        pose = (
            Reposition((Placing(seat, player.place, not player.lying),))
            if place and place.kind == "pit"
            else None
        )
        return [
            (say("button.stand" if player.lying else "button.lay"), pose),
            (say("button.give_jewel"), None if state.jewel.holder == seat else SetJewel(Jewel(holder=seat))),
            (
                say("button.token", token=player.token),
                SetToken(seat, tokens[(tokens.index(player.token) + 1) % len(tokens)]),
            ),
            (say("button.give_turn"), SetTurn(seat)),
        ]

    def _select(self, seat: int | None) -> None:
        self._seat = seat
