"""`vulkar play` and `vulkar demo`: the two commands that open the game's window."""

import re

import click

from companion.cli.output import camera_option, fullscreen_option, language_option
from hardware.network import Address


def _address(_context: click.Context, _option: click.Parameter, given: str | None) -> Address | None:
    if given is None:
        return None
    parts = re.fullmatch(r"([A-Za-z0-9-]{1,63}(?:\.[A-Za-z0-9-]{1,63})*):([0-9]{1,5})", given)
    if not parts or int(parts[2]) > 65535:
        raise click.BadParameter("give an IPv4 address or a name, and a port, such as 0.0.0.0:8086")
    return Address(parts[1], int(parts[2]))


phones_option = click.option(
    "--phones", metavar="HOST:PORT", callback=_address, help="Switch phones on, at this address."
)


@click.command()
@camera_option
@fullscreen_option
@language_option
@phones_option
@click.option(
    "--appliance", is_flag=True, help="As the Pi's service: straight into the game, and able to shut down."
)
def play(
    camera: str | None, fullscreen: bool, language: str | None, phones: Address | None, appliance: bool
) -> None:
    """Referee a real game, or go on with the last one."""
    from companion.app import play  # only now, as it loads Kivy

    play.play(camera, fullscreen, language, appliance=appliance, phones=phones)


@click.command()
@click.option("--auto", is_flag=True, help="Watch scripted players.")
@language_option
@phones_option
def demo(auto: bool, language: str | None, phones: Address | None) -> None:
    """Play on a simulated table, with the mouse and the keyboard.

    With --phones, a game for four starts at once, and each seat's link is printed.
    """
    from companion.app import demo

    demo.demo(language, auto=auto, phones=phones, tell_link=click.echo)
