"""vulkar play and vulkar demo"""

import logging
import time
from contextlib import ExitStack, closing
from typing import Any

import click

from calibration import CalibrationError
from calibration.file import load
from companion.cli.threads import repeating, running
from companion.referee.intents import Press
from companion.referee.referee import Referee
from companion.storage.home import Home
from companion.storage.settings_file import SettingsFile
from companion.text import LANGUAGES, system_language
from companion.vision.eyes import Eyes
from companion.vision.lookout import Lookout
from hardware import HardwareError
from hardware.buttons import ButtonBox, pi_pin_factory
from hardware.camera import open_camera

log = logging.getLogger(__name__)

BOXED_PAWNS = ["red", "blue", "orange", "pink"]

language_option = click.option(
    "--language", type=click.Choice(LANGUAGES), help="[default: from the settings]"
)


@click.command()
@click.option(
    "--camera", help="pi, usb:N, a video file, a folder of pictures, or none.  [default: from the settings]"
)
@click.option("--fullscreen", is_flag=True, help="Fill the screen.")
@language_option
def play(camera: str | None, fullscreen: bool, language: str | None) -> None:
    """Referee a real game."""
    home = Home.of_user()
    settings, pawns = home.settings(), BOXED_PAWNS
    referee = Referee(home.game(), settings.delays.delays(), time.monotonic)
    with ExitStack() as parts:
        try:
            if (name := camera or settings.camera) != "none":
                device = parts.enter_context(closing(open_camera(name)))
                if not home.calibration.exists():
                    raise CalibrationError("the camera is not calibrated yet: run `vulkar calibrate`")
                calibration = load(home.calibration)
                pawns = list(calibration.pawns) or pawns
                parts.enter_context(running(Lookout(device, Eyes(calibration), referee.post).run))
        except (HardwareError, CalibrationError) as error:
            if camera:  # asked for by name
                raise
            log.warning("Playing by touch: %s", error)
        try:
            _connect_buttons(parts, referee, settings, pi_pin_factory())
        except HardwareError as error:
            log.warning("Playing without the button box: %s", error)
        parts.enter_context(running(repeating(referee.step)))

        from companion.ui.app import App

        App(referee, home.board().layout(), pawns, _language(language, settings), fullscreen=fullscreen).run()


@click.command()
@click.option("--auto", is_flag=True, help="Watch scripted players.")
@language_option
def demo(auto: bool, language: str | None) -> None:
    """Play on a simulated table, with the mouse and the keyboard."""
    from companion.simulation.demo import DemoTable, demo_room
    from companion.simulation.mouse import Mouse
    from companion.simulation.rig import Rig
    from companion.ui.app import App
    from hardware.mock.pins import MockPins

    home = Home.of_user()
    settings, layout = home.settings(), home.board().layout()
    referee = Referee(home.game(), settings.delays.delays(), time.monotonic)
    rig = Rig(layout, demo_room(layout), time.monotonic, time.sleep)
    lookout = Lookout(rig.camera, Eyes(rig.calibrate()), referee.post)
    fingers = MockPins(settings.pins.pins())
    table = DemoTable(referee, rig.table, fingers.press, auto=auto)
    table.step()
    mouse = Mouse(rig.table, referee.game.board.lanes, lambda: lookout.latest)
    with ExitStack() as parts:
        _connect_buttons(parts, referee, settings, fingers.factory)
        parts.enter_context(running(lookout.run))
        parts.enter_context(running(repeating(table.step)))
        App(referee, layout, BOXED_PAWNS, _language(language, settings), tabletop=mouse).run()


def _connect_buttons(parts: ExitStack, referee: Referee, settings: SettingsFile, pin_factory: Any) -> None:
    box = ButtonBox(settings.pins.pins(), lambda button: referee.post(Press(button)), pin_factory)
    parts.callback(box.close)
    referee.when_shown = lambda display: box.light(display.lit)


def _language(asked: str | None, settings: SettingsFile) -> str:
    return asked or (system_language() if settings.language == "auto" else settings.language)
