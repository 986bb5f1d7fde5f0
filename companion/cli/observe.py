"""`vulkar observe`: what the camera makes of photos and videos, with no game running."""

from collections.abc import Iterator, Sequence
from pathlib import Path

import click
from msgspec import Struct

from calibration import CalibrationError
from calibration.layout import Layout
from calibration.model import Calibration
from companion.cli.output import json_option, print_json
from companion.referee.commands import Seat
from companion.referee.table.call_record import hits_in
from companion.referee.table.evidence import Evidence
from companion.referee.table.fireball_hits import MarbleRoll, a_marble_left
from companion.rules.game import Game
from companion.rules.state import Player
from companion.storage.calibration_file import load
from companion.storage.home import Home
from companion.vision.playback import sightings_in
from companion.vision.reader import Reader
from companion.vision.sighting import CameraState, PawnSighting, Sighting
from hardware.camera.files import is_a_video, read_picture, read_video

FILE = click.Path(path_type=Path)
LAST_FRAME_HELD_S = 4.0  # a video is often cut as soon as the hand has gone, or while it is still blurred


class _Roll(Struct):
    """The marbles that rolled, and whether each pawn was "hit", "missed" or is one to "ask" about."""

    marbles: list[str]
    pawns: dict[str, str]


@click.command()
@click.option("--calibration", "path", type=FILE, help="[default: the one that `vulkar play` uses]")
@click.argument("files", nargs=-1, required=True, type=FILE, metavar="PICTURE_OR_VIDEO...")
@json_option
def observe(path: Path | None, files: tuple[Path, ...], as_json: bool) -> None:
    """Say what the camera makes of each picture, and of a video each time that the table comes to rest."""
    home = Home.of_user()
    calibration = load(path or home.calibration)
    layout = home.board().layout()
    perches = [*layout.perches, *calibration.perches]
    for file in files:
        try:
            if not is_a_video(file):
                sighting = Reader(calibration, layout).read(read_picture(file)).sighting
                if as_json:
                    print_json(_fields(sighting, calibration, perches))
                else:
                    click.echo(f"{file}: {_in_words(sighting)}")
                continue
            for sighting, roll in _rests(file, calibration, layout, home.game()):
                if as_json:
                    print_json(
                        _fields(sighting, calibration, perches)
                        | {"time": round(sighting.time, 3), "roll": roll}
                    )
                else:
                    click.echo(f"{file} at {sighting.time:.1f} s: {_in_words(sighting, roll)}")
        except CalibrationError as error:
            raise CalibrationError(
                error.problem, "{subject}: {problem}", subject=file, problem=error
            ) from error


def _rests(
    video: Path, calibration: Calibration, layout: Layout, game: Game
) -> Iterator[tuple[Sighting, _Roll | None]]:
    """Yield a sighting each time that the table comes to rest, with the roll that led to it, if any."""
    seats, before = [Seat(name) for name in calibration.pawns], None
    for sighting in sightings_in(read_video(video, LAST_FRAME_HELD_S), calibration, layout):
        if sighting.camera_state is CameraState.MOVING:
            continue
        rolled = before and (sighting.flight or a_marble_left(before, sighting))
        yield sighting, _roll(seats, before, sighting, game) if before and rolled else None
        before = before if sighting.camera_state is CameraState.LOST else sighting


def _roll(seats: Sequence[Seat], before: Sighting, after: Sighting, game: Game) -> _Roll:
    """Judge a roll as a game would that has each pawn where it was last seen."""
    earlier = Evidence(seats, before)
    players = [
        Player(pawn.place, lying=pawn.standing is False) if pawn.place in game.board.places else None
        for pawn in earlier.pawns
    ]
    verdict = MarbleRoll(seats, earlier, Evidence(seats, after)).verdict(game, players)
    calls = dict(hits_in(verdict, seats))
    return _Roll(
        [streak.marble for streak in (after.flight.streaks if after.flight else ()) if streak.marble], calls
    )


def _fields(sighting: Sighting, calibration: Calibration, perches: Sequence[str]) -> dict[str, object]:
    pawns = {name: sighting.pawns.get(name, PawnSighting()) for name in calibration.pawns}
    return {
        "blocked": sighting.camera_state is not CameraState.STILL,
        "pawns": {
            n: {"place": p.place, "standing": p.upright > 0.5 if p.place else None} for n, p in pawns.items()
        },
        "marbles": {perch: sighting.marbles.get(perch) for perch in perches},
    }


def _in_words(sighting: Sighting, roll: _Roll | None = None) -> str:
    if sighting.camera_state is CameraState.LOST:
        return "the board cannot be made out"
    facts = ["a hand is over the board"] * (sighting.camera_state is CameraState.HAND)
    if roll:
        calls = ", ".join(
            f"{name} {'in doubt' if call == 'ask' else call}" for name, call in roll.pawns.items()
        )
        facts.append(f"{' and '.join(roll.marbles) or 'a marble'} rolled ({calls})")
    for name, pawn in sighting.pawns.items():
        pose = {True: "standing ", False: "lying ", None: ""}[pawn.standing]
        unsure = (
            "could be either of two things"
            if pawn.is_contested
            else "on no one place"
            if pawn.outline
            else "not seen"
        )
        facts.append(f"{name} {pose}on {pawn.place}" if pawn.place else f"{name} {unsure}")
    facts += [f"{perch} away" for perch, there in sighting.marbles.items() if there is False]
    return "; ".join(facts) or "nothing to report"
