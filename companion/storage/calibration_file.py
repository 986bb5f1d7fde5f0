"""The calibration on disk: a zip of one JSON document and the picture of the bare board."""

from pathlib import Path

import cv2
import msgspec
import numpy as np

from calibration import CalibrationError, Problem
from calibration.layout import BoardPoint
from calibration.lens import Lens
from calibration.model import Bgr, CalibratedPlace, Calibration, Look
from companion.storage.files import write_atomically
from companion.storage.json_file import Versioned
from companion.storage.zip_file import DamagedZipError, read_at_most, unzipped, zipped

FORMAT = 2
DOCUMENT, PICTURE = "calibration.json", "bare_board.jpg"
MAX_BYTES = 64 * 2**20


class _Document(Versioned, frozen=True):
    """The content of calibration.json."""

    version: int
    lens: Lens
    places: dict[str, CalibratedPlace]
    perches: dict[str, BoardPoint]
    idol: BoardPoint
    jewel: BoardPoint | None
    agreement: float
    hidden: frozenset[str]
    pawns: dict[str, Look]
    clutter: tuple[BoardPoint, ...] = ()


def save(calibration: Calibration, path: Path, *, same_picture: bool = False) -> None:
    """Write the file. `same_picture` keeps its picture, which compressing again would slowly spoil."""
    try:
        picture = unzipped(read_at_most(path, MAX_BYTES), MAX_BYTES)[PICTURE] if same_picture else None
        write_atomically(path, packed(calibration, picture))
    except (OSError, DamagedZipError) as error:
        raise cannot_write(path, error) from error


def packed(calibration: Calibration, jpeg: bytes | None = None) -> bytes:
    """Return the bytes of the zip. `jpeg` is the bare board's picture, if it is already compressed."""
    fields = {name: getattr(calibration, name) for name in _Document.__struct_fields__ if name != "format"}
    jpeg = jpeg or cv2.imencode(".jpg", calibration.bare_board, [cv2.IMWRITE_JPEG_QUALITY, 96])[1].tobytes()
    return zipped({DOCUMENT: msgspec.json.encode(_Document(FORMAT, **fields)), PICTURE: jpeg})


def cannot_write(path: Path, error: Exception) -> CalibrationError:
    reason = getattr(error, "strerror", None) or str(error)
    return CalibrationError(Problem.FILE, "{path} cannot be written: {reason}", path=path, reason=reason)


def load(path: Path) -> Calibration:
    """Read the file. Raises CalibrationError."""
    try:
        return unpacked(read_at_most(path, MAX_BYTES), path)
    except OSError as error:
        raise CalibrationError(Problem.FILE, "{path}: {reason}", path=path, reason=error.strerror) from error


def unpacked(content: bytes, path: Path) -> Calibration:
    """Read the bytes of a zip. Raises CalibrationError, which names `path`."""
    damaged = CalibrationError(
        Problem.FILE, "{path} is not a calibration, or is damaged: calibrate again", path=path
    )
    try:
        members = unzipped(content, MAX_BYTES)
        text = members[DOCUMENT]
        if (found := msgspec.json.decode(text, type=Versioned).format) not in (1, FORMAT):
            raise CalibrationError(
                Problem.FILE,
                "{path} has format {found}, and this release reads formats 1 and {ours}",
                path=path,
                found=found,
                ours=FORMAT,
            )
        fields = msgspec.structs.asdict(
            msgspec.json.decode(_from_format_1(text) if found == 1 else text, type=_Document)
        )
        picture = cv2.imdecode(np.frombuffer(members[PICTURE], np.uint8), cv2.IMREAD_COLOR)
    except (DamagedZipError, KeyError, msgspec.DecodeError, cv2.error) as error:
        raise damaged from error
    if picture is None or picture.shape[1::-1] != fields["lens"].size:
        raise damaged
    del fields["format"]
    return Calibration(**fields, bare_board=picture)


def is_sound(path: Path) -> bool:
    """Say whether the file can be read as a calibration."""
    try:
        load(path)
    except CalibrationError:
        return False
    return True


class _Format1(msgspec.Struct):
    """The one field in which format 1 differs: it knew the pawns' colours, and not their widths."""

    pawns: dict[str, Bgr]


def _from_format_1(text: bytes) -> bytes:
    looks = {name: Look(colour) for name, colour in msgspec.json.decode(text, type=_Format1).pawns.items()}
    return msgspec.json.encode(msgspec.json.decode(text) | {"pawns": looks})
