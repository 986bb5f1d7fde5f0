"""The map of the island: the ground, drawn once, and the game over it."""

import math
from collections.abc import Collection, Iterable

import numpy as np
from numpy.typing import ArrayLike

from calibration.layout import Layout, MapPlace
from companion.referee.views.move_ends import Prize
from companion.referee.views.table_view import TableView
from companion.rules.steps import Theft
from companion.ui.art import theme
from companion.ui.art.terrain import Projection, terrain
from companion.ui.kivy.grid import FINGER, Box, Point
from companion.ui.kivy.panel import Panel

RIGHT_ON = 6


class IslandMap:
    """Where each place is on the screen, and how the game is drawn over them."""

    def __init__(
        self, layout: Layout, box: Box, former_places: Iterable[MapPlace] = (), degrees: int = 0
    ) -> None:
        self.box = box
        self._layout = layout
        self._degrees = degrees
        self._project = Projection(layout, (box.width, box.height), degrees)
        self.places = {place.id: self._at(place.mm) for place in (*former_places, *layout.places)}
        self._marbles = {name: self._at(mm) for name, mm in (*layout.perches.items(), ("idol", layout.idol))}

    def place_at(self, point: Point, preferred: Collection[str] = ()) -> str | None:
        """A tap near a preferred place means it, unless it is right on another: the table may overrule."""
        gaps = {place: math.dist(point, self.places[place]) for place in (*preferred, *self._layout.by_id)}
        nearest = min(gaps, key=gaps.__getitem__)
        favourite = min(preferred, key=gaps.__getitem__, default=nearest)
        choice = favourite if gaps[favourite] <= FINGER / 2 and gaps[nearest] > RIGHT_ON else nearest
        return choice if gaps[choice] <= FINGER / 2 else None

    def draw_ground(self, panel: Panel) -> None:
        size = (round(self.box.width * panel.scale), round(self.box.height * panel.scale))
        panel.picture(self.box, terrain(self._layout, size, self._degrees))
        side = 25 * self._project.scale
        for name, at in self._marbles.items():
            panel.icon("idol" if name == "idol" else "marble", at, side * (2.1 if name == "idol" else 0.7))
        for place in self._layout.places:
            x, y = at = self.places[place.id]
            if place.kind == "cave":
                panel.icon("cave", (x, y - 2), 1.45 * side)
            if place.kind in ("cave", "pit") and side > 12:
                panel.text(Box.around(at, 9), place.id[-1].upper(), 12, theme.GOLD, bold=True)
            elif place.kind in ("dock", "sorcerer_step"):
                panel.icon(
                    "win" if place.kind == "dock" else "token",
                    at,
                    side * (1.5 if place.kind == "dock" else 1),
                )

    def draw_locator(self, panel: Panel, place: str) -> None:
        """A small map that points out one place."""
        self.draw_ground(panel)
        _ring(panel, self.places[place], 11, theme.GOLD)

    def draw_game(self, panel: Panel, view: TableView) -> None:
        for end in view.ends.values():
            panel.line([self.places[place] for place in end.path], theme.GOLD, 4)
        for place in view.ends:
            _ring(panel, self.places[place], 13, theme.GOLD)
        for marble, seat in view.shots:
            if marble in self._marbles:
                _pointer(
                    panel, self._marbles[marble], self.places[view.state.players[seat].place], theme.EMBER
                )
        gem = self._draw_pawns(panel, view)
        panel.icon("theft" if isinstance(view.state.step, Theft) else "jewel", gem, 19)
        for place, end in view.ends.items():
            x, y = self.places[place]
            for number, prize in enumerate(prize for prize in end.prizes if prize is not Prize.CAVE):
                panel.icon(prize, (x + 12 - 16 * number, y - 14), 19)
        if view.refused:
            panel.icon("cancel", self.places[view.refused], 24)
        self._draw_differences(panel, view, gem)

    def _draw_pawns(self, panel: Panel, view: TableView) -> Point:
        """Returns where the jewel is."""
        players, jewel = view.state.players, view.state.jewel
        gem = self.places[jewel.dropped_on] if jewel.dropped_on else self._at(self._layout.jewel)
        for seat, player in enumerate(players):
            sharing = [other for other in range(len(players)) if players[other].place == player.place]
            angle, spread = math.tau * (sharing.index(seat) / len(sharing) + 5 / 8), 14 * (len(sharing) > 1)
            x, y = self.places[player.place]
            x, y = x + spread * math.cos(angle), y + spread * math.sin(angle)
            panel.pawn((x, y), seat, view.seats[seat].pawn, 28, lying=player.lying)
            if jewel.holder == seat:
                gem = (x + 12, y - 12)
        return gem

    def _draw_differences(self, panel: Panel, view: TableView, gem: Point) -> None:
        wanted = [self._marbles[perch] for perch in view.empty_perches if perch in self._marbles]
        for pawn in view.pawns_to_restore:
            goal, colour = self.places[pawn.place], theme.pawn_colour(view.seats[pawn.seat].pawn)
            wanted.append(goal)
            if (seen := self.places.get(pawn.seen or "", goal)) != goal:
                _ring(panel, seen, 6, colour)
                _pointer(panel, seen, goal, colour)
        for at in wanted + [gem] * view.jewel_astray:
            _ring(panel, at, 18, theme.TEXT)

    def _at(self, mm: ArrayLike) -> Point:
        x, y = self._project(mm) + self.box[:2]
        return float(x), float(y)


def _ring(panel: Panel, at: Point, radius: float, colour: theme.Colour) -> None:
    panel.ring(at, radius, theme.INK, 7)
    panel.ring(at, radius, colour, 4)


def _pointer(panel: Panel, tail: Point, goal: Point, colour: theme.Colour) -> None:
    """It stops short of whatever is drawn on the goal."""
    x, y = np.add(tail, max(0.3, 1 - 19 / max(math.dist(tail, goal), 1)) * np.subtract(goal, tail))
    panel.arrow(tail, (x, y), colour, 4)
