"""vulkar play and vulkar demo"""

import click

from companion.cli.output import camera_option, fullscreen_option, language_option


@click.command()
@camera_option
@fullscreen_option
@language_option
@click.option(
    "--appliance", is_flag=True, help="As the Pi's service: straight into the game, and able to shut down."
)
def play(camera: str | None, fullscreen: bool, language: str | None, appliance: bool) -> None:
    """Referee a real game, or go on with the last one."""
    from companion.app import play  # only now, as it loads Kivy

    play.play(camera, fullscreen, language, appliance=appliance)


@click.command()
@click.option("--auto", is_flag=True, help="Watch scripted players.")
@language_option
def demo(auto: bool, language: str | None) -> None:
    """Play on a simulated table, with the mouse and the keyboard."""
    from companion.app import demo

    demo.demo(language, auto=auto)
