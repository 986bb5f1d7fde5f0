"""The settings file. Its defaults are those of data/settings.yaml."""

import re
from typing import Annotated, Any, Literal, Self

from pydantic import BeforeValidator, Field, model_validator

from companion.narration.narrator import Amount
from companion.referee.options import UNTIL_OK, Options
from companion.rules.state import HouseRules
from companion.storage.config.fields import YesOrNo, digits_as_a_number
from companion.storage.config.yaml_file import ContentError, Section
from companion.text import Phrase
from hardware.buttons import Pins

LONGEST_DELAY_S, HIGHEST_PIN = 60, 27
DELAY_WORDS = {"auto": None, "ok": UNTIL_OK}
LANGUAGE_NAMES = {"english": "en", "anglais": "en", "french": "fr", "français": "fr", "francais": "fr"}


def _pin(value: object) -> int:
    named = re.fullmatch(r"(?:gpio|bcm)?[ _-]?0*([0-9]{1,2})", str(value))
    if not named or int(named[1]) > HIGHEST_PIN:
        raise ContentError(
            Phrase("give a BCM number from 0 to {highest}, such as 17 or GPIO17", highest=HIGHEST_PIN)
        )
    return int(named[1])


def _delay(value: object) -> object:
    seconds = re.fullmatch(r"([0-9]{0,9}[.,]?[0-9]{1,18}) ?s?", str(value))
    if seconds and (delay := float(seconds[1].replace(",", "."))) <= LONGEST_DELAY_S:
        return delay
    if value not in ("auto", "ok"):
        raise ContentError(Phrase("give 0 to {longest} seconds, auto or ok", longest=LONGEST_DELAY_S))
    return value


def _language(value: object) -> object:
    return LANGUAGE_NAMES.get(str(value), re.sub(r"[_-].*", "", str(value)))


def _code(value: object) -> object:
    if value is not None and not re.fullmatch(r"[0-9]{4}", str(value)):
        raise ContentError(Phrase("give four digits, or null for no lock"))
    return value


Pin = Annotated[int, BeforeValidator(_pin)]
FourPins = Annotated[tuple[Pin, ...], Field(min_length=4, max_length=4)]
DelaySetting = Annotated[float | Literal["auto", "ok"], BeforeValidator(_delay)]


class DelaySettings(Section):
    """How long the referee waits for cards."""

    countdown: DelaySetting
    after_turn: DelaySetting


class PlaySettings(Section):
    """How the table plays."""

    own_button_rolls: YesOrNo
    real_die: YesOrNo
    open_hands: YesOrNo
    advice: YesOrNo
    adult_code: Annotated[str | None, BeforeValidator(_code)]


class HouseRuleSettings(Section):
    """How the rules are read: see `HouseRules`."""

    dark_spaces_safe: YesOrNo

    def house(self) -> HouseRules:
        return HouseRules(**dict(self))


class SoundSettings(Section):
    """The volume and the voice."""

    volume: int = Field(ge=0, le=100)
    muted: YesOrNo
    speech: YesOrNo


class ScreenSettings(Section):
    """How the screen and the map are shown."""

    rotation: Annotated[Literal["auto", 0, 90, 180, 270], digits_as_a_number]
    map_turn: Annotated[Literal[0, 90, 180, 270], digits_as_a_number]
    drawn_map: YesOrNo
    large_text: YesOrNo


class CameraSettings(Section):
    """What is kept of the camera's pictures."""

    recordings: YesOrNo


class PinSettings(Section):
    """The GPIO pins of the button box."""

    roll: Pin
    ok: Pin
    undo: Pin
    player_buttons: FourPins
    player_leds: FourPins
    chip: int | None = Field(ge=0, le=99)

    def pins(self) -> Pins:
        return Pins(self.roll, self.ok, self.undo, self.player_buttons, self.player_leds)

    @model_validator(mode="after")
    def _distinct(self) -> Self:
        uses = [(key, getattr(self, key)) for key in ("roll", "ok", "undo")]
        uses += [(key, pin) for key in ("player_buttons", "player_leds") for pin in getattr(self, key)]
        users: dict[int, str] = {}
        for key, pin in uses:
            if pin in users:
                problem = Phrase(
                    "{one} and {other} are both on pin {pin}: move one to a free pin",
                    one=users[pin],
                    other=key,
                    pin=pin,
                )
                raise ContentError(problem, culprits=(str(pin),))
            users[pin] = key
        return self


class SettingsFile(Section):
    """The content of settings.yaml."""

    format: int
    language: Annotated[Literal["auto", "en", "fr"], BeforeValidator(_language)]
    narration: Amount
    delays: DelaySettings
    play: PlaySettings
    house_rules: HouseRuleSettings
    sound: SoundSettings
    screen: ScreenSettings
    camera: CameraSettings
    pins: PinSettings

    def options(self) -> Options:
        delays: dict[str, Any] = {name: DELAY_WORDS.get(delay, delay) for name, delay in self.delays}
        return Options(**delays, **dict(self.play))
