"""vulkar games"""

import click

from companion.cli.output import json_option, print_json
from companion.storage.games.archive import Archive
from companion.storage.home import Home


@click.command()
@json_option
def games(as_json: bool) -> None:
    """List the saved games, oldest first."""
    listings = list(Archive(Home.of_user().folder).listings())
    if as_json:
        print_json(listings)
        return
    for game in listings:
        click.echo(f"{game.id:>5}{game.actions:>7} actions   {'finished' if game.finished else 'unfinished'}")
    if not listings:
        click.echo("No game has been saved yet.")
