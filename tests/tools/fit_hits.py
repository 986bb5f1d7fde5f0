"""Fit the hit model on simulated physics, or score it: `python -m tests.tools.fit_hits --help`."""

import inspect
import re
from dataclasses import asdict
from multiprocessing import Pool
from pathlib import Path

import click
import cv2
import numpy as np
from scipy.optimize import minimize

from companion.referee.table.fireball_hits import HIT, MISSED
from companion.vision.marbles.hit_model import Approach, Cause, Clues, HitModel

# The least and the most that each number may be. The fit is drawn gently towards the middle of each range,
# which matters only for events too rare to be among the examples. The ranges also keep the model monotone:
# noise is narrower than a shove and has a steeper tail, and a marble topples more often than a hand.
# Drawn pictures are steadier than real ones, so the path's error and the noise have floors above what the
# examples show.
RANGES = {
    "path_error_mm": (0.9, 3),
    "step_error": (0.01, 0.25),
    "foot_error": (0.2, 1.5),
    "graze_mm": (0.5, 4),
    "wrong_path_odds": (0.003, 0.3),
    "anywhere_odds": (0.0004, 0.01),
    "detour_odds": (0.3, 5),
    "detour_scale": (0.03, 1),
    "neighbour_odds": (0.03, 5),
    "neighbour_mm": (10, 60),
    "neighbour_graze": (0.02, 0.6),
    "hand_moves": (0.03, 0.5),
    "unseen_hand_odds": (0.0002, 0.005),
    "noise_mm": (0.35, 0.7),
    "noise_tail": (1.5, 4),
    "unclear_tail": (0.6, 1.2),
    "shove_mm": (2, 10),
    "shove_tail": (0.1, 0.6),
    "put_back": (0.001, 0.1),
    "lost_if_moved": (0.01, 0.3),
    "lost_if_still": (0.0005, 0.02),
    "lost_if_unclear": (0.003, 0.2),
    "topples": (0.25, 0.8),
    "hand_topples": (0.03, 0.25),
    "seems_toppled": (0.0005, 0.02),
    "stood_up": (0.05, 0.5),
    "exact_ratio": (0.005, 0.2),
    "intact_ratio": (0.2, 1),
    "knock_ratio": (5, 500),
    "unclear_knock_ratio": (1, 50),
}


def stacked(examples):
    """Return the clues, the causes and the falls of many fireballs, with one row for each."""
    clues, causes, fell = zip(*examples, strict=True)
    approaches, *others = zip(*clues, strict=True)
    approach = Approach(*map(np.array, zip(*approaches, strict=True)))
    clues, causes = Clues(approach, *map(np.array, others)), np.array(causes)
    # The clues to a pawn that was seen exactly in place end before the hand that then took it.
    causes[(causes == Cause.MOVED_BY_A_HAND) & (clues.watched == 0) & ~clues.handled] = Cause.UNTOUCHED
    return clues, causes, np.array(fell)


def fitted(clues, causes, fell):
    """Return the model under which the true causes, and the true falls, are likeliest."""
    low, high = np.log(list(RANGES.values())).T

    def model_at(logs):
        return HitModel(**dict(zip(RANGES, np.exp(logs).tolist(), strict=True)))

    def cost(logs):
        model = model_at(logs)
        falls = _surprise(model.fell_if_moved(clues), fell)[causes >= Cause.STRUCK]
        drift = (logs - (low + high) / 2) / ((high - low) / 4)
        return _surprise_at_causes(model.posterior(clues), causes).sum() + falls.sum() + drift @ drift / 2

    best = minimize(cost, (low + high) / 2, method="L-BFGS-B", bounds=np.column_stack([low, high]))
    model = model_at(best.x)
    return HitModel(**{name: float(f"{value:.2g}") for name, value in asdict(model).items()})


def score(model, clues, causes, fell):
    """Return the figures of docs/measurements.md. A log-loss is in nats for each pawn."""
    posterior, hit = model.posterior(clues), causes >= Cause.GRAZED
    chance, moved = posterior[Cause.GRAZED :].sum(axis=0), causes >= Cause.STRUCK
    return {
        "fireballs": len(hit),
        "pawns": hit.size,
        "pawns hit": hit.sum(),
        "log-loss of hit or missed": _surprise(chance, hit).mean(),
        "the same, for a guess at the share that is hit": _surprise(hit.mean(), hit).mean(),
        "log-loss of the five causes": _surprise_at_causes(posterior, causes).mean(),
        "pawns asked about": ((chance > MISSED) & (chance < HIT)).sum(),
        "missed, and called hit": (~hit & (chance >= HIT)).sum(),
        "moved, and called missed": (moved & (chance <= MISSED)).sum(),
        "grazed, and called missed": (hit & ~moved & (chance <= MISSED)).sum(),
    }


def write(model):
    """Make these numbers the defaults of `HitModel`, in its source file."""
    path = Path(inspect.getfile(HitModel))
    source = path.read_text()
    for name, value in asdict(model).items():
        source = re.sub(rf"(?m)^(    {name}: float = )\S+", rf"\g<1>{value}", source)
    path.write_text(source)


def _surprise(chance, happened):
    return -np.log(np.maximum(np.where(happened, chance, 1 - chance), 1e-12))


def _surprise_at_causes(posterior, causes):
    return _surprise(np.take_along_axis(posterior, causes[None], axis=0)[0], happened=True)


@click.command()
@click.argument("action", type=click.Choice(["fit", "score"]))
@click.argument("first_seed", type=int)
@click.argument("end_seed", type=int)
def main(action, first_seed, end_seed):
    """Film 24 fireballs in the room of each seed, up to but not including END_SEED.

    `fit` then writes the best numbers into hit_model.py. `score` only measures those that are there.
    """
    from tests.tools.hit_examples import examples_in  # which alone needs MuJoCo

    with Pool(initializer=cv2.setNumThreads, initargs=(1,)) as pool:
        rooms = pool.map(examples_in, range(first_seed, end_seed), chunksize=1)
    examples, model = stacked([example for room in rooms for example in room]), HitModel()
    if action == "fit":
        write(model := fitted(*examples))
    for name, value in score(model, *examples).items():
        click.echo(f"{name}: {value:.4g}")


if __name__ == "__main__":
    main()
