"""Against made-up copies of a Pi's /proc and /sys."""

import os
from types import SimpleNamespace
from unittest.mock import MagicMock

import pytest

from companion.diagnostics import doctor
from companion.storage.home import Home
from hardware.machine import Machine
from hardware.sound import direct_sound
from hardware.touch import must_read_panels

PI_4 = {
    "proc/device-tree/model": "Raspberry Pi 4 Model B",
    "proc/asound/card0/id": "vc4hdmi0",
    "proc/asound/card1/id": "vc4hdmi1",
    "proc/asound/card0/pcm0p/info": "",
    "proc/asound/card1/pcm0p/info": "",
    "sys/class/drm/card1-HDMI-A-1/status": "disconnected",
}
JACK = {"proc/asound/card2/id": "Headphones", "proc/asound/card2/pcm0p/info": ""}
SCREEN = {"sys/class/drm/card1-HDMI-A-2/status": "connected"}
MICROPHONE = {
    "proc/asound/card3/id": "C920",
    "proc/asound/card3/usbid": "",
    "proc/asound/card3/pcm0c/info": "",
}
SPEAKER = {
    "proc/asound/card4/id": "Device",
    "proc/asound/card4/usbid": "",
    "proc/asound/card4/pcm0p/info": "",
}


@pytest.fixture(autouse=True)
def bare_environment(monkeypatch):
    monkeypatch.setattr(os, "environ", {})
    monkeypatch.setattr(doctor, "voices_for", lambda *_: [SimpleNamespace(name="a clear voice")])
    monkeypatch.setattr("sys.platform", "linux")


def machine_with(root, files):
    for name, content in files.items():
        (root / name).parent.mkdir(parents=True, exist_ok=True)
        (root / name).write_text(f"{content}\n")
    return Machine(root)


def verdict(machine, plays=None):
    finding = doctor.of_machine(Home(machine.root), machine, plays)[1]
    return finding.ok, finding.advice.key


@pytest.mark.parametrize(
    ("files", "card", "said"),
    [
        (JACK | SCREEN | MICROPHONE | SPEAKER, "Device", (True, "socket.usb")),
        (JACK | SCREEN | MICROPHONE, "vc4hdmi1", (True, "socket.hdmi")),
        (JACK | MICROPHONE, "Headphones", (True, "socket.jack")),
        ({}, "vc4hdmi0", (False, "doctor.no_sound")),
    ],
)
def test_sound_goes_to_usb_then_to_a_connected_screen_then_to_the_jack(tmp_path, files, card, said):
    direct_sound(machine := machine_with(tmp_path, PI_4 | files))
    assert (os.environ["AUDIODEV"], verdict(machine)) == (f"sysdefault:CARD={card}", said)


@pytest.mark.parametrize(
    "choice", [{"ALSA_CARD": "Headphones"}, {"ALSA_CARD": "2"}, {"AUDIODEV": "plughw:2"}]
)
def test_the_owner_can_name_the_card(tmp_path, choice):
    os.environ.update(choice)
    direct_sound(machine := machine_with(tmp_path, PI_4 | JACK | SPEAKER))
    assert verdict(machine) == (True, "socket.jack")


def test_the_self_test_gives_what_really_happened(tmp_path):
    direct_sound(machine := machine_with(tmp_path, PI_4 | JACK))
    assert verdict(machine, plays=False) == (False, "doctor.silent")
    assert verdict(machine_with(tmp_path, SPEAKER)) == (True, "socket.jack")  # until a restart
    os.environ["AUDIODEV"] = "sysdefault:CARD=Gone"
    assert verdict(machine) == (False, "doctor.no_such_card")


def test_a_pc_keeps_its_own_choice(tmp_path):
    direct_sound(machine_with(tmp_path, SPEAKER))
    assert "AUDIODEV" not in os.environ


@pytest.mark.parametrize(
    ("variables", "directly"),
    [
        ({}, True),
        ({"SDL_VIDEODRIVER": "kmsdrm"}, True),
        ({"DISPLAY": ":0"}, False),
        ({"SDL_VIDEODRIVER": "offscreen"}, False),
        ({"VULKAR_TOUCH": "mouse"}, False),
        ({"VULKAR_TOUCH": "mtdev", "DISPLAY": ":0"}, True),
    ],
)
def test_any_command_run_without_a_desktop_reads_the_panel(variables, directly):
    os.environ.update(variables)
    assert must_read_panels(Machine()) is directly


def test_a_panel_that_comes_late_is_read_and_so_is_one_whose_reader_died(tmp_path, monkeypatch):
    from companion.ui.kivy.toolkit import touch_panels

    def plug_in(event, axes):
        machine_with(
            tmp_path, {f"sys/class/input/{event}/device/capabilities/abs": axes, f"dev/input/{event}": ""}
        )

    reading, reader = [], lambda name, device: MagicMock(device=name)
    monkeypatch.setattr(touch_panels, "MotionEventFactory", {"mtdev": reader})
    loop = SimpleNamespace(add_input_provider=reading.append, remove_input_provider=reading.remove)
    panels = touch_panels.TouchPanels(loop, Machine(tmp_path))
    plug_in("event0", "0")
    panels.look_again()
    plug_in("event5", "260800000000003")
    panels.look_again()
    panels.look_again()
    (first,) = reading
    first.thread.is_alive.return_value = False
    panels.look_again()
    assert [(each.device, each is first, each.start.call_count) for each in reading] == [("event5", False, 1)]
