"""The calibration on disk: a zip of one JSON document and the picture of the bare board."""

import io
import zipfile
import zlib
from pathlib import Path

import cv2
import msgspec
import numpy as np

from calibration import CalibrationError, Problem
from calibration.layout import Point
from calibration.lens import Lens
from calibration.model import CalibratedPlace, Calibration, Colour, Look
from companion.storage.files import write_atomically

FORMAT = 2
DOCUMENT, PICTURE = "calibration.json", "bare_board.jpg"
MAX_BYTES = 64 * 2**20


class _Header(msgspec.Struct):
    format: int


class _Document(_Header):
    version: int
    lens: Lens
    places: dict[str, CalibratedPlace]
    perches: dict[str, Point]
    idol: Point
    jewel: Point | None
    agreement: float
    hidden: frozenset[str]
    pawns: dict[str, Look]
    clutter: tuple[Point, ...] = ()


class _Colours(msgspec.Struct):
    """All that format 1 knew of the pawns."""

    pawns: dict[str, Colour]


def save(calibration: Calibration, path: Path, *, same_picture: bool = False) -> None:
    """With `same_picture` the file's own is kept, which compressing again would slowly spoil."""
    fields = {name: getattr(calibration, name) for name in _Document.__struct_fields__ if name != "format"}
    content = io.BytesIO()
    try:
        if same_picture:
            with zipfile.ZipFile(path) as old:
                picture = old.read(PICTURE)
        else:
            picture = cv2.imencode(".jpg", calibration.bare_board, [cv2.IMWRITE_JPEG_QUALITY, 96])[
                1
            ].tobytes()
        with zipfile.ZipFile(content, "w") as archive:
            archive.writestr(DOCUMENT, msgspec.json.encode(_Document(FORMAT, **fields)))
            archive.writestr(PICTURE, picture)
        write_atomically(path, content.getvalue())
    except (OSError, zipfile.BadZipFile) as error:
        raise cannot_write(path, error) from error


def cannot_write(path: Path, error: Exception) -> CalibrationError:
    reason = getattr(error, "strerror", None) or str(error)
    return CalibrationError(Problem.FILE, "{path} cannot be written: {reason}", path=path, reason=reason)


def load(path: Path) -> Calibration:
    damaged = CalibrationError(
        Problem.FILE, "{path} is not a calibration, or is damaged: calibrate again", path=path
    )
    try:
        with zipfile.ZipFile(path) as archive:
            if sum(member.file_size for member in archive.infolist()) > MAX_BYTES:
                raise damaged
            text, encoded = archive.read(DOCUMENT), archive.read(PICTURE)
        if (found := msgspec.json.decode(text, type=_Header).format) not in (1, FORMAT):
            raise CalibrationError(
                Problem.FILE,
                "{path} has format {found}, and this release reads formats 1 and {ours}",
                path=path,
                found=found,
                ours=FORMAT,
            )
        fields = msgspec.structs.asdict(
            msgspec.json.decode(_migrated(text) if found == 1 else text, type=_Document)
        )
        picture = cv2.imdecode(np.frombuffer(encoded, np.uint8), cv2.IMREAD_COLOR)
    except OSError as error:
        raise CalibrationError(Problem.FILE, "{path}: {reason}", path=path, reason=error.strerror) from error
    except (zipfile.BadZipFile, zlib.error, KeyError, msgspec.DecodeError, cv2.error) as error:
        raise damaged from error
    if picture is None or picture.shape[1::-1] != fields["lens"].size:
        raise damaged
    del fields["format"]
    return Calibration(**fields, bare_board=picture)


def _migrated(text: bytes) -> bytes:
    looks = {name: Look(colour) for name, colour in msgspec.json.decode(text, type=_Colours).pawns.items()}
    return msgspec.json.encode(msgspec.json.decode(text) | {"pawns": looks})


def is_sound(path: Path) -> bool:
    try:
        load(path)
    except CalibrationError:
        return False
    return True
