"""A clip on disk: a zip of its JPEG pictures and one JSON document."""

import io
import zipfile

import msgspec

from companion.recording.recorder import MOST_FRAMES, Clip, Summary

FORMAT = 1
DOCUMENT = "clip.json"
MAX_BYTES = 64 * 2**20


class _Document(msgspec.Struct):
    format: int
    times: list[float]
    seen: Summary


def packed(clip: Clip) -> bytes:
    content = io.BytesIO()
    with zipfile.ZipFile(content, "w") as archive:
        archive.writestr(
            DOCUMENT, msgspec.json.encode(_Document(FORMAT, [time for time, _ in clip.frames], clip.seen))
        )
        archive.writestr("before.jpg", clip.before)
        archive.writestr("after.jpg", clip.after)
        for number, (_, jpeg) in enumerate(clip.frames):
            archive.writestr(f"{number:03}.jpg", jpeg)
    return content.getvalue()


def unpacked(content: bytes) -> Clip:
    """Raises ValueError, KeyError or BadZipFile."""
    with zipfile.ZipFile(io.BytesIO(content)) as archive:
        if sum(member.file_size for member in archive.infolist()) > MAX_BYTES:
            raise ValueError(f"a clip is over the limit of {MAX_BYTES >> 20} MB")
        document = msgspec.json.decode(archive.read(DOCUMENT), type=_Document)
        if document.format != FORMAT:
            raise ValueError(f"a clip has format {document.format}, and this release reads {FORMAT}")
        if not 0 < len(document.times) <= MOST_FRAMES + 1:
            raise ValueError(f"a clip must have 1 to {MOST_FRAMES + 1} frames")
        frames = tuple((time, archive.read(f"{number:03}.jpg")) for number, time in enumerate(document.times))
        return Clip(archive.read("before.jpg"), archive.read("after.jpg"), frames, document.seen)
