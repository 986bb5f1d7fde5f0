"""The doctor's checks, each of which says what is wrong with this machine and how to mend it.

An `of_` function judges facts that it is given. A `try_` function opens the device to get them.
"""

import os
import shutil
from collections.abc import Iterable, Sequence
from contextlib import closing
from pathlib import Path
from statistics import median

import numpy as np
from msgspec import Struct

from calibration.fit import GOOD_AGREEMENT
from calibration.model import Calibration
from companion.storage.files import FileError
from companion.storage.home import Home
from companion.storage.links_file import load_links
from companion.storage.own_sounds import cue_of, sound_files
from companion.text import LANGUAGES, Catalogue, Message, Phrase, say
from companion.vision.pieces.looks import too_alike
from hardware import HardwareError
from hardware.addresses import home_addresses
from hardware.audio import read_sound
from hardware.buttons import ButtonBox
from hardware.camera import cameras_present, open_camera
from hardware.gpio import pi_pin_factory
from hardware.machine import Machine
from hardware.network import Address, reserve
from hardware.sound import Socket, can_play, card_in_use, named_card
from hardware.speech.voices import ESPEAK, has_piper, language_of, piper_models, voices_for

SLOWEST_RATE = 24  # Frames a second; a marble goes 4 cm between two of them. More warns of more cameras
TIMED_FRAMES = 30
HOT_C = 80  # a Pi slows itself down from here
LEAST_FREE_MB = 500  # more warns sooner of a full disk
MOST_HIDDEN = 8  # places out of the camera's sight; more accepts a camera that is too low


class Finding(Struct, frozen=True):
    """The result of one check."""

    check: str
    ok: bool
    advice: Message


def in_words(findings: Iterable[Finding], words: Catalogue) -> list[dict[str, object]]:
    return [{"check": f.check, "ok": f.ok, "advice": words(f.advice).strip()} for f in findings]


def _found(check: str, ok: bool, key: str, **values: object) -> Finding:
    return Finding(check, ok, say(key, **values))


def _in_brackets(error: Exception | None) -> Phrase | str:
    return Phrase("({error})", error=error) if error else ""


def of_machine(home: Home, machine: Machine, sound_plays: bool | None = None) -> list[Finding]:
    """Run the quick checks that disturb nothing. `sound_plays` is None if sound has not been tried."""
    return [
        _screen(machine),
        _sound(home, machine, sound_plays),
        _power(machine),
        _heat(machine),
        _storage(home.folder),
    ]


def of_camera(frame_rate: float | None, error: Exception | None = None) -> Finding:
    if frame_rate is None:
        return _found("camera", False, "doctor.no_camera", reason=_in_brackets(error))
    fast = frame_rate >= SLOWEST_RATE
    return _found("camera", fast, "doctor.camera" if fast else "doctor.slow_camera", rate=round(frame_rate))


def of_buttons(box: ButtonBox | None, error: Exception | None = None) -> Finding:
    if box is None:
        return _found("buttons", False, "doctor.no_buttons", reason=_in_brackets(error))
    return _found("buttons", not box.held(), "doctor.stuck" if box.held() else "doctor.buttons")


def of_calibration(calibration: Calibration | None) -> Finding:
    if calibration is None or not calibration.pawns:
        return _found("calibration", False, "doctor.uncalibrated")
    if alike := next(iter(too_alike(calibration.pawns)), None):
        return _found("calibration", False, "doctor.alike", pawns=alike)
    figures = {"fit": round(100 * calibration.agreement), "hidden": len(calibration.hidden)}
    good = calibration.agreement >= GOOD_AGREEMENT and len(calibration.hidden) <= MOST_HIDDEN
    return _found("calibration", good, "doctor.calibration" if good else "doctor.poor_calibration", **figures)


def of_files(home: Home) -> Finding:
    if error := home.first_fault():
        return _found("files", False, "doctor.bad_file", reason=error)
    return _found("files", True, "doctor.files")


def of_phones(
    hosts: Sequence[str] | None, port: int, error: BaseException | None = None, *, reached: bool = False
) -> Finding:
    """Judge whether phones can connect. `hosts` are this machine's addresses, or None if phones are off."""
    if error:
        return _found("phones", False, "doctor.no_phones", reason=error)
    if not hosts:
        return _found("phones", hosts is None, "doctor.phones_off" if hosts is None else "doctor.no_network")
    if hosts[0] == "localhost" or hosts[0].startswith("127."):
        return _found("phones", False, "doctor.loopback", address=f"{hosts[0]}:{port}")
    key = "doctor.phones" if reached else "doctor.phones_awaited"
    return _found("phones", True, key, address=f"{hosts[0]}:{port}")


