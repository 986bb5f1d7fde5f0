"""What the commands share."""

import click
import msgspec

json_option = click.option("--json", "as_json", is_flag=True, help="Print JSON, and nothing else.")


def print_json(value: object) -> None:
    click.echo(msgspec.json.encode(value))
