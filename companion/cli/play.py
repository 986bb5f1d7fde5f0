"""The commands that open a window: play and demo. Calibrate and doctor can open it too."""

import shutil
import time
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, closing
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import TYPE_CHECKING, Literal

import click

from companion.app.process import give_memory_back, log_to_file, only_copy
from companion.app.threads import repeating, running
from companion.cli.output import language_option
from companion.storage.home import Home
from companion.text import chosen_language
from hardware import HardwareError
from hardware.camera import cameras_present, open_camera
from hardware.gpio import pi_pin_factory
from hardware.machine import power_off

if TYPE_CHECKING:
    from companion.app.application import Application
    from companion.ui.kivy.main_window import MainWindow

camera_option = click.option(
    "--camera", help="pi, usb:N, a video file, a folder of pictures, or none.  [default: the calibrated one]"
)
fullscreen_option = click.option("--fullscreen", is_flag=True, help="Fill the screen.")


@click.command()
@camera_option
@fullscreen_option
@language_option
@click.option(
    "--appliance", is_flag=True, help="As the Pi's service: straight into the game, and able to shut down."
)
def play(camera: str | None, fullscreen: bool, language: str | None, appliance: bool) -> None:
    """Referee a real game, or go on with the last one."""
    open_app(camera, fullscreen, language, appliance=appliance)


def open_app(
    camera: str | None,
    fullscreen: bool,
    language: str | None,
    *,
    appliance: bool = False,
    first: Literal["wizard", "self_test"] | None = None,
) -> None:
    from companion.app.application import Application
    from companion.ui.kivy.context import Goto
    from companion.ui.kivy.main_window import MainWindow
    from companion.ui.kivy.rescue_screen import rescue

    home, fullscreen = Home.of_user(), fullscreen or appliance
    with only_copy(home), running(give_memory_back), ExitStack() as parts:
        log_to_file(home)
        if fullscreen:  # with no terminal to read an error in
            home = rescue(home, Path(parts.enter_context(TemporaryDirectory())), language)
        find_cameras = None if camera == "none" else (lambda: [camera]) if camera else cameras_present
        console = Application(home, time.monotonic, open_camera, find_cameras, ThreadPoolExecutor(1))
        parts.enter_context(closing(console))
        if first == "wizard" and not console.station.cameras:
            raise HardwareError("no camera was found: connect one, or calibrate from photos with --image")
        if camera and find_cameras and not appliance:
            console.station.camera_thread.use(camera)  # asked for by name, so its absence is an error
        console.power_off = power_off if appliance else None
        console.connect_buttons(partial(pi_pin_factory, console.settings.pins.chip))
        console.start(wizard=first == "wizard")
        app = MainWindow(
            console, chosen_language(language or console.settings.language), fullscreen=fullscreen
        )
        if first == "self_test":
            app.go(Goto.SELF_TEST)
        elif appliance and console.referee.display:
            app.go(Goto.GAME)
        _run(app, console, console.step)


@click.command()
@click.option("--auto", is_flag=True, help="Watch scripted players.")
@language_option
def demo(auto: bool, language: str | None) -> None:
    """Play on a simulated table, with the mouse and the keyboard."""
    from companion.app.application import Application
    from companion.simulation.demo import DemoTable, demo_room
    from companion.simulation.mouse import Mouse
    from companion.simulation.rig import CAMERA, Rig
    from companion.ui.kivy.context import Goto
    from companion.ui.kivy.main_window import MainWindow
    from hardware.mock.pins import MockPins

    with running(give_memory_back), ExitStack() as parts:
        home = _scratch_copy(Home.of_user(), Path(parts.enter_context(TemporaryDirectory())))
        layout = home.board().layout()
        rig = Rig(layout, demo_room(layout), time.monotonic, time.sleep)
        home.save_calibration(rig.calibrate())
        console = Application(
            home, time.monotonic, lambda _: rig.camera, lambda: [CAMERA], ThreadPoolExecutor(1)
        )
        parts.enter_context(closing(console))
        fingers = MockPins(console.settings.pins.pins())
        console.connect_buttons(lambda: fingers.factory)
        console.start()
        table = DemoTable(console, rig.table, fingers.press, auto=auto)
        mouse = Mouse(
            rig.table, console.referee.game.board.lanes, lambda: console.station.camera_thread.latest
        )
        app = MainWindow(console, chosen_language(language or console.settings.language), tabletop=mouse)
        if auto:
            app.go(Goto.GAME)
        _run(app, console, table.step)


def _run(app: "MainWindow", console: "Application", step: Callable[[], None]) -> None:
    with running(console.station.camera_thread.run), running(repeating(step)):
        app.run()


def _scratch_copy(home: Home, folder: Path) -> Home:
    """The demo plays by the owner's settings and deck, but must not touch their calibration or board."""
    home.game()  # so that a fault is reported against the real file
    for name in ("settings.yaml", "deck.yaml", "board.yaml"):
        if (home.folder / name).exists():
            shutil.copy(home.folder / name, folder)
    return Home(folder)
