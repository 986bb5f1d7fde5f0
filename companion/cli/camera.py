"""vulkar calibrate and vulkar observe"""

from copy import copy
from pathlib import Path
from typing import Any

import click

from calibration import CalibrationError, fit
from calibration.file import load, save
from calibration.teaching import teach, too_alike
from companion.cli.output import json_option, print_json
from companion.cli.play import camera_option, fullscreen_option, language_option, open_app
from companion.storage.home import Home
from companion.vision.scene.alignment import Follower
from companion.vision.sighting import Gaze, PawnSighting, Sighting
from hardware.camera.files import read_picture

FILE = click.Path(path_type=Path)


def _pawn_places(
    _context: click.Context, _option: click.Parameter, values: tuple[str, ...]
) -> dict[str, str]:
    pawns: dict[str, str] = {}
    for value in values:
        name, _, place = (part.strip() for part in value.partition("="))
        if not name or not place:
            raise click.BadParameter(f'"{value}" is not NAME=PLACE, as in red=witchlord_2')
        if name in pawns:
            raise click.BadParameter(f"{name} is given twice")
        pawns[name] = place
    return pawns


@click.command()
@click.option(
    "--image", type=FILE, help="A photo of the board, set up, with no pawns. Without it, the wizard opens."
)
@click.option("--teach", "lesson", type=FILE, help="The same view, with the pawns standing on known places.")
@click.option(
    "--pawn", "pawns", multiple=True, metavar="NAME=PLACE", callback=_pawn_places, help="One for each pawn."
)
@click.option("--out", type=FILE, help="Where to save it.  [default: where `vulkar play` looks]")
@json_option
@camera_option
@fullscreen_option
@language_option
def calibrate(
    image: Path | None,
    lesson: Path | None,
    pawns: dict[str, str],
    out: Path | None,
    as_json: bool,
    **window: Any,
) -> None:
    """Find the board's places in the camera's picture, and learn the pawns' colours."""
    if image is None:
        if lesson or pawns or out or as_json:
            raise click.UsageError("--teach, --pawn, --out and --json need --image")
        open_app(**window, first="wizard")
        return
    if bool(lesson) != bool(pawns):
        raise click.UsageError("--teach and --pawn go together")
    home = Home.of_user()
    calibration = fit.calibrate(home.board().layout(), read_picture(image))
    if lesson:
        calibration = teach(calibration, read_picture(lesson), pawns)
    for one, other in too_alike(calibration.pawns):
        click.echo(f"Warning: {one} and {other} look alike, and may be taken for each other.", err=True)
    if out:
        save(calibration, out)
    else:
        home.save_calibration(calibration)
    if as_json:
        print_json({"places": calibration.pixels()})
    else:
        counts = f"{len(calibration.places)} places and {len(calibration.pawns)} pawns"
        click.echo(f"Saved {counts} in {out or home.calibration}")


@click.command()
@click.option("--calibration", "path", type=FILE, help="[default: the one that `vulkar play` uses]")
@click.argument("pictures", nargs=-1, required=True, type=FILE)
@json_option
def observe(path: Path | None, pictures: tuple[Path, ...], as_json: bool) -> None:
    """Say what the camera makes of each picture, with no help from the rules."""
    home = Home.of_user()
    calibration = load(path or home.calibration)
    perches = [*home.board().layout().perches, *calibration.perches]
    follower = Follower(calibration)
    for picture in pictures:
        try:
            sighting = copy(follower).read(read_picture(picture)).sighting  # a copy, to remember no shove
        except CalibrationError as error:
            raise CalibrationError(error.problem, f"{picture}: {error}") from error
        pawns = {name: sighting.pawns.get(name, PawnSighting()) for name in calibration.pawns}
        marbles = {perch: sighting.marbles.get(perch) for perch in perches}
        if as_json:
            found = {
                n: {"place": p.place, "standing": p.standing if p.place else None} for n, p in pawns.items()
            }
            print_json({"blocked": sighting.gaze is not Gaze.STILL, "pawns": found, "marbles": marbles})
        else:
            click.echo(f"{picture}: {_in_words(sighting)}")


def _in_words(sighting: Sighting) -> str:
    if sighting.gaze is Gaze.LOST:
        return "the board cannot be made out"
    facts = ["a hand is over the board"] * (sighting.gaze is Gaze.HAND)
    for name, pawn in sighting.pawns.items():
        pose = {True: "standing ", False: "lying ", None: ""}[pawn.standing]
        facts.append(f"{name} {pose}on {pawn.place}" if pawn.place else f"{name} not seen")
    facts += [f"{perch} away" for perch, there in sighting.marbles.items() if there is False]
    return "; ".join(facts) or "nothing to report"
