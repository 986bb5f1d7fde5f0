"""What the calibration wizard has been told about this owner's camera and box."""

from collections.abc import Sequence
from typing import Literal

from companion.storage.yaml_file import FORMAT, Section

OTHER_PIECES = ("jewel", "tokens")  # besides the marbles and bridges, which the board file names


class EquipmentFile(Section):
    format: int = FORMAT
    camera: str | None = None  # None for the first that is found
    mains_hz: Literal[50, 60] = 50
    missing: tuple[str, ...] | None = None  # None until the owner has been asked

    def camera_among(self, present: Sequence[str]) -> str:
        return self.camera if self.camera and self.camera in present else present[0]
