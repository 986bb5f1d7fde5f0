"""What the things found in one picture are, and where."""

from collections.abc import Mapping, Sequence
from itertools import compress

import numpy as np

from calibration.arrays import Array
from calibration.model import Calibration, Look
from calibration.plan import Plan
from companion.vision.briefing import Briefing
from companion.vision.pieces.camouflage import places_hiding
from companion.vision.pieces.detector import Detection, PieceKind, TopView
from companion.vision.pieces.identity import Priors, identify
from companion.vision.pieces.look_alikes import LookAlikes
from companion.vision.pieces.looks import likenesses
from companion.vision.pieces.mounts import MARBLE_MM, USUAL_JEWEL, USUAL_MARBLE, Mount
from companion.vision.pieces.places import place_probabilities
from companion.vision.scene.arms import Arms
from companion.vision.sighting import JewelSighting, Outline, PawnSighting

NEGLIGIBLE, GLIMPSED, LIKELY = 0.01, 0.25, 0.5  # probabilities
OFF_THE_TRAILS, ON_ITS_MOUNT, UNDER_AN_ARM = 0.15, 5, 0.02  # how well such a position suits a piece
STILL_SEATED = 0.02  # how well a pawn suits a marble or a jewel that is as it was in the set-up picture
NOT_PLAYING = 0.05  # not less, so that the pawns of the next game are seen being laid out
MOUNT_CLEARANCE_MM, FINGER_CLEARANCE_MM = 10, 30  # from an arm, and from what may be a finger
CAMOUFLAGED = 0.4  # the probability that a pawn which is not found is where it would not show
CLEARLY_THERE, MARBLE_SLACK_MM = 0.9, 4
BESIDE_MM = 19  # the jewel is put at the edge of a space as often as on it


