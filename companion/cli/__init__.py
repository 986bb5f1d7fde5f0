"""The `vulkar` command. It reads arguments, and prints results and errors."""

import logging
from typing import Any

import click

from calibration import CalibrationError
from companion.cli.bench import bench
from companion.cli.calibrate import calibrate
from companion.cli.check import check
from companion.cli.doctor import doctor, replay, report
from companion.cli.games import games
from companion.cli.observe import observe
from companion.cli.output import language_of_user
from companion.cli.play import demo, play
from companion.cli.simulate import simulate
from companion.storage.files import FileError
from companion.text import Catalogue
from hardware import HardwareError


class _Commands(click.Group):
    def invoke(self, ctx: click.Context) -> Any:
        try:
            return super().invoke(ctx)
        except (CalibrationError, FileError, HardwareError) as error:
            raise click.ClickException(Catalogue(language_of_user()).explain(error)) from error


@click.group(
    cls=_Commands,
    commands=[play, demo, simulate, calibrate, observe, check, games, doctor, bench, report, replay],
)
@click.version_option(package_name="vulkar")
def main() -> None:
    """A camera referee for the board game L'Île Infernale (Fireball Island, 1986)."""
    handler = logging.StreamHandler()
    handler.setLevel(logging.WARNING)  # on the handler, as Kivy lowers the root logger's level
    logging.basicConfig(format="%(message)s", handlers=[handler])
