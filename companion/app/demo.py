"""The application over a simulated table, which the mouse plays on."""

import time
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from pathlib import Path
from tempfile import TemporaryDirectory

from companion.app.process import keep_memory_small
from companion.app.simulated import scratch_copy, simulated_application
from companion.app.threads import running
from companion.referee.commands import Seat
from companion.simulation.demo import DemoTable, demo_room
from companion.simulation.lanes import lanes_on
from companion.simulation.mouse import Mouse
from companion.simulation.rig import Rig
from companion.storage.home import Home
from companion.text import chosen_language
from companion.ui.kivy.main_window import MainWindow
from companion.ui.kivy.toolkit.context import Goto
from hardware.mock.box import BOXED_PAWNS
from hardware.network import Address


def demo(
    language: str | None, *, auto: bool, phones: Address | None, tell_link: Callable[[str], None]
) -> None:
    """Run the demo until its window is closed. With `auto`, scripted players play."""
    keep_memory_small()
    with TemporaryDirectory() as folder:
        home = scratch_copy(Home.of_user(), Path(folder), "settings.yaml", "deck.yaml", "board.yaml")
        layout = home.board().layout()
        rig = Rig(layout, demo_room(layout), time.monotonic, time.sleep)
        application, controls = simulated_application(
            home, rig, time.monotonic, home.folder, ThreadPoolExecutor(1), phones
        )
        camera = application.camera
        table = DemoTable(
            controls,
            rig.table,
            lambda: camera.wizard_page,
            auto=auto,
            has_phones=lambda: application.phones.are_on,
        )
        application.phones.relay_taps(table.relay)

        def step() -> None:
            application.step()
            table.step()
            application.step()

        with closing(application):
            if auto or phones:
                application.new_game(tuple(map(Seat, BOXED_PAWNS)))
                step()
            if phones:
                application.phones.listen()
            mouse = Mouse(rig.table, lanes_on(controls.game.board), lambda: camera.picture)
            language = chosen_language(language or application.files.settings.language)
            window = MainWindow(application, language, tabletop=mouse, jump_to=table.jump_to)
            if auto or phones:
                window.go(Goto.GAME)
                step()
            for link in filter(None, application.phones.invitation().links):
                tell_link(link)
            with running(camera.thread, step):
                window.run()
