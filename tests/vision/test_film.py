import numpy as np
import pytest

from calibration.plan import rescaled
from companion.vision.marbles.film import MOST_FRAMES, Film
from companion.vision.scene.bare_board import BareBoard


def filmed(scene, frames):
    """In `frames`, an r is one with a marble rolling. Each frame's time is its number."""
    small = scene.camera.capture().small
    film = Film(rescaled(BareBoard(scene.calibration).plan, small.shape[1::-1], 1))
    for time, frame in enumerate(frames):
        film.add(time, small, rolling=frame == "r")
    film.finish()
    return film


@pytest.mark.parametrize(
    ("frames", "kept"),
    [
        ("." * 20 + "rrr" + "." * 20, range(13, 23)),
        ("r" + "." * 20 + "r", [0, *range(14, 22)]),
        ("." * 20, range(12, 20)),
        ("r" * 200, range(MOST_FRAMES)),
        ("r" * (MOST_FRAMES - 2) + "....r", range(MOST_FRAMES)),
    ],
    ids=["a roll", "two rolls", "no roll seen", "a long roll", "no room for a second"],
)
def test_a_roll_is_kept_with_the_frames_just_before_it(scene, frames, kept):
    assert filmed(scene, frames).times == list(kept)


def test_a_compressed_film_is_small_and_looks_the_same(scene):
    film = filmed(scene, "r" * 10)
    before, size = film.picture(9), sum(cutting.nbytes for cutting in film._cuttings)
    for _ in range(10):
        film.compress_a_little()
    assert sum(cutting.nbytes for cutting in film._cuttings) < size / 3
    assert np.abs(film.picture(9).astype(int) - before).mean() < 4
