import os

import pytest
from hypothesis import settings

os.environ["SDL_AUDIODRIVER"] = "dummy"

settings.register_profile("seeded", derandomize=True, deadline=None, database=None, max_examples=40)
settings.load_profile("seeded")


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    """No test reads or writes the real user's files."""
    folder = tmp_path / "home"
    folder.mkdir()
    monkeypatch.setenv("VULKAR_HOME", str(folder))
    return folder
