"""A camera that hunts for its focus during a fireball changes no verdict."""

import json
import shutil
import subprocess

import pytest

from tests.support.command_line import json_of, vulkar
from tests.support.stock import SHARED, needs_shared

FILMS = SHARED / "films/webcam"
HUNT = "format=gbrp,gblur=sigma=4.5:steps=3:enable='between(t,2.1,3.1)',format=yuv420p"
TAUGHT = {"pink": "witchlord_2", "orange": "witchlord_5", "red": "witchlord_7", "blue": "witchlord_9"}


@pytest.mark.exam
@needs_shared
@pytest.mark.skipif(not shutil.which("ffmpeg"), reason="needs ffmpeg to blur the film")
def test_a_pawn_that_goes_out_of_focus_as_the_marble_passes_is_missed(tmp_path):
    film = tmp_path / "hunting.mp4"
    subprocess.run(
        ["ffmpeg", "-v", "error", "-i", FILMS / "roll_01.mp4", "-vf", HUNT, "-preset", "ultrafast", film],
        check=True,
    )
    pawns = [word for name, place in TAUGHT.items() for word in ("--pawn", f"{name}={place}")]
    json_of("calibrate", "--image", FILMS / "setup.jpg", "--teach", FILMS / "teach.jpg", *pawns)
    lines = vulkar("observe", film, "--json").stdout.splitlines()
    rolls = [roll["pawns"] for line in lines if (roll := json.loads(line)["roll"])]
    assert rolls == [dict.fromkeys(TAUGHT, "missed")]
