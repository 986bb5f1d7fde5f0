"""`vulkar simulate`: let scripted players and rivals play whole games."""

from contextlib import nullcontext

import click
import msgspec

from companion.app.process import only_copy
from companion.cli.output import json_option, print_json
from companion.diagnostics.faults import Fault
from companion.referee.commands import Level
from companion.rules.state import SEATS, Variants
from companion.storage.home import Home

SCRIPTED = "scripted"


def _entrants(_context: click.Context, _option: click.Parameter, given: str | None) -> list[Level | None]:
    if given is None:
        return []
    names, known = [name.strip().lower() for name in given.split(",")], [SCRIPTED, *Level]
    if unknown := [name for name in names if name not in known]:
        raise click.BadParameter(f"{unknown[0]!r} is not one of {', '.join(known)}")
    if len(names) not in SEATS:
        raise click.BadParameter(f"name {SEATS[0]} to {SEATS[-1]} players, not {len(names)}")
    return [None if name == SCRIPTED else Level(name) for name in names]


@click.command()
@click.option(
    "--games", type=click.IntRange(1), default=10, show_default=True, help="Of 2, 3 and 4 players in turn."
)
@click.option("--seed", type=int, default=1, show_default=True, help="The same seed plays the same games.")
@click.option("--camera", is_flag=True, help="Play on the simulated table, through the real vision code.")
@click.option("--save", is_flag=True, help="Store the games, as real ones are.")
@click.option(
    "--seats",
    callback=_entrants,
    metavar="NAME,NAME...",
    help=f"Who plays, from {SCRIPTED}, {', '.join(Level)}. They change seats after each game.",
)
@click.option(
    "--variant", multiple=True, type=click.Choice(Variants.__struct_fields__), help="May be repeated."
)
@click.option(
    "--habit",
    type=click.Choice(["plain", "armed", "young"]),
    default="plain",
    show_default=True,
    help="Whether the scripted players arm their answers, or are marked as young.",
)
@json_option
def simulate(
    games: int,
    seed: int,
    camera: bool,
    save: bool,
    seats: list[Level | None],
    variant: tuple[str, ...],
    habit: str,
    as_json: bool,
) -> None:
    """Let scripted players play whole games, with no window."""
    from companion.app.simulate import Simulation
    from companion.simulation.timed_players import Habit

    home, variants = Home.of_user(), Variants(**dict.fromkeys(variant, True))
    if seats and not variants.suit(len(seats)):
        raise click.UsageError("teams need four seats")
    simulation = Simulation(home, camera=camera, save=save, variants=variants, habit=Habit(habit))
    with only_copy(home) if save else nullcontext():
        if seats:
            wins = simulation.contest(seats, games, seed)
            figures = msgspec.to_builtins(simulation.tally) | {"wins": wins}
        else:
            figures = msgspec.to_builtins(simulation.run(games, seed))
    if Fault.SAVING in simulation.faults:
        raise click.ClickException(f"the games could not be saved in {home.folder / 'games'}")
    figures["waited_s"] = round(figures["waited_s"], 1)
    if as_json:
        print_json(figures)
        return
    figures["cards_played"] = sum(figures["cards_played"].values())
    for name, value in figures.items():
        click.echo(f"{name.replace('_', ' '):16}{value!s:>7}")
