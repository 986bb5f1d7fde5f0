"""The application on real hardware, in a window."""

import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, closing
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Literal

from companion.app.application import Application, Devices
from companion.app.process import keep_memory_small, log_to_file, only_copy
from companion.app.threads import running
from companion.storage.home import Home
from companion.text import chosen_language
from companion.ui.kivy.main_window import MainWindow
from companion.ui.kivy.setup.rescue_screen import rescue
from companion.ui.kivy.toolkit.context import Goto
from hardware import HardwareError
from hardware.camera import cameras_present, model_of, open_camera
from hardware.gpio import pi_pin_factory
from hardware.machine import Machine, power_off
from hardware.network import Address, Hotspot
from hardware.sound import direct_sound


def play(
    camera: str | None,
    fullscreen: bool,
    language: str | None,
    *,
    appliance: bool = False,
    phones: Address | None = None,
    first: Literal["wizard", "self_test"] | None = None,
) -> None:
    """Run the product on real devices until its window is closed. `first` names the screen to open on."""
    home, fullscreen = Home.of_user(), fullscreen or appliance
    keep_memory_small()
    direct_sound(Machine())
    with only_copy(home), ExitStack() as parts:
        log_to_file(home)
        if fullscreen:  # with no terminal to read an error in
            home = rescue(home, Path(parts.enter_context(TemporaryDirectory())), language)
        devices = Devices(
            clock=time.monotonic,
            open_camera=open_camera,
            find_cameras=None if camera == "none" else (lambda: [camera]) if camera else cameras_present,
            pin_factory=lambda: pi_pin_factory(home.settings().pins.chip),
            model_of=None if camera else model_of,
            power_off=power_off if appliance else None,
            phones_at=phones or Address(),
            hotspot=Hotspot() if appliance else None,
            worker=ThreadPoolExecutor(1),
        )
        application = parts.enter_context(closing(Application(home, devices, games=home.folder)))
        if first == "wizard" and not application.camera.cameras:
            raise HardwareError("no camera was found: connect one, or calibrate from photos with --image")
        if camera and devices.find_cameras and not appliance:
            application.camera.thread.use(camera)  # asked for by name, so its absence is an error
        if phones:
            application.phones.listen()
        application.start(wizard=first == "wizard")
        language = chosen_language(language or application.files.settings.language)
        window = MainWindow(application, language, fullscreen=fullscreen)
        if first == "self_test":
            window.go(Goto.SELF_TEST)
        elif appliance and application.referee.view():
            window.go(Goto.GAME)
        with running(application.camera.thread, application.step):
            window.run()
