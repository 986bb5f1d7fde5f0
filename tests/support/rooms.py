"""Simulated rooms, and how well a calibration fits one."""

from dataclasses import replace

import numpy as np

from companion.simulation.rig import Rig, SimulatedClock
from tests.support.stock import LAYOUT


def rig_in(room):
    clock = SimulatedClock()
    return Rig(LAYOUT, room, clock, clock.sleep)


def refit(table, **box):
    """Change the pieces of a table."""
    table.room = replace(table.room, box=replace(table.room.box, **box))


def true_pixels(table):
    return {place.id: table.room.lens.project(table.relief.ground(place.mm)) for place in LAYOUT.places}


def share_centred(found, true, five_mm_px):
    """Within 0.35 of the way to the nearest other place, or 5 mm if that is more."""
    points = np.array(list(true.values()), float)
    spacing = np.sort(np.linalg.norm(points[:, None] - points, axis=-1), axis=1)[:, 1]
    errors = np.linalg.norm(np.array([found[name] for name in true]) - points, axis=1)
    return np.mean(errors <= np.maximum(five_mm_px, 0.35 * spacing))


def centred_on(table, calibration):
    five_mm_px = 5 * np.median(table.room.lens.px_per_mm(LAYOUT.points))
    return share_centred(calibration.pixels(), true_pixels(table), five_mm_px)
