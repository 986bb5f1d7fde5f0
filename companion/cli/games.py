"""`vulkar games`: list the saved games."""

import click

from companion.book.family import Book
from companion.book.listing import Listing
from companion.cli.output import json_option, print_json
from companion.storage.games.index import listings
from companion.storage.home import Home
from companion.storage.renamings_file import load_renamings
from companion.text import Catalogue


@click.command()
@json_option
def games(as_json: bool) -> None:
    """List the saved games, oldest first."""
    folder = Home.of_user().folder
    saved = Book(listings(folder), load_renamings(folder)).games
    if as_json:
        print_json([_fields_of(game) for game in saved])
    else:
        click.echo("\n".join(map(_line_of, saved)) or "No game has been saved yet.")


def _fields_of(game: Listing) -> dict[str, object]:
    players = Catalogue("en").names(game.seats)
    return {
        "id": game.id,
        "finished": game.finished,
        "actions": game.actions,
        "players": players,
        "winner": players[game.winners[0]] if game.finished else None,
        "date": game.time.date,
        "minutes": game.time.minutes,
        "turns": game.turns,
        "variants": game.variant_names,
    }


def _line_of(game: Listing) -> str:
    players = Catalogue("en").names(game.seats)
    outcome = f"finished, won by {players[game.winners[0]]}" if game.finished else "unfinished"
    date = f"   {game.time.date}" if game.time.date else ""
    return f"{game.id:>5}{game.actions:>7} actions   {outcome}   ({', '.join(players)}){date}"
