"""Which of the cameras present is the one over the table."""

from collections.abc import Callable, Sequence

from companion.storage.config.equipment_file import EquipmentFile
from hardware.camera.stream import is_a_stream

ModelOf = Callable[[str], str | None]


class CameraChoice:
    """Picks the table's camera, and then accepts no other: a laptop's own looks at the players."""

    def __init__(self, model_of: ModelOf | None) -> None:
        """Identify webcams by `model_of`, which is None if the owner has named the one camera to use."""
        self._model_of = model_of
        self._proven: str | None = None

    @property
    def is_free(self) -> bool:
        """Whether the camera may be chosen here, as it may unless it was named on the command line."""
        return self._model_of is not None

    def on_offer(self, present: Sequence[str], equipment: EquipmentFile) -> list[str]:
        """List the cameras to choose from. A stream cannot be looked for, so the chosen one is listed."""
        streams = [name for name in [equipment.camera] if name and self.is_free and is_a_stream(name)]
        return list(dict.fromkeys([*present, *streams]))

    def among(self, present: Sequence[str], equipment: EquipmentFile) -> str | None:
        """Pick the camera to open, or None if the table's own is not present."""
        present = self.on_offer(present, equipment)
        if self._model_of and equipment.webcam:
            present = [name for name in present if self._model_of(name) == equipment.webcam]
        elif self._proven:
            present = [name for name in present if name == self._proven]
        return equipment.camera if equipment.camera in present else next(iter(present), None)

    def confirm(self, name: str, equipment: EquipmentFile) -> EquipmentFile:
        """Note that this camera is the table's, and return the equipment file that remembers it."""
        self._proven = name
        return equipment.model_copy(
            update={"camera": name, "webcam": self._model_of and self._model_of(name)}
        )

    def is_stand_in(self, name: str, equipment: EquipmentFile) -> bool:
        """Say whether a camera is only being tried, because the one that the owner chose is absent."""
        return not (self._proven or equipment.webcam or equipment.camera in (None, name))
