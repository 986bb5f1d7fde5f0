"""vulkar simulate"""

import click
import msgspec

from companion.cli.output import json_option, print_json
from companion.diagnostics.faults import Fault
from companion.storage.home import Home


@click.command()
@click.option(
    "--games", type=click.IntRange(1), default=10, show_default=True, help="Of 2, 3 and 4 players in turn."
)
@click.option("--seed", type=int, default=1, show_default=True, help="The same seed plays the same games.")
@click.option("--camera", is_flag=True, help="Play on the simulated table, through the real vision code.")
@click.option("--save", is_flag=True, help="Store the games, as real ones are.")
@json_option
def simulate(games: int, seed: int, camera: bool, save: bool, as_json: bool) -> None:
    """Let scripted players play whole games, with no window."""
    from companion.app.simulate import Simulation

    home = Home.of_user()
    simulation = Simulation(home, camera=camera, save=save)
    figures = msgspec.to_builtins(simulation.run(games, seed))
    if Fault.SAVING in simulation.faults:
        raise click.ClickException(f"the games could not be saved in {home.folder / 'games'}")
    if as_json:
        print_json(figures)
        return
    figures["cards_played"] = sum(figures["cards_played"].values())
    for name, value in figures.items():
        click.echo(f"{name.replace('_', ' '):16}{value:>7}")
