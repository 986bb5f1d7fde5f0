"""The application: every part of the product, connected, but with no window and no threads of its own."""

import logging
import threading
from collections import deque
from collections.abc import Callable, Iterator, Sequence, Set
from concurrent.futures import Executor, Future, ThreadPoolExecutor
from functools import partial
from pathlib import Path
from typing import Any

from msgspec import Struct
from msgspec.structs import replace

from calibration.layout import BoardPoint
from companion.app.at_once import AtOnce
from companion.app.camera_supervisor import CameraSupervisor
from companion.app.games import Games
from companion.app.phones import Phones
from companion.bots.advice import Adviser
from companion.bots.rivals import Rivals
from companion.diagnostics import doctor
from companion.diagnostics.faults import Fault, Faults
from companion.diagnostics.report import copy_to_stick, write_report
from companion.narration.narrator import Narrator
from companion.recording.recording_store import RecordingStore
from companion.referee.commands import (
    Accepted,
    AskForCode,
    ChangeGame,
    NewGame,
    Notice,
    Press,
    Refused,
    Release,
    Reply,
    Seat,
    Source,
)
from companion.referee.options import Options
from companion.referee.referee import Referee
from companion.referee.table.marble_routes import MarbleRoutes
from companion.referee.views.table_view import TableView
from companion.rules.state import PLAIN, Variants
from companion.setup.board_editor.editor import Editor
from companion.setup.camera_choice import ModelOf
from companion.setup.owner_files import OwnerFiles
from companion.storage.config.board_file import BoardFile
from companion.storage.config.deck_file import DeckFile
from companion.storage.config.rolls_file import RollsFile
from companion.storage.home import Home
from companion.text import Catalogue
from companion.ui.art.ground import Grounds
from companion.ui.web.extras import Extras
from hardware import HardwareError
from hardware.buttons import Button, ButtonBox
from hardware.camera.frame import Camera
from hardware.machine import Machine
from hardware.network import Address, Hotspot
from hardware.watchdog import Watchdog

log = logging.getLogger(__name__)

# The referee counts as hung after this long. More rides out a slow disk, and restarts a frozen Pi later.
ALIVE_S = 5


class Devices(Struct, frozen=True, kw_only=True):
    """The real or simulated hardware that an application runs on."""

    clock: Callable[[], float]
    open_camera: Callable[[str], Camera]
    find_cameras: Callable[[], Sequence[str]] | None  # None to play by touch
    pin_factory: Callable[[], Any]
    model_of: ModelOf | None = None  # None if the owner has named the camera
    power_off: Callable[[], None] | None = None  # only the appliance may
    phones_at: Address = Address()
    hotspot: Hotspot | None = None  # only the appliance has one
    box_is_simulated: bool = False  # and so out of people's reach
    worker: Executor | None = None  # for reading the board; with none, nothing runs on a thread of its own


