"""vulkar bench"""

import click
from msgspec.structs import asdict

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
    if as_json:
        print_json(timings)
        return
    for name, took in asdict(timings).items():
        click.echo(f"{name.removesuffix('_ms'):10}{took:8.2f} ms{took / timings.baseline_ms:8.3f} x")
    if timings.keeps_up:
        click.echo("This machine follows a rolling marble at 30 frames a second.")
    else:
        click.echo("This machine will drop frames of a rolling marble, and so ask about more fireballs.")
