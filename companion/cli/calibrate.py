"""`vulkar calibrate`: calibrating from photos, or opening the wizard."""

from pathlib import Path
from typing import Any

import click

from companion.cli.output import camera_option, fullscreen_option, json_option, language_option, print_json
from companion.storage.calibration_file import save
from companion.storage.home import Home
from companion.vision import calibrating
from companion.vision.pieces.looks import too_alike
from companion.vision.pieces.teaching import teach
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
    """Find the board's places in the camera's picture, and learn the pawns' looks."""
    if image is None:
        if lesson or pawns or out or as_json:
            raise click.UsageError("--teach, --pawn, --out and --json need --image")
        from companion.app.play import play  # only now, as it loads Kivy

        play(**window, first="wizard")
        return
    if bool(lesson) != bool(pawns):
        raise click.UsageError("--teach and --pawn go together")
    home = Home.of_user()
    calibration = calibrating.calibrate(home.board().layout(), read_picture(image))
    if lesson:
        calibration = teach(calibration, read_picture(lesson), pawns)
    for one, other in too_alike(calibration.pawns):
        click.echo(f"Warning: {one} and {other} cannot be told apart. Swap one for another colour.", err=True)
    if out:
        save(calibration, out)
    else:
        home.save_calibration(calibration)
    if as_json:
        print_json({"places": calibration.pixels()})
    else:
        counts = f"{len(calibration.places)} places and {len(calibration.pawns)} pawns"
        click.echo(f"Saved {counts} in {out or home.calibration}")
