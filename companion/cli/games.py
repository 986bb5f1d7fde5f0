"""vulkar games"""

import click

from companion.cli.output import json_option, print_json
from companion.storage.games.archive import Archive
from companion.storage.home import Home
from companion.text import Catalogue


@click.command()
@json_option
def games(as_json: bool) -> None:
    """List the saved games, oldest first."""
    described = []
    for game in Archive(Home.of_user().folder).listings():
        players = Catalogue("en").names(game.seats)
        winner = None if game.winner is None else players[game.winner]
        described.append(
            {
                "id": game.id,
                "finished": game.finished,
                "actions": game.actions,
                "players": players,
                "winner": winner,
            }
        )
        if not as_json:
            outcome = f"finished, won by {winner}" if game.finished else "unfinished"
            click.echo(f"{game.id:>5}{game.actions:>7} actions   {outcome}   ({', '.join(players)})")
    if as_json:
        print_json(described)
    elif not described:
        click.echo("No game has been saved yet.")
