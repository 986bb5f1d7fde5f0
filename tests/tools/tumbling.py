"""A fireball as rigid-body physics, for the simulated table. It needs MuJoCo: `pip install -e '.[fitting]'`.

The ground is flat, and the marble's channel is a force that draws it towards the lane. Collisions, sliding,
rocking and falling are MuJoCo's. The motion is worked out beforehand, and then draped over the relief.
"""

import math
from dataclasses import replace

import mujoco
import numpy as np

from calibration.layout import as_point
from companion.vision.marbles.hit_model import Cause
from hardware.mock.scene import Shape

STEP_S, STEPS_A_SAMPLE, LONGEST_S = 0.0005, 8, 2.5
SAMPLE_S = STEP_S * STEPS_A_SAMPLE
MOVED_MM = 0.5  # a touched pawn that ends nearer than this to where it stood, and upright, was grazed
CHANNEL_MM = 30  # a marble that gets farther from its lane has jumped the bank


class Tumbling:
    """Stands in for the table's `Rolling`. After `push`, `causes` and `felled` say what really happened."""

    def __init__(self, table, rng):
        self.causes, self.felled, self.marbles = {}, set(), set()
        self.under_way = False
        self._table, self._rng = table, rng
        self._pawns = [piece for piece in table.pieces.values() if piece.shape is Shape.PAWN]
        self.stood_at = {pawn.name: pawn.at[:2] for pawn in self._pawns}
        self._picked_up = set()
        self._now = self._began = 0.0

    def push(self, marble, through):
        start = self._table.pieces[marble].at[:2]
        lane = np.array([start, *(through + self._rng.normal(0, 3, through.shape))]) / 1000
        self._names = [marble, *(pawn.name for pawn in self._pawns)]
        self._poses, touches = _simulated(self._model(start), lane, self._rng)
        self._began, self.under_way, self.marbles = self._now, True, {marble}
        for body, pawn in enumerate(self._pawns, start=1):
            if (_upright(self._poses[:, body]) < 0.5).any():
                self.felled.add(pawn.name)
            shift = 1000 * math.dist(self._poses[0, body, :2], self._poses[-1, body, :2])
            touched_by = {one + other - body for one, other in touches if body in (one, other)}
            moved = Cause.STRUCK if 0 in touched_by else Cause.FELLED_BY_A_NEIGHBOUR
            still = shift < MOVED_MM and pawn.name not in self.felled
            self.causes[pawn.name] = Cause.UNTOUCHED if not touched_by else Cause.GRAZED if still else moved

    def advance(self, now):
        self._now = now
        if not self.under_way:
            return
        sample = min(round((now - self._began) / SAMPLE_S), len(self._poses) - 2)
        self.under_way = sample < len(self._poses) - 2
        for body, name in enumerate(self._names):
            piece, (pose, following) = self._table.pieces[name], self._poses[sample : sample + 2, body]
            if piece.moving and not piece.velocity:
                self._picked_up.add(name)
            if name in self._picked_up or self.causes.get(name) is Cause.UNTOUCHED:
                continue
            velocity = 1000 * (following[:2] - pose[:2]) / SAMPLE_S
            moving = self.under_way and np.linalg.norm(velocity) > 20
            lying = bool(body and _upright(pose) < 0.7)
            axis = _axis(pose)
            self._table.pieces[name] = replace(
                piece,
                at=as_point(
                    self._table.relief.ground(1000 * pose[:2] + lying * self._half_height * axis[:2])
                ),
                lying=lying,
                heading=math.atan2(-axis[0], axis[1]) if lying else piece.heading,
                moving=moving,
                velocity=tuple(velocity) if moving else None,
            )

    @property
    def _half_height(self):
        return self._table.room.box.pawn_height / 2

    def _model(self, start):
        """The materials and the pawns' shape are unknown, so they differ from one roll to the next."""
        box, uniform = self._table.room.box, self._rng.uniform
        radius, base, height = box.marble_radius / 1000, box.base_radius / 1000, box.pawn_height / 1000
        foot, waist, density = uniform(0.002, 0.009), uniform(0.45, 0.8) * base, uniform(600, 1400)
        pawns = "".join(
            f"""<body pos="{pawn.at[0] / 1000} {pawn.at[1] / 1000} 0"><freejoint/>
            <geom type="cylinder" size="{base} {foot / 2}" pos="0 0 {foot / 2}" density="{density}"/>
            <geom type="capsule" size="{waist}" fromto="0 0 {waist + 0.001} 0 0 {height - waist}"
                density="{density}"/></body>"""
            for pawn in self._pawns
        )
        return mujoco.MjModel.from_xml_string(
            f"""<mujoco><option timestep="{STEP_S}" cone="elliptic"/>
            <default><geom condim="6" friction="{uniform(0.25, 0.9)} 0.0002 0.0001"
                solref="0.002 {uniform(0.3, 0.8)}"/></default>
            <worldbody><geom type="plane" size="2 2 1"/>
            <body pos="{start[0] / 1000} {start[1] / 1000} {radius}"><freejoint/>
                <geom type="sphere" size="{radius}" density="2500"/></body>
            {pawns}</worldbody></mujoco>"""
        )


def _simulated(model, lane, rng):
    """Return each body's position and quaternion at each sample, and the pairs of bodies that touched."""
    data, poses, touches = mujoco.MjData(model), [], set()
    steps = np.diff(lane, axis=0)
    lengths = np.linalg.norm(steps, axis=1)
    headings = steps / lengths[:, None]
    speed, bank, slope = rng.uniform(0.4, 1.3), rng.uniform(35, 60), rng.uniform(0.3, 1.2)
    data.qvel[:2], data.qvel[3:5] = speed * headings[0], speed * headings[0, ::-1] * (-1, 1) / data.qpos[2]
    leg, in_channel = 0, True
    for sample in range(round(LONGEST_S / SAMPLE_S)):
        at, velocity = data.qpos[:2], data.qvel[:2]
        while leg < len(steps) and (at - lane[leg]) @ headings[leg] > lengths[leg] - 0.005:
            leg += 1
        pull = -12 * velocity  # rough ground, beyond the channel
        if in_channel := in_channel and leg < len(steps) and (sample < 25 or velocity @ headings[leg] > 0.03):
            across = headings[leg, ::-1] * (-1, 1)
            off = (at - lane[leg]) @ across
            in_channel = abs(off) < CHANNEL_MM / 1000
            pull = slope * headings[leg] - (bank**2 * off + 0.5 * bank * (velocity @ across)) * across
        data.qfrc_applied[:2] = model.body_mass[1] * pull
        for _ in range(STEPS_A_SAMPLE):
            mujoco.mj_step(model, data)
            touches.update(map(tuple, data.contact.geom.tolist()))
        poses.append(data.qpos.reshape(-1, 7).copy())
        if sample > 25 and abs(data.qvel.reshape(-1, 6) * (1, 1, 1, 0.01, 0.01, 0.01)).max() < 0.004:
            break
    return np.round(poses, 5), [model.geom_bodyid[list(pair)] - 1 for pair in touches if 0 not in pair]


def _axis(pose):
    """Return the direction from a pawn's foot to its head."""
    w, x, y, z = np.moveaxis(pose[..., 3:], -1, 0)
    return np.stack([2 * (x * z + w * y), 2 * (y * z - w * x), 1 - 2 * (x * x + y * y)], axis=-1)


def _upright(pose):
    return _axis(pose)[..., 2]
