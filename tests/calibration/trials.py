"""Calibration on random simulated set-ups: `python -m tests.calibration.trials [COUNT [FIRST_SEED]]`."""

import sys
import time
from collections import Counter
from multiprocessing import Pool

import cv2
import numpy as np

from calibration import CalibrationError
from calibration.fit import calibrate
from companion.simulation.rig import Rig, SimulatedClock
from hardware.mock.room import Room
from tests.stock import LAYOUT

WELL_FITTED = 0.97  # the share of places that must be centred


def rig_in(room):
    clock = SimulatedClock()
    return Rig(LAYOUT, room, clock, clock.sleep)


def true_pixels(table):
    return {spot.id: table.room.lens.project(table.relief.ground(spot.mm)) for spot in LAYOUT.spots}


def share_centred(found, true, five_mm_px):
    """Within 0.35 of the way to the nearest other place, or 5 mm if that is more."""
    points = np.array(list(true.values()), float)
    spacing = np.sort(np.linalg.norm(points[:, None] - points, axis=-1), axis=1)[:, 1]
    errors = np.linalg.norm(np.array([found[name] for name in true]) - points, axis=1)
    return np.mean(errors <= np.maximum(five_mm_px, 0.35 * spacing))


def centred_on(table, calibration):
    five_mm_px = 5 * np.median(table.room.lens.px_per_mm(LAYOUT.points))
    return share_centred(calibration.pixels(), true_pixels(table), five_mm_px)


def trial(seed):
    """The outcome, a detail, and the seconds that the fit took."""
    rig = rig_in(Room.anywhere(LAYOUT, seed))
    picture, began = rig.camera.capture().full(), time.perf_counter()
    try:
        calibration = calibrate(LAYOUT, picture)
    except CalibrationError as error:
        return "refused", error.problem, time.perf_counter() - began
    seconds, share = time.perf_counter() - began, centred_on(rig.table, calibration)
    outcome = "fitted" if share >= WELL_FITTED else "wrongly claimed"
    return outcome, f"{share:.0%} centred, agreement {calibration.agreement:.2f}", seconds


if __name__ == "__main__":
    count, first = [*map(int, sys.argv[1:]), *[200, 0][len(sys.argv) - 1 :]]
    seeds = range(first, first + count)
    with Pool(initializer=cv2.setNumThreads, initargs=(1,)) as pool:
        results = pool.map(trial, seeds, chunksize=4)
    for seed, (outcome, detail, _) in zip(seeds, results, strict=True):
        if outcome != "fitted":
            print(f"seed {seed}: {outcome}: {detail}")
    seconds = [result[2] for result in results]
    print(
        dict(Counter(result[0] for result in results)),
        f"median {np.median(seconds):.1f} s, slowest {max(seconds):.1f} s",
    )
