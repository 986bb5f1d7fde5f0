"""The menu, which leads to every other screen."""

from collections.abc import Callable

from companion.diagnostics.faults import Fault
from companion.ui.art import theme
from companion.ui.art.island import IslandMap
from companion.ui.kivy.toolkit.context import Goto
from companion.ui.kivy.toolkit.page import BODY, Page
from companion.ui.kivy.toolkit.panel import Offer
from hardware.buttons import Button, Key


class MenuScreen(Page):
    """The menu, with the map and whatever is wrong with the table beside it."""

    _sure = False  # that the Pi is to be shut down

    def watches(self) -> object:
        return (
            self.context.host.faults.present,
            self.context.host.camera.can_calibrate,
            self.context.host.camera.can_test_the_table,
            self.context.is_in_mid_game,
        )

    def pressed(self, button: Button) -> None:
        if button in (Key.ROLL, Key.OK):
            self.context.go(Goto.GAME if self.context.is_in_mid_game else Goto.START)

    def draw(self) -> None:
        context, words, playing = self.context, self.words, self.context.is_in_mid_game
        self.masthead()
        left, right = BODY.bottom(400).columns([380, ...], 8)
        (island, troubles), (main, others) = left.rows([262, ...]), right.rows([66, ...], 8)
        IslandMap(context.host.ground(), island).draw_ground(self)
        faults = "\n".join(words(f"fault.{fault}") for fault in context.host.faults.present)
        self.text(troubles, faults, 16, theme.EMBER, align="left", top=True)

        def going(to: Goto, possible: object = True) -> Callable[[], None] | None:
            return self.going(to) if possible else None

        camera = context.host.camera
        self.button(
            main,
            words("button.carry_on" if playing else "button.new_game"),
            going(Goto.GAME if playing else Goto.START),
            theme.GOLD,
            26,
        )
        entries = {
            "button.new_game": going(Goto.START),
            "button.games": going(Goto.GAMES),
            "button.players": going(Goto.PLAYERS, playing),
            "button.phones": going(Goto.PHONES),
            "button.rules": going(Goto.RULES),
            "button.history": going(Goto.HISTORY, context.view),
            "button.correct": going(Goto.CORRECT, playing),
            "button.settings": going(Goto.SETTINGS),
            "button.self_test": going(Goto.SELF_TEST),
            "button.calibrate": camera.open_wizard if camera.can_calibrate else None,
            "button.table_test": camera.open_table_test if camera.can_test_the_table else None,
            "button.check_board": going(Goto.EDITOR),
        }
        if not playing:
            del entries["button.new_game"]
        offers = [Offer(words(key), action) for key, action in entries.items()]
        if context.host.power_off:
            is_unsaved = Fault.SAVING in context.host.faults.present
            warning = "book.unsaved_shut_down" if is_unsaved else "button.sure_shut_down"
            key, colour = (warning, theme.EMBER) if self._sure else ("button.shut_down", theme.RAISED)
            offers.append(Offer(words(key), self._shut_down, colour))
        self.buttons(others, offers, 17, across=3)

    def _shut_down(self) -> None:
        if self._sure and self.context.host.power_off:
            self.context.host.power_off()
        self._sure = not self._sure
