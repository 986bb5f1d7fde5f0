"""Before a game: who plays, under which names, and whether the pieces are in place."""

from collections.abc import Callable
from functools import partial

from msgspec.structs import astuple, replace

from companion.diagnostics.faults import Fault
from companion.referee.commands import Level, Seat
from companion.rules.state import SEATS, Variants
from companion.setup.checklist import checklist
from companion.storage.config.players_file import with_pawns
from companion.text import say
from companion.ui.art import theme
from companion.ui.art.grid import FINGER, PAGE, Box
from companion.ui.kivy.setup.known_names import draw_all_names, draw_some_names, known_names
from companion.ui.kivy.setup.start_choices import draw_colours, draw_rivals, draw_variants
from companion.ui.kivy.toolkit.context import Context, Goto
from companion.ui.kivy.toolkit.keyboard import NameKeyboard
from companion.ui.kivy.toolkit.page import BODY, Page
from companion.ui.kivy.toolkit.panel import Offer
from companion.ui.kivy.toolkit.textures import can_draw
from hardware.buttons import Button, Key

QUESTION, PAWNS, CHECKLIST, KEYS = BODY.rows([FINGER, ..., 72, 60])


class StartScreen(Page):
    """Chooses the players of a new game."""

    def __init__(self, context: Context) -> None:
        super().__init__(context)
        camera, files = context.host.camera, context.host.files
        self._colours = [*camera.pawns, *camera.spare_pawns]
        self._players = {pawn: Seat(pawn) for pawn in self._colours}
        last_time = with_pawns(files.players, self._colours)
        self._players |= {
            seat.pawn: replace(seat, name=seat.name * can_draw(seat.name)) for seat in last_time
        }
        self._seated = list(dict.fromkeys(seat.pawn for seat in last_time))
        self._variants = files.variants
        self._start_place = files.game().board.start
        self._sheet: Callable[[], None] | None = None  # draws what is open in place of the pawns
        context.host.games.book.refresh()

    def watches(self) -> object:
        return self.context.host.camera.sighting, self.context.host.games.book.latest

    def pressed(self, button: Button) -> None:
        if self._keyboard:
            super().pressed(button)
        elif self._sheet:
            self._open(None)
        elif isinstance(button, int) and button < len(self._pawns):
            self._toggle(self._pawns[button])
        elif button in (Key.ROLL, Key.OK):
            self._start()
        self.redraw()

    def draw(self) -> None:
        if self._keyboard:
            self._keyboard.draw(self)
            return
        if self._sheet:
            self._sheet()
            return
        words, host = self.words, self.context.host
        self.masthead()
        self._draw_question()
        for pawn, box in zip(self._pawns, PAWNS.columns(len(self._pawns), 10), strict=True):
            self._draw_pawn(pawn, box)
        items = checklist(host.camera.sighting, self._seats, self._start_place)
        for item, box in zip(items, CHECKLIST.columns(len(items)), strict=True):
            mark, label = box.columns([44, ...], 4)
            self.disc(mark.centre, 17, theme.RAISED)
            if item.done:
                self.tick_mark(mark.centre, 17)
            self.label(label, words(item.label), 17, theme.EMBER if item.done is False else theme.TEXT)
        self._draw_keys()

    @property
    def _pawns(self) -> list[str]:
        """The pawns on show: the usual ones, less any that a spare colour has pushed out."""
        usual = self.context.host.camera.pawns
        shown = list(dict.fromkeys([*self._seated, *usual]))[: max(len(usual), len(self._seated))]
        return [pawn for pawn in self._colours if pawn in shown]

    @property
    def _seats(self) -> tuple[Seat, ...]:
        return tuple(self._players[pawn] for pawn in self._seated)

    @property
    def _possible_variants(self) -> Variants:
        return (
            self._variants if self._variants.suit(len(self._seated)) else replace(self._variants, teams=False)
        )

    def _draw_question(self) -> None:
        """Ask who plays, beside the names that the family book knows."""
        known = known_names(self, self._seats)
        question, names = QUESTION.columns([310, ...]) if known else (QUESTION, QUESTION)
        self.label(question.inset(6, 0), self.words("screen.who_plays"), 20)
        choose = self._seat_known if self._vacant_pawns else None
        draw_some_names(self, names, known, choose, partial(self._open, self._draw_known_names))

    def _draw_known_names(self) -> None:
        self.title(self.words("book.who_else"), partial(self._open, None))
        draw_all_names(self, BODY, known_names(self, self._seats), self._seat_known)

    def _draw_keys(self) -> None:
        words, ready, count = self.words, len(self._seated) in SEATS, sum(astuple(self._possible_variants))
        host, (others, start) = self.context.host, KEYS.columns([..., 208])
        offers = [
            Offer(words("button.menu"), self.going(Goto.MENU)),
            Offer(
                words("button.variants") + f" ({count})" * bool(count),
                partial(self._open, self._draw_variants),
            ),
        ]
        if host.camera.spare_pawns:
            offers.append(Offer(words("button.colours"), partial(self._open, self._draw_colours)))
        guided = partial(self._start, guided=True) if ready else None
        self.buttons(
            others, [*offers, Offer(words("button.guided"), guided, theme.lit(not host.files.players))]
        )
        self.button(start, words("button.start"), self._start if ready else None, theme.GOLD, 26)

    def _draw_pawn(self, pawn: str, box: Box) -> None:
        catalogue, seated = self.context.catalogue, pawn in self._seated
        picture, title, subtitle, keys = box.inset(8).rows([..., 34, 26, FINGER], 0)
        self.frame(box, theme.pawn_colour(pawn) if seated else theme.PANEL, corner=14)
        name = catalogue.names(self._seats)[self._seated.index(pawn)] if seated else catalogue.pawn(pawn)
        self.text(title, name, 25, bold=True)
        self.on_tap(box, catalogue.pawn(pawn), partial(self._toggle, pawn))
        if not seated:
            self.ring(picture.centre, 30, theme.pawn_colour(pawn), 6)
            return
        seat, rival, variants = self._seated.index(pawn), self._players[pawn].rival, self._possible_variants
        self.pawn(picture.centre, seat, pawn, 68)
        role = say(f"level.{rival}") if rival else say("screen.seat", count=seat + 1)
        role = say("screen.team", count=variants.side_of(seat) + 1) if variants.teams else role
        self.text(subtitle, self.words(role), 15, theme.FAINT)
        if rival:
            self.icon(rival, picture.top(46).right(46).centre, 46)
        else:
            self._draw_young(self._players[pawn], box.inset(5).top(FINGER + 4))
        offers = [
            Offer(self.words("button.name"), partial(self._ask_name, pawn)),
            Offer(self.words("button.rival"), partial(self._open, partial(self._draw_rivals, pawn))),
        ]
        self.buttons(keys, offers)

    def _draw_young(self, player: Seat, box: Box) -> None:
        """Draw the switch that marks a player as young, and then the one that deals them a second card."""

        def switch(slot: Box, key: str, icon: str, is_on: bool, switched: Seat) -> None:
            action = partial(self._players.update, {player.pawn: switched})
            self.button(slot, self.words(key), action, theme.lit(is_on), 13, icon=icon)

        other_age = replace(player, young=not player.young, head_start=False)
        switch(box.right(FINGER), "screen.young", "young", player.young, other_age)
        if player.young:
            other_deal = replace(player, head_start=not player.head_start)
            switch(box.left(FINGER), "screen.head_start", "card", player.head_start, other_deal)

    def _draw_rivals(self, pawn: str) -> None:
        def choose(rival: Level | None) -> None:
            player, self._sheet = self._players[pawn], None
            self._players[pawn] = Seat(pawn, player.name, rival) if rival else replace(player, rival=None)

        self.title(self.words(say("screen.name_of", pawns=[pawn])), partial(self._open, None))
        draw_rivals(self, self._players[pawn].rival, choose)

    def _draw_variants(self) -> None:
        self.title(self.words("button.variants"), partial(self._open, None))
        players = max(len(self._seated), SEATS[0])
        draw_variants(self, self._possible_variants, players, partial(setattr, self, "_variants"))

    def _draw_colours(self) -> None:
        self.title(self.words("screen.colours"), partial(self._open, None))
        draw_colours(self, self._colours, self._seated, self._toggle)

    def _draw_confirmation(self, deal: Callable[[], None]) -> None:
        question, comfort, keys = PAGE.inset(34, 48).rows([110, ..., 90], 20)
        self.text(question, self.words("screen.abandons"), 40, theme.GOLD, bold=True)
        if Fault.SAVING in self.context.host.faults.present:
            self.text(comfort, self.words("book.unsaved"), 26, theme.EMBER)
        else:
            self.text(comfort, self.words("screen.kept"), 26)
        no = Offer(self.words("button.carry_on"), self.going(Goto.GAME))
        self.buttons(keys, [no, Offer(self.words("button.new_game"), deal, theme.GOLD)], 26)

    def _open(self, sheet: Callable[[], None] | None) -> None:
        self._sheet = sheet

    def _toggle(self, pawn: str) -> None:
        if pawn in self._seated:
            self._seated.remove(pawn)
        elif len(self._seated) < SEATS[-1]:
            self._seated.append(pawn)

    @property
    def _vacant_pawns(self) -> list[str]:
        """The pawns that a known person could take: those in the game with no name, then any not in it."""
        unnamed = [seat.pawn for seat in self._seats if not (seat.name or seat.rival)]
        has_room = len(self._seated) < SEATS[-1]
        return unnamed + [pawn for pawn in self._colours if has_room and pawn not in self._seated]

    def _seat_known(self, person: Seat) -> None:
        """Seat someone with their usual pawn, or with a vacant one if that is taken."""
        (seat,), self._sheet = with_pawns([person], self._vacant_pawns), None
        for pawn in self._colours:
            if pawn not in self._seated and self._players[pawn].name == seat.name:
                self._players[pawn] = Seat(pawn)
        self._players[seat.pawn] = seat
        if seat.pawn not in self._seated:
            self._seated.append(seat.pawn)

    def _ask_name(self, pawn: str) -> None:
        def named(name: str) -> None:
            self._players[pawn], self._keyboard = replace(self._players[pawn], name=name, rival=None), None

        self._keyboard = NameKeyboard(self.context.catalogue, pawn, self._players[pawn].name, named)

    def _start(self, *, guided: bool = False) -> None:
        def deal() -> None:
            if guided:
                self.context.teacher.begin(self.context.view)
            else:
                self.context.teacher.stop()
            self.context.host.new_game(self._seats, variants=self._possible_variants)
            self.context.go(Goto.GAME)

        if len(self._seated) not in SEATS:
            return
        if self.context.is_in_mid_game:
            self._open(partial(self._draw_confirmation, deal))
        else:
            deal()
