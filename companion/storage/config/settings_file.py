"""The settings file. Its defaults are those of data/settings.yaml."""

import re
from typing import Annotated, Any, Literal, Self

from pydantic import BeforeValidator, Field, model_validator

from companion.referee.options import UNTIL_OK, Options
from companion.rules.state import HouseRules
from companion.storage.config.yaml_file import ContentError, Section
from hardware.buttons import Pins

LONGEST_DELAY_S, HIGHEST_PIN = 60, 27
LANGUAGE_NAMES = {"english": "en", "anglais": "en", "french": "fr", "français": "fr", "francais": "fr"}


def _pin(value: object) -> int:
    named = re.fullmatch(r"(?:gpio|bcm)?[ _-]?([0-9]{1,2})", str(value))
    if not named or int(named[1]) > HIGHEST_PIN:
        raise ValueError(f"give a BCM number from 0 to {HIGHEST_PIN}, such as 17 or GPIO17")
    return int(named[1])


def _delay(value: object) -> object:
    seconds = re.fullmatch(r"([0-9]+(?:[.,][0-9]+)?) ?s?", str(value))
    if seconds and (delay := float(seconds[1].replace(",", "."))) <= LONGEST_DELAY_S:
        return delay
    if value != "ok":
        raise ValueError(f"give 0 to {LONGEST_DELAY_S} seconds, or ok")
    return value


def _language(value: object) -> object:
    return LANGUAGE_NAMES.get(str(value), re.sub(r"[_-].*", "", str(value)))


def _code(value: object) -> object:
    if value is not None and not re.fullmatch(r"[0-9]{4}", str(value)):
        raise ValueError("give four digits, or null for no lock")
    return value


Pin = Annotated[int, BeforeValidator(_pin)]
FourPins = Annotated[tuple[Pin, ...], Field(min_length=4, max_length=4)]
Delay = Annotated[float | Literal["ok"], BeforeValidator(_delay)]


class DelaySettings(Section):
    countdown: Delay
    after_turn: Delay


class PlaySettings(Section):
    own_button_rolls: bool
    real_die: bool
    open_hands: bool
    adult_code: Annotated[str | None, BeforeValidator(_code)]


class HouseRuleSettings(Section):
    dark_spaces_safe: bool

    def house(self) -> HouseRules:
        return HouseRules(**dict(self))


class SoundSettings(Section):
    volume: int = Field(ge=0, le=100)
    muted: bool
    speech: bool


class ScreenSettings(Section):
    rotation: Literal["auto", 0, 90, 180, 270]
    map_turn: Literal[0, 90, 180, 270]


class PinSettings(Section):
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
                problem = f"{users[pin]} and {key} are both on pin {pin}: move one to a free pin"
                raise ContentError(problem, culprits=(str(pin),))
            users[pin] = key
        return self


class SettingsFile(Section):
    format: int
    language: Annotated[Literal["auto", "en", "fr"], BeforeValidator(_language)]
    delays: DelaySettings
    play: PlaySettings
    house_rules: HouseRuleSettings
    sound: SoundSettings
    screen: ScreenSettings
    pins: PinSettings

    def options(self) -> Options:
        delays: dict[str, Any] = {name: UNTIL_OK if delay == "ok" else delay for name, delay in self.delays}
        return Options(**delays, **dict(self.play))
