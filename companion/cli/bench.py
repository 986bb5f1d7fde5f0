"""`vulkar bench`: time the vision code."""

from dataclasses import asdict

import click

from companion.cli.output import json_option, print_json
from companion.data import DATA
from companion.storage.home import Home


@click.command()
@json_option
def bench(as_json: bool) -> None:
    """Time the vision code, and say whether this machine keeps up with the camera."""
    from companion.simulation import bench

    board = Home(DATA).board()  # the packaged one, so that machines can be compared
    timings = bench.bench(board.layout(), board.board().lanes)
    figures = asdict(timings)
    figures |= {f"stage_{name}": took for name, took in figures.pop("stages").items()}
    if as_json:
        print_json({f"{name}_ms": round(took, 2) for name, took in figures.items()})
        return
    for name, took in figures.items():
        click.echo(f"{name.replace('_', ' '):20}{took:8.2f} ms{took / timings.baseline:8.3f} x")
    if timings.keeps_up:
        click.echo("This machine follows a rolling marble at 30 frames a second.")
    else:
        click.echo("This machine will drop frames of a rolling marble, and so ask about more fireballs.")
