import os
from zlib import crc32

import pytest
from hypothesis import settings

import companion.ui.kivy  # noqa: F401  (sets Kivy's environment)

# isort: split
import kivy  # noqa: F401  (now, since it takes over logging if a test that has emptied the environment is first)

os.environ["SDL_AUDIODRIVER"] = "dummy"
# For pytest's workers: each has one core, and is quicker if it keeps the memory of freed pictures.
os.environ.update(OPENBLAS_NUM_THREADS="1", OPENCV_FOR_THREADS_NUM="1")
os.environ.update(MALLOC_MMAP_THRESHOLD_=str(32 << 20), MALLOC_TRIM_THRESHOLD_=str(256 << 20))

settings.register_profile("seeded", derandomize=True, deadline=None, database=None, max_examples=40)
settings.load_profile("seeded")


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    """No test reads or writes the real user's files."""
    folder = tmp_path / "home"
    folder.mkdir()
    monkeypatch.setenv("VULKAR_HOME", str(folder))
    return folder


@pytest.fixture(autouse=True, scope="session")
def _slow_work_done_once():
    """Many tests begin by drawing and fitting the same few rooms, or by solving the same few games."""
    from companion.bots import duel
    from companion.simulation import rig
    from hardware.mock import camera

    with pytest.MonkeyPatch.context() as patch:
        for module, name, key in (
            (rig, "calibrate", lambda layout, picture: (repr(layout), crc32(picture))),
            (camera, "draw_backdrop", lambda painting, relief, room: (crc32(painting), repr(room))),
            (duel, "_solved", lambda *game: game),
        ):
            patch.setattr(module, name, _remembering(getattr(module, name), key))
        yield


def _remembering(function, key):
    results = {}

    def remembered(*arguments):
        name = key(*arguments)
        results[name] = results.pop(name) if name in results else function(*arguments)
        if len(results) > 12:  # a room takes 12 MB
            del results[next(iter(results))]
        return results[name]

    return remembered


@pytest.fixture(autouse=True)
def _allocator_left_alone(monkeypatch):
    """A command run in this process would trade speed for memory in every later test."""
    monkeypatch.setattr("companion.app.process.GLIBC_OPTIONS", {})
