"""A clip on disk: a zip of its JPEG pictures and one JSON document."""

import msgspec

from companion.recording.clip import MOST_FRAMES, Clip, Summary
from companion.storage.zip_file import unzipped, zipped

FORMAT = 1
DOCUMENT = "clip.json"
MAX_BYTES = 64 * 2**20


class _Document(msgspec.Struct):
    format: int
    times: list[float]
    seen: Summary


def packed(clip: Clip) -> bytes:
    """Return the bytes of a clip's zip."""
    document = msgspec.json.encode(_Document(FORMAT, [time for time, _ in clip.frames], clip.seen))
    frames = {f"{number:03}.jpg": jpeg for number, (_, jpeg) in enumerate(clip.frames)}
    return zipped({DOCUMENT: document, "before.jpg": clip.before, "after.jpg": clip.after} | frames)


def unpacked(content: bytes) -> Clip:
    """Read a clip's zip. Raises ValueError or KeyError."""
    members = unzipped(content, MAX_BYTES)
    document = msgspec.json.decode(members[DOCUMENT], type=_Document)
    if document.format != FORMAT:
        raise ValueError(f"a clip has format {document.format}, and this release reads {FORMAT}")
    if not 0 < len(document.times) <= MOST_FRAMES + 1:
        raise ValueError(f"a clip must have 1 to {MOST_FRAMES + 1} frames")
    frames = tuple((time, members[f"{number:03}.jpg"]) for number, time in enumerate(document.times))
    return Clip(members["before.jpg"], members["after.jpg"], frames, document.seen)
