"""A whole game between scripted players, with all that the table sees and hears of its story."""

from random import Random
from typing import NamedTuple

from companion.narration.narrator import Narration
from companion.referee.commands import Level, Seat
from companion.referee.views.table_view import TableView
from companion.simulation.players import Players
from companion.simulation.tally import Tally
from companion.text import Catalogue
from companion.ui.sound.soundtrack import Sounds, Soundtrack

FAMILY = (
    Seat("red", "Zoé", young=True),
    Seat("blue", "Sam"),
    Seat("orange", "Maman"),
    Seat("pink", rival=Level.CLEVER),
)


class Seen(NamedTuple):
    view: TableView
    narration: Narration
    sounds: Sounds


def watch(household, seed, seats=FAMILY, language="fr", **options):
    """Deal a game in a started household that has no camera, and give each new view of it."""
    app, shown = household.app, household.view
    soundtrack = Soundtrack(Catalogue(language), app.narrator, shown)
    app.new_game(seats, seed, **options)
    app.step()
    for _ in Players(household.controls, Random(seed), Tally()).play():
        household.clock.sleep(0.25)
        app.step()
        if (view := household.view) is not shown:
            shown, narration = view, app.narrator.of(view)
            yield Seen(view, narration, soundtrack.at(view))
