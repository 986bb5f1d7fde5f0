"""The calibration on disk: a zip of one JSON document and the picture of the bare board."""

import os
import zipfile
import zlib
from pathlib import Path

import cv2
import msgspec
import numpy as np

from calibration import CalibrationError
from calibration.layout import Point
from calibration.lens import Lens
from calibration.model import Calibration, Colour, Target

FORMAT = 1
DOCUMENT, PICTURE = "calibration.json", "bare_board.jpg"
MAX_BYTES = 64 * 2**20


class _Header(msgspec.Struct):
    format: int


class _Document(_Header):
    version: int
    lens: Lens
    places: dict[str, Target]
    perches: dict[str, Point]
    jewel: Point
    pawns: dict[str, Colour]


def save(calibration: Calibration, path: Path) -> None:
    """Replace the file in one step, so that a failure leaves the old one whole."""
    fields = {name: getattr(calibration, name) for name in _Document.__struct_fields__ if name != "format"}
    _, picture = cv2.imencode(".jpg", calibration.bare_board, [cv2.IMWRITE_JPEG_QUALITY, 96])
    draft = path.parent / f"{path.name}.part"
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        with draft.open("wb") as file:
            with zipfile.ZipFile(file, "w") as archive:
                archive.writestr(DOCUMENT, msgspec.json.encode(_Document(FORMAT, **fields)))
                archive.writestr(PICTURE, picture.tobytes())
            file.flush()
            os.fsync(file.fileno())
        draft.replace(path)
    except OSError as error:
        if draft.is_file():
            draft.unlink()
        raise CalibrationError(f"{path} cannot be written: {error.strerror}") from error


def load(path: Path) -> Calibration:
    damaged = CalibrationError(f"{path} is not a calibration, or is damaged: calibrate again")
    try:
        with zipfile.ZipFile(path) as archive:
            if sum(member.file_size for member in archive.infolist()) > MAX_BYTES:
                raise damaged
            text, encoded = archive.read(DOCUMENT), archive.read(PICTURE)
        if (found := msgspec.json.decode(text, type=_Header).format) != FORMAT:
            raise CalibrationError(f"{path} has format {found}, and this release reads format {FORMAT}")
        fields = msgspec.structs.asdict(msgspec.json.decode(text, type=_Document))
        picture = cv2.imdecode(np.frombuffer(encoded, np.uint8), cv2.IMREAD_COLOR)
    except OSError as error:
        raise CalibrationError(f"{path}: {error.strerror}") from error
    except (zipfile.BadZipFile, zlib.error, KeyError, msgspec.DecodeError, cv2.error) as error:
        raise damaged from error
    if picture is None or picture.shape[1::-1] != fields["lens"].size:
        raise damaged
    del fields["format"]
    return Calibration(**fields, bare_board=picture)