class Application:
    """Builds the referee, the camera, the buttons and the storage, and connects them."""

    def __init__(self, home: Home, devices: Devices, games: Path | None) -> None:
        """Build every part. Games are saved under the folder `games`, or not at all if it is None."""
        self.clock, self.power_off = devices.clock, devices.power_off
        self.files = files = OwnerFiles(home)
        self.faults = Faults()
        self.machine = Machine()
        self._background = ThreadPoolExecutor(1)  # for slow work that nobody waits on
        self._recordings = RecordingStore(home.folder, lambda: files.board, self._background)
        self._recordings.recorder.is_on = files.settings.camera.recordings
        self.games = Games(games, files, self.faults, self._background, self._send, self.clock)
        self._watchdog = Watchdog()
        self._presses: deque[tuple[Button, Future[Reply]]] = deque(maxlen=16)
        self._shown: TableView | None = None
        self._stepped_at = self.clock()
        self.referee = Referee(
            files.game(),
            files.settings.options(),
            self.clock,
            marble_routes=MarbleRoutes(
                home.remembered(RollsFile).lanes(), lambda rolls: files.try_to_save(RollsFile.of(rolls))
            ),
            save=self.games.keep,
            shut_down=devices.power_off or (lambda: None),
            when_failed=partial(self.faults.note, Fault.INTERNAL),
        )
        self._thinker = ThreadPoolExecutor(1) if devices.worker else AtOnce()
        self._rivals = Rivals(
            self.referee,
            self.clock,
            lambda: self._options or Options(),
            self._thinker,
            partial(self.faults.note, Fault.INTERNAL),
        )
        self.narrator = Narrator(lambda: files.settings.narration)
        self.adviser = Adviser(self.referee, lambda: files.settings.play.advice, self._thinker)
        self.camera = CameraSupervisor(
            files,
            self.faults,
            self._recordings,
            clock=self.clock,
            open_camera=devices.open_camera,
            find_cameras=devices.find_cameras,
            model_of=devices.model_of,
            worker=devices.worker,
            report=partial(self.referee.submit, Source.CAMERA, None),
            when_calibrated=self._send_game,
        )
        self.ground = Grounds(files, lambda: self.camera.calibration)
        self._box = self._open_buttons(devices.pin_factory)
        self._box_is_at_hand = self._box is not None and not devices.box_is_simulated
        self._options: Options | None = None  # as the referee was last told
        self._options_lock = threading.Lock()
        self.phones = Phones(
            home.folder,
            self.referee,
            self.ground,
            self.clock,
            devices.phones_at,
            devices.hotspot,
            ThreadPoolExecutor(1),
            Extras(
                self.adviser,
                lambda: bool(self.games.highlights),
                self.games.video,
                self.narrator,
                lambda: self.games.honours,
            ),
        )

    def start(self, *, resume: bool = True, wizard: bool = False) -> None:
        """Start the parts, before the threads run. With `resume`, an unfinished last game goes on."""
        self.camera.start(wizard=wizard, playing=resume and self.games.resume_the_last())
        self._send_options()
        self.step()
        self.phones.start()

    def step(self) -> None:
        """Let the referee and the rivals act, and pass on the new view. The referee's thread repeats this."""
        self.camera.check_for_a_hang()
        self.games.step()
        self.referee.step()
        while self._rivals.step():
            self.referee.step()
        view = self.referee.view()
        if view and view is not self._shown:
            before, self._shown = self._shown, view
            if before and before.game_number == view.game_number and before.seats != view.seats:
                self.files.change_players(view.seats, view.state.variants)  # for the next game
            self.camera.brief(view)
            self.games.follow(view)
            self._recordings.follow(view.game_number, view.doubted)
            self.light(view.lit, view.blinking)
            self.phones.follow(view)
            self._send_options()
        self._stepped_at = self.clock()

    def beat(self) -> None:
        """Feed the watchdog if the referee is alive.

        The window calls this, so a hang of either starves it.
        """
        if self.clock() - self._stepped_at < ALIVE_S:
            self._watchdog.feed(self.clock())

    def press(self, source: Source, button: Button, down: bool) -> None:
        reply = self.referee.submit(source, None, Press(button) if down else Release(button))
        if down:
            self._presses.append((button, reply))

    def take_spare_presses(self) -> Iterator[Button]:
        """Yield the presses that the referee refused, which a screen other than the game's may want."""
        while self._presses and self._presses[0][1].done():
            button, reply = self._presses.popleft()
            if isinstance(reply.result(), Refused):
                yield button

    def light(self, steady: Set[int], blinking: Set[int] = frozenset()) -> None:
        try:
            if self._box:
                self._box.light(steady, blinking)
        except Exception:
            log.exception("The LEDs could not be lit")
            self.faults.note(Fault.INTERNAL)

    def new_game(self, seats: tuple[Seat, ...], seed: int | None = None, variants: Variants = PLAIN) -> None:
        self._send(NewGame(seats, seed, variants))
        self.files.change_players(seats, variants)

    def ask_to_change(self, key: str, value: object) -> Future[Reply]:
        """Change a setting for a screen, once the referee's lock allows. The reply follows the change."""
        done: Future[Reply] = Future()

        def change(asked: Future[Reply]) -> None:
            try:
                if asked.result() == Accepted():
                    self.change_setting(key, value)
            finally:
                done.set_result(asked.result())

        self.referee.submit(Source.SCREEN, None, AskForCode(key)).add_done_callback(change)
        return done

    def change_setting(self, key: str, value: object) -> None:
        self.files.change_setting(key, value)
        self._recordings.recorder.is_on = self.files.settings.camera.recordings
        self._send_options()
        self._send_game()

    def editor(self) -> Editor:
        return Editor(self.files.board, self.files.deck, self.camera.calibration, self._change_board)

    def findings(self, sound_plays: bool | None = None) -> list[doctor.Finding]:
        """Run the doctor's checks on the devices that are already open, for the self-test and for reports."""
        thread = self.camera.thread
        return [
            doctor.of_camera(thread.frame_rate if thread.latest is not None else None),
            doctor.of_calibration(self.camera.calibration),
            doctor.of_buttons(self._box),
            *doctor.of_machine(self.files.home, self.machine, sound_plays),
            self.phones.invitation().finding,
        ]

    def write_report(self) -> Future[Path]:
        """Write a report in the background. The future gives its path, on a USB stick if there is one."""

        def write() -> Path:
            path = write_report(self.files.home, doctor.in_words(self.findings(), Catalogue("en")))
            stick = self.machine.usb_stick()
            return copy_to_stick(path, stick) if stick else path

        return self._background.submit(write)

    def close(self) -> None:
        self.phones.close()
        self._background.shutdown()
        self._thinker.shutdown(cancel_futures=True)
        self.games.close()
        if self._box:
            self._box.close()

    def _open_buttons(self, pin_factory: Callable[[], Any]) -> ButtonBox | None:
        try:
            return ButtonBox(
                self.files.settings.pins.pins(),
                partial(self.press, Source.BUTTONS),
                pin_factory(),
                when_failed=partial(self.faults.note, Fault.INTERNAL),
            )
        except HardwareError as error:
            log.warning("Playing without the button box: %s", error)
            self.faults.note(Fault.BUTTONS)
            return None

    def _send(self, notice: Notice | NewGame) -> None:
        self.referee.submit(Source.APPLICATION, None, notice)

    def _send_options(self) -> None:
        view = self.referee.view()
        all_have_phones = view and view.people and self.phones.claimed() >= set(view.people)
        how = "phone" if all_have_phones else "button" if self._box_is_at_hand else "name"
        with self._options_lock:
            if (
                options := replace(
                    self.files.settings.options(), how_to_play=how, phones=self.phones.claimed()
                )
            ) != self._options:
                self._options = options
                self._send(options)

    def _send_game(self) -> None:
        self._send(ChangeGame(self.files.game()))

    def _change_board(self, board: BoardFile, deck: DeckFile, added: dict[str, BoardPoint]) -> None:
        self.files.change_board(board, deck)
        self._send_game()
        self.camera.follow_new_board(added)
