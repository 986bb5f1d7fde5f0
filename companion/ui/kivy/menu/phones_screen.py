"""The screen of QR codes by which phones join."""

from functools import lru_cache, partial

from companion.text import say
from companion.ui.art import theme
from companion.ui.art.grid import FINGER, Box
from companion.ui.kivy.toolkit.context import Context, Goto
from companion.ui.kivy.toolkit.page import FOOT, SHEET, Page
from companion.ui.web.invitation import Invitation, qr_picture, wifi_code

CODES, ADVICE = SHEET.rows([262, ...])
ONE_CODE, _BESIDE = CODES.columns([CODES.height, ...], 16)
EXPLANATION, KEY = _BESIDE.rows([..., 56])
REFRESH_S = 0.5

_code = lru_cache(8)(qr_picture)


class PhonesScreen(Page):
    """Shows the players' codes, the spectators' or the hotspot's. Opening it switches phones on."""

    def __init__(self, context: Context) -> None:
        super().__init__(context)
        self._phones = context.host.phones
        self._tab = "players"
        self._phones.switch(True)
        self._invitation, self._asked_at = self._phones.invitation(), context.host.clock()

    def watches(self) -> object:
        if (now := self.context.host.clock()) >= self._asked_at + REFRESH_S:
            self._invitation, self._asked_at = self._phones.invitation(), now
        return self._invitation

    def acted(self) -> None:
        self._invitation = self._phones.invitation()
        self.redraw()

    def draw(self) -> None:
        words, invitation = self.words, self._invitation
        self.title(words(f"phones.{self._tab}"), self._leave)
        if self._tab == "players":
            self._draw_seats(invitation)
        elif self._tab == "spectators":
            self._draw_spectators(invitation)
        else:
            self._draw_hotspot(invitation)
        ink = theme.FAINT if invitation.finding.ok else theme.EMBER
        self.label(ADVICE.inset(6, 0), words(invitation.finding.advice), 18, ink)
        tabs = ["players", "spectators", *["hotspot"] * (self._phones.has_hotspot is not None)]
        row, last = FOOT.columns([..., FOOT.width / (len(tabs) + 1)])
        self.tabs(row, {tab: words(f"tab.{tab}") for tab in tabs}, self._tab, partial(setattr, self, "_tab"))
        self.button(last, words("phones.off"), self._switch_off)

    def _draw_seats(self, invitation: Invitation) -> None:
        if not (view := self.context.view):
            self.text(CODES.inset(40), self.words("phones.no_game"), 26)
            return
        names = self.context.catalogue.names(view.seats)
        for seat, (link, box) in enumerate(zip(invitation.links, CODES.columns(len(names)), strict=False)):
            self.fill(box, theme.pawn_colour(view.seats[seat].pawn), corner=12)
            self.fill(box.inset(2), theme.PANEL, corner=10)
            heading, room = box.inset(3, 6).rows([44, ...])
            pawn, name = heading.columns([46, ...], 2)
            self.pawn(pawn.centre, seat, view.seats[seat].pawn, 38)
            self.heading(name, names[seat])
            if link:
                self._draw_code(link, room)
            elif rival := view.seats[seat].rival:
                self.icon(rival, room.centre, 110)
            elif seat in invitation.claimed:
                self._draw_joined(seat, room, is_open=seat in invitation.connected)

    def _draw_joined(self, seat: int, room: Box, *, is_open: bool) -> None:
        picture, caption, foot = room.inset(5, 2).rows([..., 40, FINGER])
        line, ink = ("phones.joined", theme.GOOD) if is_open else ("phones.asleep", theme.FAINT)
        self.icon("phone", picture.centre, 84, ink)
        self.text(caption, self.words(line), 20, ink)
        drop = partial(self.context.guard, partial(self._phones.renew, seat))
        self.button(foot, self.words("phones.renew"), drop, size=16)

    def _draw_spectators(self, invitation: Invitation) -> None:
        if link := invitation.spectators:
            self._draw_code(link, ONE_CODE)
            self.paragraphs(
                EXPLANATION, [(self.words("phones.for_spectators"), theme.TEXT), (link, theme.GOLD)], 26
            )
            self.button(KEY.left(300), self.words("phones.new_link"), partial(self._phones.renew, None))

    def _draw_hotspot(self, invitation: Invitation) -> None:
        lines, is_on = [(self.words("phones.for_hotspot"), theme.TEXT)], bool(self._phones.has_hotspot)
        if invitation.wifi:
            name, password = invitation.wifi
            self._draw_code(wifi_code(name, password), ONE_CODE)
            lines = [
                (self.words("phones.join_hotspot"), theme.TEXT),
                (self.words(say("phones.wifi", name=name, password=password)), theme.GOLD),
            ]
        self.paragraphs(EXPLANATION, lines, 24)
        label = self.words("phones.stop_hotspot" if is_on else "phones.start_hotspot")
        self.button(KEY.left(300), label, partial(self._phones.switch_hotspot, not is_on), theme.GOLD)

    def _draw_code(self, text: str, room: Box) -> None:
        picture = _code(text, int(min(room.width, room.height) * self.scale))
        self.picture(Box.around(room.centre, len(picture) / self.scale / 2), picture)

    def _switch_off(self) -> None:
        self._phones.switch(False)
        self._leave()

    def _leave(self) -> None:
        self.context.go(Goto.GAME if self.context.is_in_mid_game else Goto.MENU)
