"""The board file, which gives the rules their graph and the camera its geometry."""

from collections import Counter
from collections.abc import Iterable
from itertools import pairwise
from typing import Annotated, Literal, Self

from pydantic import Field, model_validator

from calibration.layout import BoardPoint, Layout, MapPlace
from companion.rules.board import Board, Kind, Lane, Place
from companion.rules.routes import LONGEST_MOVE, MOST_PATHS, tangle_in
from companion.storage.config.fields import Number
from companion.storage.config.yaml_file import ContentError, Section, suggestion
from companion.storage.files import about
from companion.text import Phrase

Name = Annotated[str, Field(pattern=r"^\w+$", max_length=40)]  # a count in the pattern would take 12 MB
Millimetres = tuple[Number, Number, Number]
Side = Annotated[Number, Field(ge=100, le=1500)]

MOST_PLACES = 400
OVERHANG_MM, HIGHEST_MM = 50, 200


class UnplayableError(ContentError):
    """A board on which no game can be played. `fault` and `culprits` let the editor show why."""

    def __init__(self, problem: Phrase, fault: str = "unplayable", culprits: tuple[str, ...] = ()) -> None:
        super().__init__(problem, culprits=culprits)
        self.fault = fault


class PlaceEntry(Section):
    """One place, as the board file writes it."""

    id: Name
    kind: Kind = Kind.TRAIL
    mm: Millimetres
    shade: Literal["light", "dark"] | None = None
    pit: Name | None = None
    rubble: Name | None = None
    number: int | None = None
    radius_mm: Number = Field(default=0, ge=0, le=50)
    doubt: str | None = None


class Trail(Section):
    """A run of places, each linked to the next."""

    pit: Name | None
    spaces: list[PlaceEntry]


class Fixture(Section):
    """Something on the board on which no pawn stands: a perch, the idol, the jewel or the token store."""

    id: Name
    kind: Literal["perch", "idol", "jewel", "token_store"]
    mm: Millimetres


class Link(Section):
    """Two places between which a pawn can step."""

    between: tuple[Name, Name]
    doubt: str | None = None


class MarbleRoute(Section):
    """The stretches of trail that one marble can sweep."""

    marble: Name
    facing: str
    runs: list[tuple[Name, Name]] = Field(min_length=1, max_length=20)


