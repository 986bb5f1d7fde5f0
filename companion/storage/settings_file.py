"""The settings file. Its defaults are those of data/settings.yaml."""

from collections import Counter
from typing import Annotated, Literal, Self

from pydantic import BeforeValidator, Field, model_validator

from companion.referee.pauses import UNTIL_OK, Delays
from companion.storage.yaml_file import Section
from hardware.buttons import Pins

LONGEST_DELAY_S = 60

Pin = Annotated[int, Field(ge=0, le=27)]
FourPins = Annotated[tuple[Pin, ...], Field(min_length=4, max_length=4)]


def _delay(value: object) -> object:
    if isinstance(value, str) and value.lower() == "ok":
        return "ok"
    if isinstance(value, bool) or not isinstance(value, int | float) or not 0 <= value <= LONGEST_DELAY_S:
        raise ValueError(f"give 0 to {LONGEST_DELAY_S} seconds, or ok")
    return value


Delay = Annotated[float | Literal["ok"], BeforeValidator(_delay)]


class DelaySettings(Section):
    countdown: Delay
    after_turn: Delay

    def delays(self) -> Delays:
        return Delays(**{name: UNTIL_OK if delay == "ok" else delay for name, delay in self})


class HouseRuleSettings(Section):
    dark_spaces_safe: bool


class PinSettings(Section):
    roll: Pin
    ok: Pin
    undo: Pin
    player_buttons: FourPins
    player_leds: FourPins

    def pins(self) -> Pins:
        return Pins(**dict(self))

    @model_validator(mode="after")
    def _distinct(self) -> Self:
        uses = Counter((self.roll, self.ok, self.undo, *self.player_buttons, *self.player_leds))
        pin, count = uses.most_common(1)[0]
        if count > 1:
            raise ValueError(f"pin {pin} is used more than once")
        return self


class SettingsFile(Section):
    format: int
    language: Literal["auto", "en", "fr"]
    delays: DelaySettings
    house_rules: HouseRuleSettings
    pins: PinSettings
