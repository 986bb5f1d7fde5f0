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
from companion.vision.pieces.identity import ThingClues, identify
from companion.vision.pieces.look_alikes import LookAlikes
from companion.vision.pieces.looks import resemblances
from companion.vision.pieces.mounts import MARBLE_MM, USUAL_JEWEL, USUAL_MARBLE, Mount
from companion.vision.pieces.places import place_probabilities
from companion.vision.scene.arms import Arms
from companion.vision.sighting import JewelSighting, Outline, PawnSighting

NEGLIGIBLE = 0.01  # a probability that is left out
GLIMPSED = 0.25  # the probability from which a thing is followed as a pawn; lower follows more sweets
MORE_LIKELY_THAN_NOT = 0.5
MARBLE_SPREAD = 0.3  # the standard deviation of the logarithm of a marble's width
# An unknown ball must be this surely there, this close to a marble's width, and this many levels from grey,
# which the turned idol is not. Loosening them follows more balls, each of which costs time in every frame.
CLEARLY_THERE, MARBLE_SLACK_MM, COLOURFUL = 0.9, 4, 35
# A mount this close to an arm, or to what may be a finger, is not read. Lower calls more hidden marbles gone.
MOUNT_CLEARANCE_MM, FINGER_CLEARANCE_MM = 10, 30
CAMOUFLAGED = 0.4  # the probability that a pawn which is not found is where it would not show
CARRIED_MM = 24  # the most between a pawn's middle and that of the jewel in its arms
BESIDE_MM = 19  # from a place's centre; the jewel is put at the edge of a space as often as on it


