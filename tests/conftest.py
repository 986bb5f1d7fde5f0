import os
from zlib import crc32

import pytest
from hypothesis import settings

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
def _fits_remembered():
    """Many tests begin by calibrating one of a few rooms, which takes seconds and always ends alike."""
    from companion.simulation import rig

    fit, fits = rig.calibrate, {}

    def remembered(layout, picture):
        key = id(layout), crc32(picture)
        if key not in fits:
            fits[key] = layout, fit(layout, picture)  # the layout is kept so that its id stays its own
        return fits[key][1]

    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(rig, "calibrate", remembered)
        yield


@pytest.fixture(autouse=True)
def _allocator_left_alone(monkeypatch):
    """A command run in this process would trade speed for memory in every later test."""
    monkeypatch.setattr("companion.app.process.GLIBC_OPTIONS", {})
