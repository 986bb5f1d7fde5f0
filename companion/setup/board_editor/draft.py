"""A board being edited. It may be unplayable along the way; `finished` checks it."""

import re
from typing import Any

from calibration.layout import BoardPoint
from companion.rules.board import Kind
from companion.storage.config.board_file import BoardFile, Link, PlaceEntry

Subject = tuple[str, ...]  # a place, or two linked places


class BoardDraft:
    """The places and links of a board, open to change."""

    def __init__(self, board: BoardFile) -> None:
        self.places = {place.id: place for place in board.all_places()}
        self.links = {frozenset(link.between): link for link in board.all_links()}
        self._original = board
        self._routes = list(board.routes)
        self._used_ids = set(self.places)  # a removed id is not given out again: a game may still name it

    def doubts(self) -> dict[Subject, str]:
        on_places: dict[Subject, str] = {(s.id,): s.doubt for s in self.places.values() if s.doubt}
        return on_places | {link.between: link.doubt for link in self.links.values() if link.doubt}

    def neighbours(self, place: str) -> list[str]:
        return [
            other
            for link in self.links.values()
            if place in link.between
            for other in link.between
            if other != place
        ]

    def settle(self, subject: Subject) -> None:
        """Remove the doubt on a place or a link."""
        if len(subject) == 1 and subject[0] in self.places:
            self._change(subject[0], doubt=None)
        elif link := self.links.get(frozenset(subject)):
            self.links[frozenset(subject)] = Link(between=link.between)

    def flip_shade(self, place: str) -> None:
        self._change(place, shade="light" if self.places[place].shade == "dark" else "dark")

    def next_pit(self, place: str) -> None:
        """Send a pawn that is hit on this place to the next pit. After the last pit comes none: safe."""
        choices = [*(each.id for each in self.places.values() if each.kind is Kind.PIT), None]
        self._change(place, pit=choices[(choices.index(self.places[place].pit) + 1) % len(choices)])

    def next_number(self, cave: str) -> str:
        """Swap a cave with the next one, so that ids keep matching numbers, and return that one."""
        number = (self.places[cave].number or 0) % 6 + 1
        (other,) = (place.id for place in self.places.values() if place.number == number)
        swapped, was = {cave: other, other: cave}, dict(self.places)
        for one, another in swapped.items():
            self._change(one, mm=was[another].mm, doubt=was[another].doubt)
        links = [(link, [swapped.get(end, end) for end in link.between]) for link in self.links.values()]
        self.links = {
            frozenset(ends): link.model_copy(update={"between": tuple(ends)}) for link, ends in links
        }
        return other

    def toggle_link(self, one: str, other: str) -> None:
        """Link two places, or unlink them. Linking a pit makes the other place its rubble."""
        pits = [place for place in (one, other) if self.places[place].kind is Kind.PIT]
        if pits:
            self._change(pits[0], rubble=other if pits[0] == one else one)
        elif not self.links.pop(frozenset((one, other)), None):
            self.links[frozenset((one, other))] = Link(between=(one, other))

    def add(self, beside: str, mm: BoardPoint, before: str | None = None) -> str:
        """Add a light space linked to `beside`, and between it and `before` if that is given."""
        trail = re.sub(r"_\d+$", "", beside) if self.places[beside].kind is Kind.TRAIL else "space"
        name = next(name for number in range(1, 999) if (name := f"{trail}_{number}") not in self._used_ids)
        self._used_ids.add(name)
        east, south, height = (round(value) for value in mm)
        self.places[name] = PlaceEntry(
            id=name, mm=(east, south, height), shade="light", pit=self.places[beside].pit
        )
        self.toggle_link(beside, name)
        if before:
            self.toggle_link(beside, before)
            self.toggle_link(name, before)
        return name

    def remove(self, place: str) -> None:
        """Remove a space. Its neighbours close the gap, and the first takes its rubble and its routes."""
        heir, *others = self.neighbours(place) or [""]
        del self.places[place]
        self.links = {ends: link for ends, link in self.links.items() if place not in ends}
        for other in others:
            self.links.setdefault(frozenset((heir, other)), Link(between=(heir, other)))
        for pit in [each.id for each in self.places.values() if each.rubble == place]:
            self._change(pit, rubble=heir or None)
        for index, route in enumerate(self._routes):
            runs = [tuple(heir if end == place else end for end in run) for run in route.runs]
            self._routes[index] = route.model_copy(update={"runs": [run for run in runs if all(run)]})

    def finished(self) -> BoardFile:
        """Give the edited board, or raise UnplayableError if it breaks a rule."""
        routes = [route for route in self._routes if route.runs]
        content = {
            "trails": {},
            "places": list(self.places.values()),
            "links": list(self.links.values()),
            "routes": routes,
        }
        board = self._original.model_copy(update=content)
        board.check()
        return board

    def _change(self, place: str, **fields: Any) -> None:
        self.places[place] = self.places[place].model_copy(update=fields)
