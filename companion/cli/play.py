"""The commands that open a window: play, demo, and calibrate with no picture."""

import logging
import shutil
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import click

from calibration.file import save
from companion.cli.threads import repeating, running
from companion.referee.intents import Press
from companion.referee.referee import Referee
from companion.storage.home import Home
from companion.text import LANGUAGES, system_language
from companion.vision.lookout import Lookout
from hardware import HardwareError
from hardware.buttons import ButtonBox, pi_pin_factory
from hardware.camera import cameras_present, open_camera

log = logging.getLogger(__name__)

camera_option = click.option(
    "--camera", help="pi, usb:N, a video file, a folder of pictures, or none.  [default: the calibrated one]"
)
language_option = click.option(
    "--language", type=click.Choice(LANGUAGES), help="[default: from the settings]"
)
fullscreen_option = click.option("--fullscreen", is_flag=True, help="Fill the screen.")


@click.command()
@camera_option
@fullscreen_option
@language_option
def play(camera: str | None, fullscreen: bool, language: str | None) -> None:
    """Referee a real game."""
    open_app(camera, fullscreen, language, wizard=False)


def open_app(camera: str | None, fullscreen: bool, language: str | None, *, wizard: bool) -> None:
    from companion.setup.station import Station
    from companion.ui.app import App

    home = Home.of_user()
    referee = _referee(home)
    lookout = Lookout(open_camera, referee.post)
    cameras = [] if camera == "none" else [camera] if camera else cameras_present()
    if wizard and not cameras:
        raise HardwareError("no camera was found: connect one, or calibrate from photos with --image")
    if camera and cameras:
        lookout.use(camera)  # asked for by name, so its absence is an error
    station = Station(home, referee, lookout, cameras, ThreadPoolExecutor(1))
    station.start(wizard=wizard)
    app = App(station, _language(language, home), fullscreen=fullscreen)
    with ExitStack() as parts:
        try:
            _connect_buttons(parts, referee, home, pi_pin_factory())
        except HardwareError as error:
            log.warning("Playing without the button box: %s", error)
        parts.enter_context(running(lookout.run))
        parts.enter_context(running(repeating(referee.step)))
        app.run()


@click.command()
@click.option("--auto", is_flag=True, help="Watch scripted players.")
@language_option
def demo(auto: bool, language: str | None) -> None:
    """Play on a simulated table, with the mouse and the keyboard."""
    from companion.setup.station import Station
    from companion.simulation.demo import DemoTable, demo_room
    from companion.simulation.mouse import Mouse
    from companion.simulation.rig import CAMERA, Rig
    from companion.ui.app import App
    from hardware.mock.pins import MockPins

    with ExitStack() as parts:
        home = _scratch_copy(Home.of_user(), Path(parts.enter_context(TemporaryDirectory())))
        referee, layout = _referee(home), home.board().layout()
        rig = Rig(layout, demo_room(layout), time.monotonic, time.sleep)
        save(rig.calibrate(), home.calibration)
        station = Station(
            home, referee, Lookout(lambda _: rig.camera, referee.post), [CAMERA], ThreadPoolExecutor(1)
        )
        station.start()
        fingers = MockPins(home.settings().pins.pins())
        _connect_buttons(parts, referee, home, fingers.factory)
        table = DemoTable(station, rig.table, fingers.press, auto=auto)
        table.step()
        mouse = Mouse(rig.table, referee.game.board.lanes, lambda: station.lookout.latest)
        app = App(station, _language(language, home), tabletop=mouse)
        parts.enter_context(running(station.lookout.run))
        parts.enter_context(running(repeating(table.step)))
        app.run()


def _scratch_copy(home: Home, folder: Path) -> Home:
    """The demo plays by the owner's settings and deck, but must not touch their calibration or board."""
    home.game()  # so that a fault is reported against the real file
    for name in ("settings.yaml", "deck.yaml", "board.yaml"):
        if (home.folder / name).exists():
            shutil.copy(home.folder / name, folder)
    return Home(folder)


def _referee(home: Home) -> Referee:
    return Referee(home.game(), home.settings().delays.delays(), time.monotonic)


def _connect_buttons(parts: ExitStack, referee: Referee, home: Home, pin_factory: Any) -> None:
    box = ButtonBox(home.settings().pins.pins(), lambda button: referee.post(Press(button)), pin_factory)
    parts.callback(box.close)
    referee.when_shown.append(lambda display: box.light(display.lit))


def _language(asked: str | None, home: Home) -> str:
    language = asked or home.settings().language
    return system_language() if language == "auto" else language
