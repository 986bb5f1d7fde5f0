"""The map of the island: the ground, drawn once, and the pawns and legal ends over it."""

import math
from collections.abc import Iterable

import cv2
import numpy as np
from numpy.typing import ArrayLike

from calibration.layout import Layout, Spot
from companion.referee.display import Display
from companion.ui import icons, theme
from companion.ui.panel import Box, Panel, Point

MARGIN_MM = 24
FINGER = 26  # how far from a legal end a tap still means it
GROUND = {
    "start": theme.CLAY,
    "pit": theme.LAVA,
    "water": theme.SEA,
    "bridge": theme.WOOD,
    "dock": theme.WOOD,
}
GROUND |= {"cave": theme.INK, "summit": theme.GOLD}


class IslandMap:
    def __init__(self, layout: Layout, box: Box, former_spots: Iterable[Spot] = ()) -> None:
        self.box = box
        self._layout = layout
        low, high = layout.points[:, :2].min(axis=0) - MARGIN_MM, layout.points[:, :2].max(axis=0) + MARGIN_MM
        self._scale = float(min(np.array(box[2:]) / (high - low)))
        self._middle = (low + high) / 2
        self.places = {spot.id: self._at(spot.mm) for spot in (*former_spots, *layout.spots)}

    def place_at(self, point: Point, preferred: tuple[str, ...]) -> str | None:
        for candidates in (preferred, tuple(self._layout.by_id)):
            gaps = {place: math.dist(point, self.places[place]) for place in candidates}
            nearest = min(gaps, key=gaps.__getitem__, default=None)
            # A tap right on another space means that space, so that the table can overrule the map.
            on_another = any(
                math.dist(point, at) < 6 for place, at in self.places.items() if place != nearest
            )
            if nearest and gaps[nearest] < FINGER and not (on_another and candidates is preferred):
                return nearest
        return None

    def draw_ground(self, panel: Panel) -> None:
        panel.fill(self.box, theme.SEA)
        trails = [[self.places[end] for end in link] for link in self._layout.links]
        dry = [spot.mm[:2] for spot in self._layout.spots if spot.kind not in ("water", "dock")]
        shore = [self._at(point) for point in cv2.convexHull(np.array(dry, np.float32)).reshape(-1, 2)]
        for colour, width in ((theme.SAND, 36), (theme.JUNGLE, 23)):
            panel.line([*shore, shore[0]], colour, width)
        panel.polygon(shore, theme.JUNGLE)
        for trail in trails:
            panel.line(trail, theme.PATH, 7)
        for perch in self._layout.perches.values():
            panel.disc(self._at(perch), 5, theme.EMBER)
        self._draw_idol(panel)
        for spot in sorted(self._layout.spots, key=lambda spot: -spot.radius_mm):
            self._draw_spot(panel, spot)

    def draw_locator(self, panel: Panel, place: str) -> None:
        """A small map that points out one place."""
        panel.fill(self.box, theme.JUNGLE)
        for link in self._layout.links:
            panel.line([self.places[end] for end in link], theme.LIGHT_SLAB, 3)
        for spot in self._layout.spots:
            if spot.kind in GROUND:
                panel.disc(self.places[spot.id], 5, GROUND[spot.kind])
        self._draw_idol(panel)
        panel.ring(self.places[place], 11, theme.INK, 7)
        panel.ring(self.places[place], 11, theme.GOLD, 4)

    def draw_game(self, panel: Panel, display: Display) -> None:
        for end in display.ends:
            panel.ring(self.places[end], 13, theme.INK, 7)
            panel.ring(self.places[end], 13, theme.GOLD, 4)
        if display.refused:
            x, y = self.places[display.refused]
            for colour, width in ((theme.INK, 7), (theme.RUBY, 4)):
                for side in (-8, 8):
                    panel.line([(x - 8, y - side), (x + 8, y + side)], colour, width)
        players, jewel = display.view.players, display.view.jewel
        gem = self.places[jewel.dropped_on] if jewel.dropped_on else self._at(self._layout.jewel)
        for seat, player in enumerate(players):
            sharing = [other for other in range(len(players)) if players[other].place == player.place]
            angle, spread = math.tau * (sharing.index(seat) / len(sharing) + 3 / 8), 12 * (len(sharing) > 1)
            x, y = self.places[player.place]
            x, y = x + spread * math.cos(angle), y + spread * math.sin(angle)
            icons.pawn(panel, (x, y), display.seats[seat].pawn, seat, lying=player.lying)
            if jewel.holder == seat:
                gem = (x + 11, y - 11)
        icons.jewel(panel, gem)
        self._draw_differences(panel, display, gem)

    def _draw_differences(self, panel: Panel, display: Display, gem: Point) -> None:
        perches = (self._layout.perches.get(perch) for perch in display.empty_perches)
        wanted = [self._at(perch) for perch in perches if perch] + [gem] * display.jewel_astray
        for errand in display.errands:
            goal, colour = self.places[errand.place], theme.pawn_colour(display.seats[errand.seat].pawn)
            wanted.append(goal)
            if (seen := self.places.get(errand.seen or "", goal)) != goal:
                share = max(0.3, 1 - 17 / math.dist(seen, goal))
                x, y = np.add(seen, share * np.subtract(goal, seen))
                panel.disc(seen, 7, colour)
                panel.arrow(seen, (x, y), colour, 4)
        for at in wanted:
            panel.ring(at, 16, theme.INK, 6)
            panel.ring(at, 16, theme.TEXT, 3)

    def _draw_spot(self, panel: Panel, spot: Spot) -> None:
        at = self.places[spot.id]
        slab = theme.DARK_SLAB if spot.shade == "dark" else theme.LIGHT_SLAB
        radius = 0.85 * spot.radius_mm * self._scale or (6 if spot.shade else 8)
        panel.disc(at, radius + 1, theme.PATH)
        panel.disc(at, radius, GROUND.get(spot.kind, slab))
        if spot.kind in ("cave", "pit"):
            panel.text(Box.around(at, 9), spot.id[-1].upper(), 12, theme.GOLD, bold=True)
        elif spot.kind == "dock":
            icons.boat(panel, (at[0] - 20, at[1]))
        elif spot.kind == "sorcerer_step":
            icons.token(panel, at)

    def _draw_idol(self, panel: Panel) -> None:
        x, y = self._at(self._layout.idol)
        panel.disc((x, y), 13, theme.INK)
        for side in (-1, 1):
            panel.line([(x + 8 * side, y - 6), (x + 12 * side, y - 17)], theme.INK, 6)
            panel.disc((x + 5 * side, y - 3), 2, theme.GOLD)
        panel.disc((x, y + 5), 4, theme.EMBER)

    def _at(self, mm: ArrayLike) -> Point:
        x, y = (np.asarray(mm)[:2] - self._middle) * self._scale + self.box.centre
        return float(x), float(y)
