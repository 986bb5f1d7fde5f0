"""The application on simulated hardware, with files of its own."""

import shutil
from collections.abc import Callable
from concurrent.futures import Executor
from pathlib import Path

from companion.app.application import Application, Devices
from companion.simulation.players import Controls
from companion.simulation.rig import CAMERA, Rig
from companion.storage.home import Home
from hardware.mock.pins import MockPins
from hardware.network import Address


def scratch_copy(home: Home, folder: Path, *names: str) -> Home:
    """Copy the named files of the owner's to `folder`, so that a simulation cannot change the real ones."""
    home.game()  # so that a fault is reported against the real file
    for name in names:
        if (home.folder / name).exists():
            shutil.copy(home.folder / name, folder)
    return Home(folder)


def simulated_application(
    home: Home,
    rig: Rig | None,
    clock: Callable[[], float],
    games: Path | None,
    worker: Executor | None = None,
    phones: Address | None = None,
) -> tuple[Application, Controls]:
    """Return a calibrated, started application and its controls. With no `rig` it has no camera."""
    if rig:
        home.save_calibration(rig.calibrate())
    pins = MockPins(home.settings().pins.pins())
    devices = Devices(
        clock=clock,
        open_camera=lambda _: rig.camera,  # type: ignore[union-attr]  # asked only for a camera that was found
        find_cameras=(lambda: [CAMERA]) if rig else None,
        pin_factory=lambda: pins.factory,
        phones_at=phones or Address(),
        box_is_simulated=True,
        worker=worker,
    )
    application = Application(home, devices, games)
    application.start(resume=False)
    return application, Controls(application.referee, application.files.game(), clock, pins.press)
