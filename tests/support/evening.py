"""A game between scripted players, played a few moves at a time while things break."""

from random import Random

from companion.referee.commands import Seat
from companion.simulation.players import Players
from companion.simulation.table_players import TablePlayers
from companion.simulation.tally import Tally

SEATS = (Seat("red"), Seat("blue"))


class Evening:
    def __init__(self, family):
        self.family, self.tally = family, Tally()
        family.app.start()
        if family.table:
            family.table.set_up({"red": "start", "blue": "start"})
        family.app.new_game(SEATS, seed=3)
        family.step(10)
        arguments = (family.controls, Random(3), self.tally)
        self._script = (
            TablePlayers(*arguments, family.table) if family.table else Players(*arguments)
        ).play()

    def play(self, moves=3):
        """Returns whether the camera followed them, and the faults on show."""
        goal, asked = self.tally.moves + moves, self.tally.asked
        while self.tally.moves < goal or self.family.view.ends:
            next(self._script)
            self.family.step()
            if self.family.table and not self.family.camera.thread.camera:
                self.family.table.advance(self.family.clock())
        return self.tally.asked == asked, self.family.faults

    def recovers(self):
        self.family.step(50)
        return self.play() == (True, ())


def failing(error):
    def fail(*_, **__):
        raise error

    return fail
