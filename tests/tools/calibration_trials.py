"""Random simulated set-ups: `python -m tests.tools.calibration_trials fits|shoves FROM_SEED TO_SEED`."""

import sys
import time
from collections import Counter
from itertools import count
from multiprocessing import Pool

import cv2
import numpy as np

from calibration import CalibrationError
from calibration.blind_spots import out_of_frame
from calibration.relocation import Relocator
from companion.vision.calibrating import calibrate
from hardware.mock.room import Room
from tests.support.rooms import centred_on, rig_in, share_centred, true_pixels
from tests.support.stock import LAYOUT

WELL_FITTED = 0.97  # the share of places that must be centred


def trial(seed):
    """The outcome, a detail, and the seconds that the fit took."""
    rig = rig_in(Room.anywhere(LAYOUT, seed))
    picture, began = rig.camera.capture().full(), time.perf_counter()
    try:
        calibration = calibrate(LAYOUT, picture)
    except CalibrationError as error:
        return "refused", error.problem, time.perf_counter() - began
    return _judged(rig.table, calibration, time.perf_counter() - began)


def shove_trial(seed):
    """The same, for finding the board again after any shift and turn that keeps it in view."""
    room, rng = Room.anywhere(LAYOUT, seed), np.random.default_rng(seed)
    rig = rig_in(room)
    try:
        relocator = Relocator(rig.calibrate(), LAYOUT)  # leaves the pawns on the board
    except CalibrationError as error:
        return "never calibrated", str(error), 0
    shoves = (room.shoved(LAYOUT, *rng.uniform([-150, -150, 0], [150, 150, 360])) for _ in count())
    rig.table.room = next(moved for moved in shoves if not out_of_frame(moved.lens, LAYOUT.points).any())
    picture, began = rig.camera.capture().full(), time.perf_counter()
    calibration, seconds = relocator.relocate(picture), time.perf_counter() - began
    return _judged(rig.table, calibration, seconds) if calibration else ("refused", "lost", seconds)


def _judged(table, calibration, seconds):
    """A fit that is poor is no false claim if it marks as hidden the places that it has got wrong."""
    share, true = centred_on(table, calibration), true_pixels(table)
    owned_up = calibration.pixels() | {name: true[name] for name in calibration.hidden}
    claimed = share_centred(owned_up, true, 5 * np.median(table.room.lens.px_per_mm(LAYOUT.points)))
    outcome = (
        "fitted" if share >= WELL_FITTED else "partly hidden" if claimed >= WELL_FITTED else "wrongly claimed"
    )
    return outcome, f"{share:.0%} centred, {len(calibration.hidden)} hidden", seconds


if __name__ == "__main__":
    seeds = range(int(sys.argv[2]), int(sys.argv[3]))
    with Pool(initializer=cv2.setNumThreads, initargs=(1,)) as pool:
        results = pool.map({"fits": trial, "shoves": shove_trial}[sys.argv[1]], seeds, chunksize=4)
    for seed, (outcome, detail, _) in zip(seeds, results, strict=True):
        if outcome != "fitted":
            print(f"seed {seed}: {outcome}: {detail}")
    outcomes, _, times = zip(*results, strict=True)
    print(dict(Counter(outcomes)), f"median {np.median(times):.1f} s, slowest {max(times):.1f} s")
