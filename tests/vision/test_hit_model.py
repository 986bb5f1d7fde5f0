"""Properties of the hit model, on seeded random clues, and its fitting."""

from dataclasses import asdict

import numpy as np
import pytest

from companion.vision.marbles.hit_model import Approach, Cause, Clues, HitModel
from tests.tools.fit_hits import RANGES, fitted, score

PAWNS = 4


def random_clues(rng, fireballs=2000):
    size = (fireballs, PAWNS)

    def spread(low, high, size=size):
        return np.exp(rng.uniform(np.log(low), np.log(high), size))

    return Clues(
        Approach(spread(1, 200) - 17, spread(0.5, 5), spread(1, 200) - 1, spread(0.01, 10) - 0.01),
        neighbour_mm=np.where(np.eye(PAWNS), np.inf, spread(8, 300, (*size, PAWNS))),
        shift_mm=np.where(rng.random(size) < 0.05, np.nan, spread(0.02, 200)),
        toppled=rng.random(size) ** 4,
        watched=rng.integers(4, size=size),
        handled=rng.random(size) < 0.5,
        unclear=rng.random(size) < 0.3,
    )


def random_model(rng):
    return HitModel(**{name: np.exp(rng.uniform(*np.log(bounds))) for name, bounds in RANGES.items()})


def nearer(clues, **changes):
    return clues._replace(approach=clues.approach._replace(**changes))


# Each makes one clue point more towards a hit, by a share from 0 to 1.
MORE_EVIDENCE = {
    "a nearer path": lambda c, by: nearer(c, clearance_mm=c.approach.clearance_mm - 20 * by),
    "a shorter detour": lambda c, by: nearer(c, detour=c.approach.detour * (1 - by)),
    "a nearer neighbour": lambda c, by: c._replace(neighbour_mm=c.neighbour_mm * (1 - by[..., None])),
    "a larger shift": lambda c, by: c._replace(shift_mm=c.shift_mm / (1 - by)),
    "a clearer fall": lambda c, by: c._replace(toppled=c.toppled + (1 - c.toppled) * by),
    "a clearer knock": lambda c, by: c._replace(watched=np.minimum(c.watched + (by > 0.1), 3)),
}


@pytest.mark.parametrize("change", MORE_EVIDENCE)
@pytest.mark.parametrize("seed", range(6))
def test_more_evidence_of_a_hit_never_lowers_the_answer(change, seed):
    """It holds for the fitted numbers (seed 0), and for others that a fit could give."""
    rng = np.random.default_rng(seed)
    model, clues = random_model(rng) if seed else HitModel(), random_clues(rng)
    stronger = MORE_EVIDENCE[change](clues, rng.random(clues.handled.shape) ** 3)
    before, after = (model.posterior(each)[Cause.GRAZED :].sum(axis=0) for each in (clues, stronger))
    assert (after >= before - 1e-12).all()
    assert (after > before + 0.01).any()


def test_the_numbers_in_use_are_within_the_ranges_that_keep_the_model_monotone():
    numbers = asdict(HitModel())
    assert [name for name, (low, high) in RANGES.items() if not low <= numbers[name] <= high] == []


@pytest.mark.exam
def test_the_fit_recovers_the_model_that_made_its_examples():
    rng = np.random.default_rng(1)
    true = random_model(rng)

    def examples(fireballs):
        clues = random_clues(rng, fireballs)
        causes = (true.posterior(clues).cumsum(axis=0) < rng.random(clues.handled.shape)).sum(axis=0)
        return clues, causes, rng.random(causes.shape) < true.fell_if_moved(clues)

    model, fresh = fitted(*examples(150)), examples(2000)
    best, found, other = (score(m, *fresh)["log-loss of the five causes"] for m in (true, model, HitModel()))
    assert found - best < (other - best) / 4
