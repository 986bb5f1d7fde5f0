"""Scoring the pieces and the moves of a video.

The product knows one pawn of each colour, so each piece is judged on its own: the things on the true
places of the other pieces of its colour are withheld from the Inventory. Nothing else is.
"""

import math
from collections import Counter, defaultdict

import numpy as np

from companion.vision.briefing import Briefing
from companion.vision.pieces.inventory import Inventory
from companion.vision.pieces.look_alikes import LookAlikes
from companion.vision.pieces.places import place_probabilities
from tests.tools.footage.clip import verdict_on, within


def score_pieces(clip, rests):
    tally = _Tally(clip)
    for rest in rests:
        if rest.state == "still" and not within(rest.frame, [move["frames"] for move in clip["moves"]]):
            tally.add(rest)
    moves, delays = Counter(), []
    for number, move in enumerate(clip["moves"], 1):
        verdict, frame = tally.first_seen.get((number, next(iter(move["to"]))), ("no_reading", None))
        moves[verdict] += 1
        delays.append(frame and round((frame - move["frames"][1]) / clip.fps, 2))
    return {
        "detected_on_place": dict(sorted(tally.detected.items())),
        "kinds": tally.kinds,
        "surplus_things": tally.surplus,
        "pieces": dict(sorted(tally.pieces.items())),
        "moves": {"true": len(clip["moves"]), **moves},
        "seconds_from_hand_leaving_to_reading": delays,
    }


class _Tally:
    def __init__(self, clip):
        self.detected, self.kinds, self.pieces, self.surplus = Counter(), Counter(), Counter(), 0
        self.first_seen = {}  # the verdict and its frame, by the number of moves made and the piece
        self._clip, self._believed, self._memories = clip, dict(clip["start"]), defaultdict(LookAlikes)

    def add(self, rest):
        clip, calibration, plan = self._clip, rest.calibration, rest.reading.lined_up.plan
        made = [move["to"] for move in clip["moves"] if move["frames"][1] < rest.frame]
        latest = clip["start"] | {name: place for move in made for name, place in move.items()}
        truth = {name: place for name, place in latest.items() if place}
        things = [
            thing
            for thing in rest.things
            if all(
                math.dist(plan.pixels(thing.middle), at) > radius for *at, radius in clip.get("ignore", [])
            )
        ]
        places, centres = list(calibration.places), plan.locate(calibration.points)
        nearest = {thing: places[np.linalg.norm(centres - thing.foot, axis=1).argmin()] for thing in things}
        chances = dict(zip(things, place_probabilities(things, calibration, plan), strict=True))
        sure = [nearest[thing] for thing in things if thing.probability > 0.5 and not thing.was_there]
        self.surplus += len(sure) - len(set(sure) & set(truth.values()))
        for name, place in truth.items():
            colour = name.split("_")[0]
            there = [thing for thing in things if chances[thing][places.index(place)] > 0.55]
            own = max(there, key=lambda thing: thing.probability, default=None)
            self.detected[f"{colour}_{'yes' if own and own.probability > 0.5 else 'no'}"] += 1
            if own:
                self.kinds[max(own.kinds, key=own.kinds.get).name.lower()] += 1
            twins = {at for other, at in truth.items() if other != name and other.startswith(colour)}
            pawn = self._sight(name, colour, [thing for thing in things if nearest[thing] not in twins], rest)
            verdict = verdict_on(pawn, place)
            self.pieces[f"{colour}_{verdict}"] += 1
            self.pieces["called_lying"] += verdict == "right" and pawn.standing is False
            self._believed[name] = place  # the players would have put the game right
            self.first_seen.setdefault((len(made), name), (verdict, rest.frame))
            if verdict != "right":
                clip.notes.append(
                    f"frame {rest.frame} {name} on {place}: {verdict} {pawn.place or ''} "
                    f"confidence={pawn.confidence:.2f} rivals={pawn.rivals:.2f} {_described(own)}"
                )

    def _sight(self, name, colour, things, rest):
        calibration, reading, memory = rest.calibration, rest.reading, self._memories[name]
        expected = {colour: self._believed.get(name, "")}
        briefing = Briefing(dict.fromkeys(calibration.pawns, "") | expected)
        found = Inventory(
            things, rest.view, reading.arms, calibration, reading.lined_up.plan, memory, briefing
        )
        found.teach(memory, expected)
        return found.sight_pawn(colour)


def _described(thing):
    if thing is None:
        return "no detection"
    return (
        f"p={thing.probability:.2f} pawn={thing.pawn:.2f} bgr={np.round(thing.colour)} w={thing.width_mm:.0f}"
    )