def try_phones(home: Home, *, in_use: bool) -> Finding:
    """Check the phones' port without listening on it. It is `in_use` if the app is running."""
    address = Address()
    if not load_links(home.folder).on:
        return of_phones(None, address.port)
    try:
        if not in_use:
            reserve(address).close()
    except HardwareError as error:
        return of_phones(None, address.port, error)
    return of_phones(home_addresses(), address.port)


def try_camera(name: str | None) -> Finding:
    try:
        if not (name := name or next(iter(cameras_present()), None)):
            return of_camera(None)
        with closing(open_camera(name)) as camera:
            times = [camera.capture().time for _ in range(TIMED_FRAMES)]
    except HardwareError as error:
        return of_camera(None, error)
    return of_camera(1 / max(median(np.diff(times).tolist()), 1e-3))


def try_sound(machine: Machine) -> bool | None:
    card = card_in_use(machine) if machine.is_a_pi() else None
    return can_play(card) if card else None


def try_buttons(home: Home) -> Finding:
    try:
        pins = home.settings().pins
        with closing(ButtonBox(pins.pins(), lambda *_: None, pi_pin_factory(pins.chip))) as box:
            return of_buttons(box)
    except (HardwareError, FileError) as error:
        return of_buttons(None, error)


def _screen(machine: Machine) -> Finding:
    if not machine.has_screen():
        return _found("screen", False, "doctor.no_screen")
    able = machine.has_opengl()
    return _found("screen", able, "doctor.screen" if able else "doctor.no_opengl")


def _sound(home: Home, machine: Machine, plays: bool | None) -> Finding:
    card = card_in_use(machine) if machine.is_a_pi() else None
    if machine.is_a_pi() and not card and named_card():
        return _found("sound", False, "doctor.no_such_card", name=named_card())
    if not (card if machine.is_a_pi() else machine.has_sound()) or (
        card and card.socket is Socket.UNPLUGGED_HDMI
    ):
        return _found("sound", False, "doctor.no_sound")
    if plays is False:
        return _found("sound", False, "doctor.silent")
    if fault := _fault_in_own_sounds(home) or _fault_in_voices(home):
        return Finding("sound", False, fault)
    return _found("sound", True, f"socket.{card.socket}" if card else "doctor.sound")


def _fault_in_own_sounds(home: Home) -> Message | None:
    for path in sound_files(home.sounds):
        if not cue_of(path):
            return say("doctor.misnamed_sound", name=path.name)
        try:
            read_sound(path, longest_s=0.1)
        except HardwareError:
            return say("doctor.bad_sound", name=path.name)
    return None


def _fault_in_voices(home: Home) -> Message | None:
    for model in piper_models(home.voices):
        if not has_piper():
            return say("doctor.no_piper")
        if language_of(model) not in LANGUAGES:
            return say("doctor.bad_voice", name=model.name)
    best = {voices[0].name for language in LANGUAGES if (voices := voices_for(language, home.voices))}
    if not best:
        return say("doctor.no_speech")
    return say("doctor.rough_voice") if best == {ESPEAK} else None


def _power(machine: Machine) -> Finding:
    short = machine.is_short_of_power()
    return _found(
        "power", not short, {None: "doctor.no_sensor", True: "doctor.weak", False: "doctor.power"}[short]
    )


def _heat(machine: Machine) -> Finding:
    if (celsius := machine.celsius()) is None:
        return _found("heat", True, "doctor.no_sensor")
    return _found(
        "heat", celsius < HOT_C, "doctor.heat" if celsius < HOT_C else "doctor.hot", degrees=round(celsius)
    )


def _storage(folder: Path) -> Finding:
    existing = next(path for path in (folder, *folder.parents) if os.path.exists(path))  # noqa: PTH110
    if not (existing.is_dir() and os.access(existing, os.W_OK)):
        return _found("storage", False, "doctor.read_only", folder=str(folder))
    free = shutil.disk_usage(existing).free // 10**6
    return _found(
        "storage",
        free >= LEAST_FREE_MB,
        "doctor.storage" if free >= LEAST_FREE_MB else "doctor.full",
        free=free,
    )
