"""The whole product apart from its window and its threads: all that a screen may ask for."""

import logging
from collections.abc import Callable, Sequence
from concurrent.futures import Executor, ThreadPoolExecutor
from functools import partial
from pathlib import Path
from typing import Any

from msgspec.structs import replace

from companion.app.camera_supervisor import Station
from companion.diagnostics import doctor
from companion.diagnostics.report import copy_to_stick, write_report
from companion.recording.clip_store import ClipStore
from companion.referee.commands import Fault, Mend, NewGame, Seat, Trouble, edge
from companion.referee.referee import Referee
from companion.referee.views.table_view import TableView
from companion.storage.config.players_file import PlayersFile
from companion.storage.config.settings_file import SettingsFile
from companion.storage.config.yaml_file import Section
from companion.storage.files import FileError
from companion.storage.games.archive import Archive
from companion.storage.home import Home
from companion.text import Catalogue
from companion.vision.camera_thread import CameraThread
from hardware import HardwareError
from hardware.buttons import ButtonBox
from hardware.camera.frame import Camera
from hardware.machine import Machine
from hardware.watchdog import Watchdog

log = logging.getLogger(__name__)

ALIVE_S = 5


class Application:
    def __init__(
        self,
        home: Home,
        clock: Callable[[], float],
        open_camera: Callable[[str], Camera],
        find_cameras: Callable[[], Sequence[str]] | None,
        worker: Executor | None = None,
    ) -> None:
        self.home = home
        self.settings = home.settings()
        self.players = home.remembered(PlayersFile).seats()
        self.machine = Machine()
        self.box: ButtonBox | None = None
        self.power_off: Callable[[], None] | None = None  # only the appliance may
        self.background = ThreadPoolExecutor(1)  # for slow work that nobody waits on
        self.clips = ClipStore(home.folder, self.background)
        self.referee = referee = Referee(home.game(), self.settings.options(), clock)
        camera_thread = CameraThread(open_camera, referee.post)
        self.station = Station(home, referee, camera_thread, find_cameras, worker, self.clips)
        self._archive = Archive(home.folder, lambda: self.station.every_place)
        self._watchdog = Watchdog()
        referee.keep = self._archive.keep
        referee.when_shown += [self.clips.hear, self.light]
        referee.controls.when_held_to_shut_down = lambda: self.power_off() if self.power_off else None

    def start(self, *, wizard: bool = False) -> None:
        """Call before the threads run. The last game is taken up, if it was not finished."""
        saved = self._archive.unfinished(partial(self.referee.post, Trouble(Fault.RECOVERED)))
        if saved:
            self.station.every_place = saved.places | self.station.every_place
            self.referee.post(saved.resume)
        self.station.start(wizard=wizard, playing=saved is not None)
        self.referee.step()

    def connect_buttons(self, pin_factory: Callable[[], Any]) -> None:
        post = self.referee.post
        try:
            self.box = ButtonBox(
                self.settings.pins.pins(), lambda *change: post(edge(*change)), pin_factory()
            )
            self.box.when_failed = partial(post, Trouble(Fault.INTERNAL))
        except HardwareError as error:
            log.warning("Playing without the button box: %s", error)
            post(Trouble(Fault.BUTTONS))

    def step(self) -> None:
        """The referee's thread does this, and nothing else."""
        self.station.supervise()
        self.referee.step()

    def beat(self) -> None:
        """The window's thread calls this, so that the watchdog starves if either thread hangs."""
        now = self.referee.clock()
        if now - self.referee.stepped_at < ALIVE_S:
            self._watchdog.feed(now)

    def light(self, display: TableView) -> None:
        if self.box:
            self.box.light(display.lit, display.blinking)

    def new_game(self, seats: tuple[Seat, ...]) -> None:
        self.referee.post(NewGame(seats))
        self.players = seats
        self._remember(PlayersFile.of(seats))

    def change_setting(self, key: str, value: object) -> None:
        """`key` is as in the file, such as sound.volume. It holds for tonight even if it cannot be saved."""
        content = self.settings.model_dump()
        section, _, name = key.rpartition(".")
        (content[section] if section else content)[name] = value
        self.settings = SettingsFile.model_validate(content)
        self.referee.post(self.settings.options())
        self.referee.post(Mend(replace(self.referee.game, house=self.settings.house_rules.house())))
        self._remember(self.settings)

    def findings(self) -> list[doctor.Finding]:
        camera_thread = self.station.camera_thread
        return [
            doctor.of_camera(camera_thread.frame_rate if camera_thread.latest is not None else None),
            doctor.of_calibration(self.station.calibration),
            doctor.of_buttons(self.box),
            *doctor.of_machine(self.home, self.machine),
        ]

    def report(self) -> Path:
        """Slow: have the background do it. Returns where it is, on a USB stick if there is one."""
        path = write_report(self.home, doctor.in_words(self.findings(), Catalogue("en")))
        stick = self.machine.usb_stick()
        return copy_to_stick(path, stick) if stick else path

    def close(self) -> None:
        self.background.shutdown()
        self._archive.close()
        if self.box:
            self.box.close()

    def _remember(self, content: Section) -> None:
        try:
            self.home.save(content)
        except FileError as error:
            log.warning("%s", error)
