"""The options that several commands share, and the JSON and language of their output."""

from contextlib import suppress

import click
import msgspec

from companion.storage.files import FileError
from companion.storage.home import Home
from companion.text import LANGUAGES, chosen_language

json_option = click.option("--json", "as_json", is_flag=True, help="Print JSON, and nothing else.")
camera_option = click.option(
    "--camera",
    help="pi, usb:N, an http:// or rtsp:// stream, a video file, a folder of pictures, or none.  "
    "[default: the calibrated one]",
)
fullscreen_option = click.option("--fullscreen", is_flag=True, help="Fill the screen.")
language_option = click.option(
    "--language",
    type=click.Choice(LANGUAGES),
    callback=lambda context, _, language: context.meta.setdefault("language", language),
    help="[default: from the settings]",
)


def print_json(value: object) -> None:
    click.echo(msgspec.json.encode(value))


def language_of_user() -> str:
    """Return the language for errors: that of --language, or else the settings', or else the system's."""
    language = click.get_current_context().meta.get("language")
    with suppress(FileError):
        language = language or Home.of_user().settings().language
    return chosen_language(language or "auto")
