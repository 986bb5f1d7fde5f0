"""`vulkar check`: validate one of the owner's YAML files."""

from pathlib import Path

import click
import yaml

from companion.cli.output import json_option, print_json
from companion.setup.board_editor.draft import BoardDraft
from companion.storage.config.board_file import BoardFile
from companion.storage.config.deck_file import DeckFile
from companion.storage.home import NAMES, Home


@click.command()
@click.argument("file", type=click.Path(path_type=Path))
@json_option
def check(file: Path, as_json: bool) -> None:
    """Check a settings, board or deck file, or any other of ours, and say what it means."""
    parsed = Home.of_user().read_any(file)
    content = parsed.model_dump(mode="json", exclude_unset=True)
    if as_json:
        print_json(content)
    elif isinstance(parsed, BoardFile):
        board = parsed.board()
        click.echo(f"A board of {len(board.places)} places and {len(board.links)} links.")
        for subject, doubt in BoardDraft(parsed).doubts().items():
            click.echo(f"Doubt on {' - '.join(subject)}: {doubt}")
    else:
        if isinstance(parsed, DeckFile):
            click.echo(f"A deck of {sum(parsed.cards.values())} cards.")
        else:
            click.echo(f"{Path(NAMES[type(parsed)]).stem.capitalize()}.")
        click.echo(yaml.safe_dump(content, sort_keys=False, allow_unicode=True), nl=False)
