"""The way to every other screen."""

from collections.abc import Callable
from functools import partial

from companion.text import LANGUAGE_NAMES
from companion.ui.art import theme
from companion.ui.art.grid import Box
from companion.ui.art.island import IslandMap
from companion.ui.kivy.toolkit.context import Goto
from companion.ui.kivy.toolkit.page import Page
from hardware.buttons import Button, Key


def draw_languages(page: Page, box: Box) -> None:
    for (language, name), slot in zip(LANGUAGE_NAMES.items(), box.columns(len(LANGUAGE_NAMES)), strict=True):
        colour = theme.TEXT if language == page.context.catalogue.language else theme.RAISED
        page.button(slot, name, partial(page.context.change_setting, "language", language), colour, 17)


class MenuScreen(Page):
    """The menu."""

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
        self.text(Box(12, 6, 540, 60), words("title"), 44, theme.GOLD, bold=True, align="left")
        draw_languages(self, Box(574, 10, 220, 52))
        IslandMap(context.host.ground(), Box(6, 74, 380, 262)).draw_ground(self)
        faults = "\n".join(words(f"fault.{fault}") for fault in context.host.faults.present)
        self.text(Box(8, 342, 378, 132), faults, 16, theme.EMBER, align="left", top=True)

        def going(to: Goto, possible: object = True) -> Callable[[], None] | None:
            return partial(context.go, to) if possible else None

        main, camera = Box(394, 74, 400, 66), context.host.camera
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
        if context.host.power_off:
            entries["button.sure_shut_down" if self._sure else "button.shut_down"] = self._shut_down
        for (key, action), box in zip(
            entries.items(), Box(394, 148, 400, 326).cells(len(entries), 3), strict=True
        ):
            self.button(
                box, words(key), action, theme.EMBER if key == "button.sure_shut_down" else theme.RAISED, 17
            )

    def _shut_down(self) -> None:
        if self._sure and self.context.host.power_off:
            self.context.host.power_off()
        self._sure = not self._sure