class Inventory:
    """It weighs each thing's shape, look and position."""

    def __init__(
        self,
        things: Sequence[Detection],
        view: TopView,
        arms: Arms,
        calibration: Calibration,
        plan: Plan,
        look_alikes: LookAlikes,
        briefing: Briefing,
    ) -> None:
        self._things, self._view, self._arms = things, view, arms
        self._calibration, self._plan, self._playing = calibration, plan, briefing.pawns
        self.perches = {
            name: Mount.on(view.bare, plan.locate(at)) for name, at in calibration.perches.items()
        }
        self._jewel_mounts = (
            [Mount.on(view.bare, plan.locate(calibration.jewel))] if calibration.jewel else []
        )
        self._on_places = place_probabilities(things, calibration, plan)
        self._on_a_perch = self._on_any(list(self.perches.values()))
        marbles = [USUAL_MARBLE, *(mount.look for mount in self.perches.values())]
        jewels = [
            USUAL_JEWEL,
            *(Look(mount.look.colour, USUAL_JEWEL.width_mm) for mount in self._jewel_mounts),
        ]
        priors = self._priors(look_alikes, briefing)
        self._who = identify(things, calibration.pawns, marbles, jewels, priors)

    @property
    def pawns(self) -> dict[str, Detection]:
        """Of those that are in sight, the thing that each is likeliest to be."""
        return {
            name: self._things[int(row.argmax())]
            for name, row in self._who.pawns.items()
            if row.max(initial=0) > GLIMPSED
        }

    @property
    def marbles(self) -> tuple[Detection, ...]:
        return tuple(compress(self._things, self._who.marble > LIKELY))

    @property
    def loose_marbles(self) -> tuple[Detection, ...]:
        return tuple(compress(self._things, (self._who.marble > LIKELY) & ~self._on_a_perch))

    @property
    def unknown_balls(self) -> tuple[Detection, ...]:
        """Things of a marble's size that are like no pawn. From above, a ball can pass for a cone."""
        looks = list(self._calibration.pawns.values())
        return tuple(
            thing
            for thing in self._things
            if thing.probability > CLEARLY_THERE
            and not thing.was_there
            and thing.kinds[PieceKind.STANDING] + thing.kinds[PieceKind.MARBLE] > LIKELY
            and abs(thing.width_mm - MARBLE_MM) < MARBLE_SLACK_MM
            and likenesses(thing.colour, thing.width_mm, looks).max(initial=0) < NEGLIGIBLE
            and thing not in (*self.pawns.values(), *self.marbles)
        )

    def sight_pawn(self, name: str) -> PawnSighting:
        is_it, best = self._who.pawns[name], self.pawns.get(name)
        if best is None:
            return self._sight_camouflaged(name) if name in self._playing else PawnSighting()
        chances = zip(self._calibration.places, (is_it @ self._on_places).round(3).tolist(), strict=True)
        elsewhere = 1 - self._on_places @ self._on_places[is_it.argmax()]  # not its own half, or its jewel
        elsewhere[is_it.argmax()] = 0
        return PawnSighting(
            {place: chance for place, chance in chances if chance > NEGLIGIBLE},
            upright=(best.kinds[PieceKind.STANDING] + NEGLIGIBLE) / (best.pawn + NEGLIGIBLE),  # a drum stands
            outline=Outline(float(best.middle[0]), float(best.middle[1]), best.width_mm),
            confidence=float(is_it.max()),
            rivals=float(is_it @ elsewhere),
        )

    def sight_perches(self) -> dict[str, bool | None]:
        return {name: self._is_taken(mount, self._who.marble) for name, mount in self.perches.items()}

    def sight_jewel(self) -> JewelSighting | None:
        if not self._jewel_mounts:
            return None
        with_idol, centres = (
            self._is_taken(self._jewel_mounts[0], self._who.jewel),
            self._plan.locate(self._calibration.points),
        )
        beside = np.zeros(len(centres), bool)
        for thing in [] if with_idol else compress(self._things, self._who.jewel > LIKELY):
            beside |= np.linalg.norm(centres - thing.foot, axis=1) < BESIDE_MM
        return JewelSighting(with_idol, frozenset(compress(self._calibration.places, beside)))

    def teach(self, look_alikes: LookAlikes, expected: Mapping[str, str]) -> None:
        look_alikes.note_marbles(self._things, self._who.marble)
        for name, is_it in self._who.pawns.items():
            at_home = self._on_places @ [place == expected.get(name) for place in self._calibration.places]
            look_alikes.note(name, self._things, is_it, at_home)

    def _sight_camouflaged(self, name: str) -> PawnSighting:
        calibration, centres = self._calibration, self._plan.locate(self._calibration.points)
        others = np.reshape([pawn.foot for pawn in self.pawns.values()], (-1, 1, 2))
        free = (np.linalg.norm(centres - others, axis=2) > BESIDE_MM).all(axis=0)
        free &= [place not in calibration.hidden for place in calibration.places]
        free &= self._arms.gaps_mm(centres, possible=True) > MOUNT_CLEARANCE_MM
        open_to_it = dict(compress(zip(calibration.places, centres, strict=True), free))
        places = places_hiding(calibration.pawns[name], open_to_it, self._view) if open_to_it else []
        return PawnSighting({place: CAMOUFLAGED / len(places) for place in places})

    def _priors(self, look_alikes: LookAlikes, briefing: Briefing) -> Priors:
        things, playing = self._things, briefing.pawns or self._calibration.pawns
        clear = np.where(self._arms.gaps_mm([thing.middle for thing in things]) > 0, 1, UNDER_AN_ARM)
        # The detector finds marbles that were in the set-up picture too, and so also some round paint.
        new = np.array([not thing.was_there or thing.pawn > LIKELY for thing in things], float)
        seated = self._on_any([*self.perches.values(), *self._jewel_mounts])
        free = np.where(seated & np.array([thing.was_there for thing in things], bool), STILL_SEATED, 1)
        suits_a_pawn = clear * new * free * np.maximum(self._on_places.sum(axis=1), OFF_THE_TRAILS)
        return Priors(
            {
                name: suits_a_pawn
                * look_alikes.priors(name, things)
                * (1 if name in playing else NOT_PLAYING)
                for name in self._calibration.pawns
            },
            marble=clear * np.where(self._on_a_perch, ON_ITS_MOUNT, new * look_alikes.marble_priors(things)),
            jewel=clear * np.where(self._on_any(self._jewel_mounts), ON_ITS_MOUNT, new),
            holder=briefing.holder,
        )

    def _on_any(self, mounts: Sequence[Mount]) -> Array:
        return np.array([any(mount.holds(thing) for mount in mounts) for thing in self._things], bool)

    def _is_taken(self, mount: Mount, is_its_kind: Array) -> bool | None:
        if not self._plan.shows(mount.at) or self._arms.gaps_mm([mount.at])[0] < MOUNT_CLEARANCE_MM:
            return None
        taken = mount.is_taken(self._things, is_its_kind, self._view)
        if taken is False and self._arms.gaps_mm([mount.at], possible=True)[0] < FINGER_CLEARANCE_MM:
            return None
        return taken
