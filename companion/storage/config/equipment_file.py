"""What the calibration wizard has been told about this owner's camera and box."""

from typing import Annotated, Literal

from pydantic import Field

from calibration.layout import Layout
from companion.storage.config.fields import digits_as_a_number
from companion.storage.config.yaml_file import FORMAT, Section


def loose_pieces(layout: Layout) -> tuple[str, ...]:
    """List the ids of all the pieces that may be missing from a box, apart from its pawns."""
    bridges = (place.id for place in layout.places if place.kind == "bridge")
    return (*layout.perches, "idol", *bridges, "jewel", "tokens")


class EquipmentFile(Section):
    """The content of equipment.yaml."""

    format: int = FORMAT
    camera: str | None = None  # None for the first that is found
    webcam: str | None = None  # its USB model, by which it is known if its number changes
    lens_position: float | None = Field(None, ge=0, le=32)  # at which a Module 3 was sharp, in dioptres
    mains_hz: Annotated[Literal[50, 60], digits_as_a_number] = 50
    missing: tuple[str, ...] | None = None  # None until the owner has been asked