class Inventory:
    """Names the things of one picture, by their shapes, looks and positions, and what they were before."""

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
        self.things, self._view, self._arms = things, view, arms
        self._calibration, self._plan, self._playing = calibration, plan, briefing.pawns
        self.perches = {
            name: Mount.on(view.bare, plan.locate(at)) for name, at in calibration.perches.items()
        }
        self._jewel_mounts = (
            [Mount.on(view.bare, plan.locate(calibration.jewel))] if calibration.jewel else []
        )
        self._on_places = place_probabilities(things, calibration, plan)
        self.clues = self._clues(look_alikes)
        names, middles = list(calibration.pawns), np.array([thing.middle @ [1, 1j] for thing in things])
        touching = (abs(middles[:, None] - middles) < CARRIED_MM) & ~np.eye(len(things), dtype=bool)
        holder = names.index(briefing.holder) if briefing.holder in names else None
        *pawns, self._is_marble, self._is_jewel, _ = identify(self.clues, holder, touching)
        self._is_pawn = dict(zip(names, pawns, strict=True))

    @property
    def pawns(self) -> dict[str, Detection]:
        """The thing that each pawn is likeliest to be, for the pawns that are in sight."""
        return {
            name: self.things[int(row.argmax())]
            for name, row in self._is_pawn.items()
            if row.max(initial=0) > GLIMPSED
        }

    @property
    def marbles(self) -> tuple[Detection, ...]:
        return tuple(compress(self.things, self._is_marble > MORE_LIKELY_THAN_NOT))

    @property
    def loose_marbles(self) -> tuple[Detection, ...]:
        return tuple(
            compress(self.things, (self._is_marble > MORE_LIKELY_THAN_NOT) & ~self.clues.on_mounts[0])
        )

    @property
    def unknown_balls(self) -> tuple[Detection, ...]:
        """Things of a marble's size that are like no pawn. From above, a ball can pass for a cone."""
        like_a_pawn = self.clues.looks[:-2, 0].max(axis=0, initial=0) > NEGLIGIBLE
        return tuple(
            thing
            for thing in compress(self.things, ~like_a_pawn)
            if thing.probability > CLEARLY_THERE
            and not thing.was_there
            and max(thing.colour) - min(thing.colour) > COLOURFUL
            and thing.kinds[PieceKind.STANDING] + thing.kinds[PieceKind.MARBLE] > MORE_LIKELY_THAN_NOT
            and abs(thing.width_mm - MARBLE_MM) < MARBLE_SLACK_MM
            and thing not in (*self.pawns.values(), *self.marbles)
        )

    def sight_pawn(self, name: str) -> PawnSighting:
        """Return where one pawn may be, in what pose, and whether another thing rivals it."""
        is_it, best = self._is_pawn[name], self.pawns.get(name)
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
        """Say whether each perch has its marble, or None where that cannot be seen."""
        return {name: self._is_taken(mount, self._is_marble) for name, mount in self.perches.items()}

    def sight_jewel(self) -> JewelSighting | None:
        """Return where the jewel is, or None if the calibration never showed one."""
        if not self._jewel_mounts:
            return None
        with_idol, centres = (
            self._is_taken(self._jewel_mounts[0], self._is_jewel),
            self._plan.locate(self._calibration.points),
        )
        beside = np.zeros(len(centres), bool)
        for thing in [] if with_idol else compress(self.things, self._is_jewel > MORE_LIKELY_THAN_NOT):
            beside |= np.linalg.norm(centres - thing.foot, axis=1) < BESIDE_MM
        return JewelSighting(with_idol, frozenset(compress(self._calibration.places, beside)))

    def teach(self, look_alikes: LookAlikes, expected: Mapping[str, str]) -> None:
        """Have `look_alikes` remember this reading. `expected` says where the game has each pawn."""
        look_alikes.note_marbles(self.things, self._is_marble)
        for name, is_it in self._is_pawn.items():
            at_home = self._on_places @ [place == expected.get(name) for place in self._calibration.places]
            look_alikes.note(name, self.things, is_it, at_home > MORE_LIKELY_THAN_NOT)

    def _sight_camouflaged(self, name: str) -> PawnSighting:
        calibration, centres = self._calibration, self._plan.locate(self._calibration.points)
        others = np.reshape([pawn.foot for pawn in self.pawns.values()], (-1, 1, 2))
        free = (np.linalg.norm(centres - others, axis=2) > BESIDE_MM).all(axis=0)
        free &= [place not in calibration.hidden for place in calibration.places]
        free &= self._arms.gaps_mm(centres, possible=True) > MOUNT_CLEARANCE_MM
        open_to_it = dict(compress(zip(calibration.places, centres, strict=True), free))
        places = places_hiding(calibration.pawns[name], open_to_it, self._view) if open_to_it else []
        return PawnSighting({place: CAMOUFLAGED / len(places) for place in places})

    def _clues(self, look_alikes: LookAlikes) -> ThingClues:
        things, pawns = self.things, self._calibration.pawns
        marbles = [USUAL_MARBLE, *(mount.look for mount in self.perches.values())]
        jewels = [
            USUAL_JEWEL,
            *(Look(mount.look.colour, USUAL_JEWEL.width_mm) for mount in self._jewel_mounts),
        ]
        looks = resemblances(things, [*pawns.values(), *marbles, *jewels])
        of_pawns, of_marbles, of_jewels = np.split(looks, [len(pawns), -len(jewels)])
        widths = np.array([thing.width_mm for thing in things])
        by_pawn = np.ones((len(pawns), len(things)), int)
        return ThingClues(
            there=np.array([thing.probability for thing in things]),
            kinds=np.array([[thing.kinds[kind] for thing in things] for kind in PieceKind]),
            looks=np.concatenate([of_pawns, [of_marbles.max(axis=0), of_jewels.max(axis=0)]]),
            marble_sized=np.exp(-((np.log(widths / MARBLE_MM) / MARBLE_SPREAD) ** 2) / 2),
            taught_shapes=by_pawn * np.reshape([look.pawn_shaped for look in pawns.values()], (-1, 1)),
            on_a_place=self._on_places.sum(axis=1),
            on_mounts=np.array([self._on_any(list(self.perches.values())), self._on_any(self._jewel_mounts)]),
            in_the_set_up=np.array([thing.was_there for thing in things], bool),
            under_an_arm=self._arms.gaps_mm([thing.middle for thing in things]) == 0,
            was_pawn=np.array([look_alikes.recall(name, things) for name in pawns], int).reshape(
                by_pawn.shape
            ),
            was_marble=np.array(look_alikes.recall(None, things)),
            playing=by_pawn * np.reshape([name in (self._playing or pawns) for name in pawns], (-1, 1)),
        )

    def _on_any(self, mounts: Sequence[Mount]) -> Array:
        return np.array([any(mount.holds(thing) for mount in mounts) for thing in self.things], bool)

    def _is_taken(self, mount: Mount, is_its_kind: Array) -> bool | None:
        if not self._plan.shows(mount.at) or self._arms.gaps_mm([mount.at])[0] < MOUNT_CLEARANCE_MM:
            return None
        taken = mount.is_taken(self.things, is_its_kind, self._view)
        if taken is False and self._arms.gaps_mm([mount.at], possible=True)[0] < FINGER_CLEARANCE_MM:
            return None
        return taken
