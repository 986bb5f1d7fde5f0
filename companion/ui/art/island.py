"""The map of the island, with the game drawn over it."""

import math
from collections.abc import Collection, Sequence
from itertools import combinations

import numpy as np

from calibration.chart import Mark
from companion.referee.views.move_ends import Prize
from companion.referee.views.table_view import TableView
from companion.rules.steps import Theft
from companion.ui.art import theme
from companion.ui.art.grid import FINGER, Box, Point
from companion.ui.art.ground import Ground
from companion.ui.art.marks import draw_arrow, draw_figure, draw_marker, draw_path, draw_ring, spread_out
from companion.ui.art.surface import Surface
from companion.ui.art.viewport import Viewport

RIGHT_ON = 6  # grid units. More makes it easier to overrule the referee on purpose, and by accident
LEAST_ZOOM, MOST_ZOOM = 1.2, 2.2  # less is not worth the jump, and more loses sight of the island
ZOOM_MARGIN = 44  # grid units that are kept clear round an enlarged move
MOST_COUNTED = 6  # ends whose steps can be numbered without a muddle


class IslandMap:
    """Where each place is on the screen, and how the game is drawn over them."""

    def __init__(self, ground: Ground, box: Box, zoom: float = 1, centre: Mark = (0.5, 0.5)) -> None:
        self.ground, self.box, self.window = ground, box, (zoom, centre)
        self._viewport = viewport = Viewport(box, ground.picture, zoom, centre)
        self.places = {name: viewport.point(mark) for name, mark in ground.places.items()}
        self.marbles = {name: viewport.point(mark) for name, mark in ground.marbles.items()}
        self._slab = 25 * ground.mm * viewport.size[0]  # the width of a space on the screen
        self._marker_radius = min(max(0.55 * self._slab, 11), 15)

    @classmethod
    def of(cls, view: TableView, ground: Ground, box: Box) -> "IslandMap":
        """Give the map for a view, enlarged round the move if its ends are too close for a finger."""
        whole = cls(ground, box)
        gaps = (
            math.dist(whole.places[one], whole.places[other]) for one, other in combinations(view.ends, 2)
        )
        if min(gaps, default=FINGER) >= FINGER or view.pawns_to_restore:
            return whole
        wanted = {place for end in view.ends.values() for place in end.path} | {view.refused}
        marks = np.array([mark for place, mark in ground.places.items() if place in wanted])
        room = 1 - 2 * ZOOM_MARGIN / np.array(box[2:])
        zoom = min(MOST_ZOOM, float(min(room / np.maximum(np.ptp(marks, axis=0), 0.01))))
        x, y = ((marks.min(axis=0) + marks.max(axis=0)) / 2).tolist()
        return cls(ground, box, zoom, (x, y)) if zoom >= LEAST_ZOOM else whole

    def place_at(self, point: Point, preferred: Collection[str] = ()) -> str | None:
        """Find the place that a tap means: a `preferred` one nearby, unless it is right on another."""
        for place, at in self.markers(preferred).items():
            if at != self.places[place] and math.dist(point, at) <= self._marker_radius:
                return place
        places = (*preferred, *self.ground.layout.by_id)
        gaps = {place: math.dist(point, self.places[place]) for place in places}
        nearest = min(gaps, key=gaps.__getitem__)
        favourite = min(preferred, key=gaps.__getitem__, default=nearest)
        choice = favourite if gaps[favourite] <= FINGER / 2 and gaps[nearest] > RIGHT_ON else nearest
        return choice if gaps[choice] <= FINGER / 2 else None

    def markers(self, ends: Collection[str]) -> dict[str, Point]:
        """Place each end's letter on that end, or beside it so as not to hide another."""
        points, room = {place: np.array(self.places[place]) for place in ends}, 2 * self._marker_radius + 2
        for _ in range(12):
            for one, other in combinations(points.values(), 2):
                if (gap := math.dist(one, other)) < room:
                    push = (one - other) / gap * (room - gap) / 2 if gap else np.array([room / 2, 0])
                    one += push
                    other -= push
        return {place: (x, y) for place, (x, y) in ((place, at.tolist()) for place, at in points.items())}

    def draw_ground(self, surface: Surface) -> None:
        self._viewport.draw(surface)
        side = min(self._slab, 24)
        for name, at in self.marbles.items():
            if self._shows(at):
                surface.icon(
                    "idol" if name == "idol" else "marble", at, side * (2.1 if name == "idol" else 0.9)
                )
        for place in self.ground.layout.places:
            x, y = at = self.places[place.id]
            if not self._shows(at):
                continue
            if place.kind == "cave":
                surface.icon("cave", (x, y - 2), 1.45 * side)
                if side > 12:
                    surface.letter(at, place.id.rpartition("_")[2], 12, theme.TEXT)
            elif place.kind == "dock":
                surface.icon("win", at, 1.5 * side)
            elif place.kind == "sorcerer_step":
                surface.icon("token", at, side)

    def draw_locator(self, surface: Surface, place: str) -> None:
        """Draw the map with a ring round one place."""
        self.draw_ground(surface)
        draw_ring(surface, self.places[place], 13, theme.GOLD)

    def draw_piece(self, surface: Surface, icon: str, at: Point) -> None:
        """Show where a loose piece goes before a game."""
        draw_ring(surface, at, 21, theme.TEXT)
        surface.icon(icon, at, 28)

    def draw_pawns_on(self, surface: Surface, place: str, pawns: Sequence[str]) -> None:
        x, y = self.places[place]
        draw_ring(surface, (x, y), 36, theme.TEXT)
        for seat, pawn in enumerate(pawns):
            angle = math.tau * (seat / len(pawns) + 5 / 8)
            draw_figure(surface, (x + 18 * math.cos(angle), y + 18 * math.sin(angle)), seat, pawn, 28)

    def point(self, mm: Sequence[float]) -> Point:
        """Give the spot on the screen of a point of the board."""
        return self._viewport.point(self.ground.mark(mm))

    def draw_game(self, surface: Surface, view: TableView) -> None:
        for at in filter(self._shows, map(self.places.__getitem__, view.safe)):
            surface.icon("shield", at, min(0.62 * self._slab, 17))
        self._draw_paths(surface, view)
        self._draw_shots(surface, view)
        pawns = self._pawn_points(view)
        gem = self._jewel_point(view, pawns)
        self._draw_differences(surface, view, gem)
        for seat, (at, player) in enumerate(zip(pawns, view.state.players, strict=True)):
            if self._shows(at) and not player.gone:
                draw_figure(surface, at, seat, view.seats[seat].pawn, 34, lying=player.lying)
        if self._shows(gem):
            surface.icon("theft" if isinstance(view.state.step, Theft) else "jewel", gem, 21)
        self._draw_ends(surface, view)
        if view.refused:
            surface.icon("cancel", self.places[view.refused], 24)

    def _shows(self, at: Point) -> bool:
        return self.box.inset(8).holds(at)

    def _draw_paths(self, surface: Surface, view: TableView) -> None:
        for end in view.ends.values():
            draw_path(surface, [self.places[place] for place in end.path], theme.GOLD, 4)
        counted = view.ends.values() if len(view.ends) <= MOST_COUNTED else ()
        # Where paths cross, the count is that of the first end, which is the best.
        steps = {
            place: step for end in reversed(list(counted)) for step, place in enumerate(end.path) if step
        }
        radius = min(0.45 * self._slab, 10)
        for place, step in steps.items():
            surface.disc(self.places[place], radius, theme.INK)
            surface.letter(self.places[place], str(step), round(1.5 * radius), theme.TEXT)

    def _draw_ends(self, surface: Surface, view: TableView) -> None:
        markers = self.markers(view.ends)
        for place, end in view.ends.items():
            x, y = markers[place]
            for number, prize in enumerate(prize for prize in end.prizes if prize is not Prize.CAVE):
                surface.icon(prize, (x + 16 - 17 * number, y - 16), 19)
        for place, end in view.ends.items():
            draw_marker(surface, markers[place], end.marker, self._marker_radius)
        if view.held_end in markers:
            surface.disc(markers[view.held_end], self._marker_radius + 3, theme.GOOD)
            surface.icon("hourglass", markers[view.held_end], 2 * self._marker_radius)

    def _draw_shots(self, surface: Surface, view: TableView) -> None:
        shots = [shot for shot in view.shots if shot.marble in self.marbles]
        for shot in shots:
            channel = [self.places[place] for place in shot.channel if place in self.places]
            draw_arrow(surface, [self.marbles[shot.marble], *channel], theme.EMBER, 19)
            if shot.target is not None:  # its channel may run on, to another pawn
                draw_ring(surface, self.places[view.state.players[shot.target].place], 22, theme.EMBER)
        for marble, marker in {shot.marble: shot.marker for shot in shots}.items():
            draw_ring(surface, self.marbles[marble], 20, theme.TEXT)
            draw_marker(surface, self.marbles[marble], marker, 13, theme.EMBER)

    def _pawn_points(self, view: TableView) -> list[Point]:
        """Give each pawn's spot on the screen. Those that share a place stand round it."""
        return spread_out([self.places[player.place] for player in view.state.players])

    def _jewel_point(self, view: TableView, pawns: list[Point]) -> Point:
        jewel = view.state.jewel
        if jewel.holder is not None:
            return pawns[jewel.holder][0] + 13, pawns[jewel.holder][1] - 13
        return self.places[jewel.dropped_on] if jewel.dropped_on else self._viewport.point(self.ground.jewel)

    def _draw_differences(self, surface: Surface, view: TableView, gem: Point) -> None:
        wanted = [self.marbles[perch] for perch in view.empty_perches if perch in self.marbles]
        for pawn in view.pawns_to_restore:
            goal, colour = self.places[pawn.place], theme.pawn_colour(view.seats[pawn.seat].pawn)
            wanted.append(goal)
            if (seen := self.places.get(pawn.seen or "", goal)) != goal:
                draw_ring(surface, seen, 6, colour)
                draw_arrow(surface, [seen, goal], colour, 23)
        for at in filter(self._shows, wanted + [gem] * view.jewel_astray):
            draw_ring(surface, at, 21, theme.TEXT)
