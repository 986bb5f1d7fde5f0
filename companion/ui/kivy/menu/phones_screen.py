"""The codes by which phones join."""

from functools import lru_cache, partial

from companion.text import say
from companion.ui.art import theme
from companion.ui.art.grid import FINGER, Box
from companion.ui.kivy.toolkit.context import Context, Goto
from companion.ui.kivy.toolkit.page import Page
from companion.ui.web.invitation import Invitation, qr_picture, wifi_code

CODES = Box(6, 64, 788, 262)
ADVICE = Box(12, 332, 776, 80)
KEYS = Box(6, 418, 788, 56)
REFRESH_S = 0.5

_code = lru_cache(8)(qr_picture)


class PhonesScreen(Page):
    """Opening it switches phones on. It shows the players' codes, the spectators' or the hotspot's."""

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
        self.text(ADVICE, words(invitation.finding.advice), 18, ink, align="left")
        tabs = ["players", "spectators", *["hotspot"] * (self._phones.has_hotspot is not None)]
        *boxes, last = KEYS.columns(len(tabs) + 1)
        for tab, box in zip(tabs, boxes, strict=True):
            colour = theme.TEXT if tab == self._tab else theme.RAISED
            self.button(box, words(f"tab.{tab}"), partial(setattr, self, "_tab", tab), colour)
        self.button(last, words("phones.off"), self._switch_off)

    def _draw_seats(self, invitation: Invitation) -> None:
        if not (view := self.context.view):
            self.text(CODES.inset(40), self.words("phones.no_game"), 26)
            return
        names = self.context.catalogue.names(view.seats)
        for seat, (link, box) in enumerate(zip(invitation.links, CODES.columns(len(names)), strict=False)):
            x, y, width, height = box
            self.fill(box, theme.pawn_colour(view.seats[seat].pawn), corner=12)
            self.fill(box.inset(2), theme.PANEL, corner=10)
            self.pawn((x + 28, y + 30), seat, view.seats[seat].pawn, 38)
            self.text(Box(x + 52, y + 8, width - 58, 44), names[seat], 24, bold=True, align="left")
            if link:
                self._draw_code(link, Box(x + 3, y + 56, width - 6, height - 62))
            elif rival := view.seats[seat].rival:
                self.icon(rival, (x + width / 2, y + 150), 110)
            elif seat in invitation.claimed:
                self.icon("phone", (x + width / 2, y + 108), 84, theme.GOOD)
                self.text(Box(x + 6, y + 154, width - 12, 40), self.words("phones.joined"), 20, theme.GOOD)
                again = partial(self.context.guard, partial(self._phones.renew, seat))
                foot = Box(x + 8, y + height - FINGER - 8, width - 16, FINGER)
                self.button(foot, self.words("phones.renew"), again, size=16)

    def _draw_spectators(self, invitation: Invitation) -> None:
        if link := invitation.spectators:
            self._draw_code(link, CODES._replace(width=262))
            lines = [(self.words("phones.for_spectators"), theme.TEXT), (link, theme.GOLD)]
            self.paragraphs(Box(284, 70, 504, 190), lines, 26)
            self.button(
                Box(284, 270, 260, 56), self.words("phones.new_link"), partial(self._phones.renew, None)
            )

    def _draw_hotspot(self, invitation: Invitation) -> None:
        lines, is_on = [(self.words("phones.for_hotspot"), theme.TEXT)], bool(self._phones.has_hotspot)
        if invitation.wifi:
            name, password = invitation.wifi
            self._draw_code(wifi_code(name, password), CODES._replace(width=262))
            lines = [
                (self.words("phones.join_hotspot"), theme.TEXT),
                (self.words(say("phones.wifi", name=name, password=password)), theme.GOLD),
            ]
        self.paragraphs(Box(284, 70, 504, 190), lines, 24)
        label = self.words("phones.stop_hotspot" if is_on else "phones.start_hotspot")
        self.button(
            Box(284, 270, 300, 56), label, partial(self._phones.switch_hotspot, not is_on), theme.GOLD
        )

    def _draw_code(self, text: str, room: Box) -> None:
        picture = _code(text, int(min(room.width, room.height) * self.scale))
        self.picture(Box.around(room.centre, len(picture) / self.scale / 2), picture)

    def _switch_off(self) -> None:
        self._phones.switch(False)
        self._leave()

    def _leave(self) -> None:
        self.context.go(Goto.GAME if self.context.is_in_mid_game else Goto.MENU)
