"""The kinds of value in a YAML file, each read from the ways in which people type it."""

import re
from typing import Annotated

from pydantic import BeforeValidator

FRENCH = {"oui": "yes", "vrai": "yes", "non": "no", "faux": "no"}

YesOrNo = Annotated[bool, BeforeValidator(lambda value: FRENCH.get(str(value), value))]
Number = Annotated[
    float, BeforeValidator(lambda value: value.replace(",", ".") if isinstance(value, str) else value)
]
# For a Literal, which pydantic compares without converting.
digits_as_a_number = BeforeValidator(
    lambda value: int(value) if re.fullmatch(r"[0-9]{1,9}", str(value)) else value
)
