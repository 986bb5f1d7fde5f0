"""Fireballs of simulated physics, filmed in troubled rooms and measured by the product's own pipeline."""

from dataclasses import replace
from typing import NamedTuple

import numpy as np

from calibration import CalibrationError
from companion.vision.briefing import Briefing
from companion.vision.marbles.hit_model import Cause, Clues
from companion.vision.pipeline import Pipeline
from companion.vision.sighting import CameraState
from hardware.mock.box import GameBox
from hardware.mock.room import Room
from tests.support.rooms import rig_in
from tests.support.stock import BOARD, LAYOUT
from tests.tools.tumbling import Tumbling

ROLLS_A_ROOM = 24
BESIDE_THE_LANE, BESIDE_A_PAWN = 0.55, 0.2  # the shares of pawns; the others stand anywhere on the trails
GRABS_A_PAWN, LINGERS = 0.3, 0.15  # the shares of rolls


class Example(NamedTuple):
    """What the camera measured of the four pawns in one fireball, and what really happened to each."""

    clues: Clues
    causes: list[Cause]
    fell: list[bool]


def examples_in(seed):
    """Return the examples of one room. A roll is left out if it or any of its pawns was not seen."""
    box = GameBox.random(seed, tuple(LAYOUT.perches))
    rig = rig_in(replace(Room.random(LAYOUT, seed).troubled(), box=box))
    try:
        calibration = rig.calibrate()
    except CalibrationError:
        return []
    rng, sightings = np.random.default_rng([seed, 11]), []
    pipeline = Pipeline(calibration, LAYOUT, sightings.append)
    pipeline.brief(Briefing(fireball_due=True))

    def look():
        pipeline.look(rig.camera.capture(), rig.camera)

    def at_rest():
        while rig.table.busy:
            look()
        for frame in range(50):
            look()
            if frame > 2 and sightings and sightings[-1].camera_state is not CameraState.MOVING:
                break

    examples = []
    for _ in range(ROLLS_A_ROOM):
        lane = BOARD.lanes[rng.integers(len(BOARD.lanes))]
        _stand_pawns(rig.table, lane, rng)
        at_rest()
        began = len(sightings)
        rolled, grabbed = _roll(rig.table, lane, rng, look)
        at_rest()
        flight = next((each.flight for each in sightings[began:] if each.flight), None)
        if flight and len(flight.pawns) == len(box.pawns):
            causes = [rolled.causes[name] or Cause(name == grabbed) for name in flight.pawns]
            examples.append(Example(flight.clues, causes, [name in rolled.felled for name in flight.pawns]))
    return examples


def _stand_pawns(table, lane, rng):
    table.set_up(dict.fromkeys(table.room.box.pawns, BOARD.start))
    trails = [place.id for place in LAYOUT.places if place.kind == "trail"]
    taken, homes = [], np.array(list(table.homes.values()))[:, :2]
    for name in rng.permutation(list(table.room.box.pawns)):
        while True:
            kind, angle = rng.random(), rng.uniform(0, 2 * np.pi)
            if kind < BESIDE_A_PAWN and taken:
                middle, away = taken[rng.integers(len(taken))], rng.uniform(16, 45)
            elif kind < BESIDE_A_PAWN + BESIDE_THE_LANE:
                middle, away = LAYOUT.by_id[rng.choice(lane.places)].mm[:2], rng.uniform(0, 36)
            else:
                middle, away = LAYOUT.by_id[rng.choice(trails)].mm[:2], rng.uniform(0, 5)
            at = middle + away * np.array([np.cos(angle), np.sin(angle)])
            free = all(np.linalg.norm(at - other) > 2 * table.room.box.base_radius + 1 for other in taken)
            if free and np.linalg.norm(homes - at, axis=1).min() > 30:
                break
        taken.append(at)
        table.pieces[name] = replace(table.pieces[name], at=tuple(table.relief.ground(at).tolist()))


def _roll(table, lane, rng, look):
    """Return the roll, and the pawn that a hand snatches after it, if any."""
    table.reach_from(int(rng.integers(4)))
    table.roll(lane.marble, lane.places, linger_s=rng.uniform(0.2, 0.8) * (rng.random() < LINGERS))
    table.rolled = rolled = Tumbling(table, rng)
    while not rolled.marbles:
        look()
    if rng.random() >= GRABS_A_PAWN:
        return rolled, None
    for _ in range(rng.integers(2, 30)):
        look()
    moved = [name for name, cause in rolled.causes.items() if cause >= Cause.STRUCK]
    name = str(rng.choice(moved if moved and rng.random() < 0.5 else list(rolled.causes)))
    stood_at = rolled.stood_at[name]
    if rng.random() < 0.6:
        table.carry(name, stood_at + rng.normal(0, 2.5, 2))
    else:
        pits = [place for place in LAYOUT.places if place.kind == "pit"]
        table.carry(name, pits[rng.integers(len(pits))].mm, lying=rng.random() < 0.5)
    return rolled, name