class BoardFile(Section):
    """The content of board.yaml."""

    format: int
    size_mm: tuple[Side, Side]
    trails: dict[Name, Trail]
    places: list[PlaceEntry]
    fixtures: list[Fixture]
    links: list[Link]
    routes: list[MarbleRoute] = Field(default_factory=list)

    def board(self) -> Board:
        """Build the graph that the rules use."""
        places = [
            Place(s.id, s.kind, s.shade == "dark", s.pit, s.rubble, s.number) for s in self.all_places()
        ]
        graph = Board(places, self._pairs())
        lanes = [
            Lane(route.marble, tuple(p for a, b in route.runs for p in (a, *graph.shortest_path(a, b))))
            for route in self.routes
        ]
        return Board(places, graph.links, lanes)

    def layout(self) -> Layout:
        """Build the geometry that the camera and the map use."""
        by_kind = {fixture.kind: fixture.mm for fixture in self.fixtures}
        return Layout(
            size_mm=self.size_mm,
            places=tuple(MapPlace(s.id, s.kind.value, s.mm, s.shade, s.radius_mm) for s in self.all_places()),
            links=tuple(self._pairs()),
            perches={fixture.id: fixture.mm for fixture in self.fixtures if fixture.kind == "perch"},
            idol=by_kind["idol"],
            jewel=by_kind["jewel"],
        )

    def all_places(self) -> list[PlaceEntry]:
        """List every place, each with its trail's pit unless it names its own."""
        on_trails = [
            place if "pit" in place.model_fields_set else place.model_copy(update={"pit": trail.pit})
            for trail in self.trails.values()
            for place in trail.spaces
        ]
        return on_trails + self.places

    def all_links(self) -> list[Link]:
        along = [
            Link(between=(a.id, b.id)) for trail in self.trails.values() for a, b in pairwise(trail.spaces)
        ]
        return along + self.links

    def check(self) -> None:
        """Raise UnplayableError unless a game can be played on this board."""
        self._check_counts()
        self._check_positions()
        self._check_names()
        self._check_trails()

    def _pairs(self) -> list[tuple[str, str]]:
        return [link.between for link in self.all_links()]

    @model_validator(mode="after")
    def _playable(self) -> Self:
        self.check()
        return self

    def _check_counts(self) -> None:
        places = self.all_places()
        if max(len(places), len(self.links), len(self.routes)) > MOST_PLACES:
            raise UnplayableError(
                Phrase("the board is over the limit of {limit} places, links or routes", limit=MOST_PLACES)
            )
        ids = Counter([*(place.id for place in places), *(fixture.id for fixture in self.fixtures)])
        _refuse(
            Phrase("give each place its own id; used twice"),
            (name for name, count in ids.items() if count > 1),
        )
        kinds = Counter(
            [*(place.kind.value for place in places), *(fixture.kind for fixture in self.fixtures)]
        )
        unique = ("start", "summit", "dock", "water", "idol", "jewel")
        _refuse(Phrase("the board needs exactly one of"), (kind for kind in unique if kinds[kind] != 1))
        _refuse(
            Phrase("only a cave has a number"), (s.id for s in places if s.number and s.kind is not Kind.CAVE)
        )
        if sorted(place.number or 0 for place in places if place.kind is Kind.CAVE) != [1, 2, 3, 4, 5, 6]:
            raise UnplayableError(Phrase("the board needs six caves, with the numbers 1 to 6"))

    def _check_positions(self) -> None:
        def is_off(mm: BoardPoint) -> bool:
            limits = (*self.size_mm, HIGHEST_MM)
            return not all(
                -OVERHANG_MM <= at <= most + OVERHANG_MM for at, most in zip(mm, limits, strict=True)
            )

        things: list[PlaceEntry | Fixture] = [*self.all_places(), *self.fixtures]
        _refuse(
            Phrase("mm must be within size_mm, and is not for"),
            (thing.id for thing in things if is_off(thing.mm)),
        )

    def _check_names(self) -> None:
        places = self.all_places()
        kinds = {place.id: place.kind for place in places}
        linked = [name for link in self._pairs() for name in link]
        swept = [name for route in self.routes for run in route.runs for name in run]
        if nowhere := next((name for name in linked + swept if name not in kinds), None):
            problem = Phrase(
                "a link or route leads to {word}, which is no place: {hint}",
                word=nowhere,
                hint=suggestion(nowhere, kinds),
            )
            raise UnplayableError(problem, culprits=(nowhere,))
        _refuse(
            Phrase("a pit takes rubble, not a link"), (name for name in linked if kinds[name] is Kind.PIT)
        )
        _refuse(
            Phrase("pit must name a place whose kind is pit, not"),
            (s.pit for s in places if s.pit and kinds.get(s.pit) is not Kind.PIT),
        )
        pits = [place for place in places if place.kind is Kind.PIT]
        bare = (pit.id for pit in pits if kinds.get(pit.rubble or "") != Kind.TRAIL)
        _refuse(Phrase("rubble must name a trail space"), bare, fault="no_rubble")
        _refuse(Phrase("only a pit has rubble"), (s.id for s in places if s.rubble and s not in pits))
        marbles = {fixture.id for fixture in self.fixtures if fixture.kind in ("perch", "idol")}
        _refuse(
            Phrase("routes name unknown marbles"), (r.marble for r in self.routes if r.marble not in marbles)
        )

    def _check_trails(self) -> None:
        board = self.board()
        reached = board.distances(board.start)
        # The die leads to any cave, so a cave needs no trail.
        lost = (name for name in board.places if name not in reached and board.kind(name) is not Kind.CAVE)
        _refuse(Phrase("add a link, since no trail leads from the start to"), lost, fault="cut_off")
        if place := tangle_in(board):
            problem = Phrase(
                "the board is over the limit of {limit} paths of up to {steps} steps: remove some links",
                limit=MOST_PATHS,
                steps=LONGEST_MOVE,
            )
            raise UnplayableError(problem, culprits=(place,))


def _refuse(problem: Phrase, culprits: Iterable[str], fault: str = "unplayable") -> None:
    if names := tuple(dict.fromkeys(culprits)):
        raise UnplayableError(about(problem, ", ".join(names[:8]) + "..." * (len(names) > 8)), fault, names)
