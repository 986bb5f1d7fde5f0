"""The pictures and films in ../shared, scored by their own scripts."""

import subprocess
import sys
from pathlib import Path

import pytest

from tests.support.stock import SHARED, needs_shared


@pytest.mark.exam
@needs_shared
@pytest.mark.parametrize(
    ("script", "tables"),
    [
        (["scenes/score.py"], "scenes"),
        (["scenes/score.py", "--strict"], "traced"),
        (["scenes/score.py", "--strict"], "real-pawns"),
        (["films/score.py"], "films"),
        (["films/score.py"], "tumbled"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_every_target_is_met(script, tables):
    command = ["--command", str(Path(sys.executable).with_name("vulkar"))]
    folders = [path for path in (SHARED / tables).iterdir() if path.is_dir()]
    result = subprocess.run(
        [sys.executable, *script, *command, *folders], cwd=SHARED, capture_output=True, text=True
    )
    assert result.returncode == 0, result.stdout
