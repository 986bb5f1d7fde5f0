"""Which sound card a Pi plays through. Left alone it takes card 0, which is often an unplugged HDMI port."""

import os
import re
import subprocess
from dataclasses import dataclass
from enum import StrEnum, auto

from hardware.machine import Machine

OWNERS_CHOICE, SDL_DEVICE = "ALSA_CARD", "AUDIODEV"


class Socket(StrEnum):
    """What a sound card plays through, the likeliest to be heard first."""

    USB = auto()
    HDMI = auto()
    OTHER = auto()  # such as an amplifier on the header
    JACK = auto()
    UNPLUGGED_HDMI = auto()


@dataclass(frozen=True)
class SoundCard:
    """An ALSA card that can play sound."""

    number: int
    name: str
    socket: Socket

    @property
    def device(self) -> str:
        """The name by which ALSA opens the card."""
        return f"sysdefault:CARD={self.name}"


def sound_cards(machine: Machine) -> list[SoundCard]:
    """List the cards that can play, the likeliest to be heard first. Microphones are left out."""
    cards = []
    for folder in machine.root.glob("proc/asound/card[0-9]*"):
        if any(folder.glob("pcm*p")) and (name := machine.read(folder / "id")):
            socket = Socket.USB if (folder / "usbid").exists() else _built_in_socket(machine, name)
            cards.append(SoundCard(int(folder.name[4:]), name, socket))
    return sorted(cards, key=lambda card: (list(Socket).index(card.socket), card.number))


def named_card() -> str | None:
    """Return the name or number of the card that the environment asks for, if it asks for one."""
    in_device = re.search(r"(?:CARD=|hw:)(\w+)", os.environ.get(SDL_DEVICE, "").replace("hw:CARD=", "hw:"))
    return in_device[1] if in_device else os.environ.get(OWNERS_CHOICE) or None


def card_in_use(machine: Machine) -> SoundCard | None:
    """Return the card that the environment names, or else the best. Return None if that card is absent."""
    name = named_card()
    return next((card for card in sound_cards(machine) if name in (None, card.name, str(card.number))), None)


def direct_sound(machine: Machine) -> None:
    """On a Pi, point SDL at the best card. Call this before the first sound. A PC chooses for itself."""
    if machine.is_a_pi() and (card := card_in_use(machine)):
        os.environ.setdefault(SDL_DEVICE, card.device)


def can_play(card: SoundCard) -> bool | None:
    """Try the card by playing a moment of silence. Return None if aplay is not installed."""
    command = ["aplay", "--quiet", "--nonblock", f"--device={card.device}", "--format=cd", "--file-type=raw"]
    try:
        return (
            subprocess.run(command, input=bytes(8192), capture_output=True, timeout=5, check=False).returncode
            == 0
        )
    except subprocess.TimeoutExpired:
        return False
    except OSError:
        return None


def _built_in_socket(machine: Machine, name: str) -> Socket:
    if not (hdmi := re.fullmatch(r"vc4hdmi(\d?)", name)):
        return Socket.JACK if name == "Headphones" else Socket.OTHER
    ports = machine.root.glob(f"sys/class/drm/card*-HDMI-A-{int(hdmi[1] or 0) + 1}/status")
    return Socket.HDMI if any(machine.read(port) == "connected" for port in ports) else Socket.UNPLUGGED_HDMI
