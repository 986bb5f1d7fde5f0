"""The board file, which gives the rules their graph and the camera its geometry."""

from collections import Counter
from collections.abc import Iterable
from itertools import pairwise
from typing import Annotated, Literal, Self

from pydantic import Field, PositiveFloat, model_validator

from calibration.layout import Layout, Point, Spot
from companion.rules.board import Board, Kind, Lane, Place
from companion.storage.yaml_file import Section

Name = Annotated[str, Field(pattern=r"^\w{1,40}$")]


class Space(Section):
    id: Name
    kind: Kind = Kind.TRAIL
    mm: Point
    shade: Literal["light", "dark"] | None = None
    pit: Name | None = None
    rubble: Name | None = None
    number: int | None = None
    radius_mm: float = Field(0, ge=0, le=50)
    doubt: str | None = None


class Trail(Section):
    pit: Name | None
    spaces: list[Space]


class Fixture(Section):
    id: Name
    kind: Literal["perch", "idol", "jewel", "token_store"]
    mm: Point


class Link(Section):
    between: tuple[Name, Name]
    doubt: str | None = None


class MarbleRoute(Section):
    marble: Name
    facing: str
    runs: list[tuple[Name, Name]] = Field(min_length=1)


class BoardFile(Section):
    format: int
    size_mm: tuple[PositiveFloat, PositiveFloat]
    trails: dict[Name, Trail]
    places: list[Space]
    fixtures: list[Fixture]
    links: list[Link]
    routes: list[MarbleRoute] = Field(default_factory=list)

    def board(self) -> Board:
        places = [Place(s.id, s.kind, s.shade == "dark", s.pit, s.rubble, s.number) for s in self._spaces()]
        graph = Board(places, self._links())
        lanes = [
            Lane(route.marble, tuple(p for a, b in route.runs for p in (a, *graph.shortest_path(a, b))))
            for route in self.routes
        ]
        return Board(places, graph.links, lanes)

    def layout(self) -> Layout:
        by_kind = {fixture.kind: fixture.mm for fixture in self.fixtures}
        return Layout(
            size_mm=self.size_mm,
            spots=tuple(Spot(s.id, s.kind.value, s.mm, s.shade, s.radius_mm) for s in self._spaces()),
            links=tuple(self._links()),
            perches={fixture.id: fixture.mm for fixture in self.fixtures if fixture.kind == "perch"},
            idol=by_kind["idol"],
            jewel=by_kind["jewel"],
        )

    def doubts(self) -> dict[tuple[str, ...], str]:
        """What the survey could not settle, by the place or the pair of linked places that it concerns."""
        on_places: dict[tuple[str, ...], str] = {(s.id,): s.doubt for s in self._spaces() if s.doubt}
        return on_places | {link.between: link.doubt for link in self.links if link.doubt}

    def _spaces(self) -> list[Space]:
        """Every place, each with its trail's pit unless it names its own."""
        on_trails = [
            space if "pit" in space.model_fields_set else space.model_copy(update={"pit": trail.pit})
            for trail in self.trails.values()
            for space in trail.spaces
        ]
        return on_trails + self.places

    def _links(self) -> list[tuple[str, str]]:
        along = [(a.id, b.id) for trail in self.trails.values() for a, b in pairwise(trail.spaces)]
        return along + [link.between for link in self.links]

    @model_validator(mode="after")
    def _playable(self) -> Self:
        self._check_counts()
        self._check_names()
        self._check_trails_join()
        return self

    def _check_counts(self) -> None:
        spaces = self._spaces()
        ids = Counter([*(space.id for space in spaces), *(fixture.id for fixture in self.fixtures)])
        _refuse("ids used twice", (name for name, count in ids.items() if count > 1))
        kinds = Counter(
            [*(space.kind.value for space in spaces), *(fixture.kind for fixture in self.fixtures)]
        )
        unique = ("start", "summit", "dock", "water", "idol", "jewel")
        _refuse("the board needs exactly one of", (kind for kind in unique if kinds[kind] != 1))
        _refuse("only a cave has a number", (s.id for s in spaces if s.number and s.kind is not Kind.CAVE))
        if sorted(space.number or 0 for space in spaces if space.kind is Kind.CAVE) != [1, 2, 3, 4, 5, 6]:
            raise ValueError("the board needs six caves, with the numbers 1 to 6")

    def _check_names(self) -> None:
        spaces = self._spaces()
        kinds = {space.id: space.kind for space in spaces}
        linked = [name for link in self._links() for name in link]
        swept = [name for route in self.routes for run in route.runs for name in run]
        _refuse("links or routes name unknown places", (name for name in linked + swept if name not in kinds))
        _refuse("a pit takes rubble, not a link", (name for name in linked if kinds[name] is Kind.PIT))
        _refuse("not a pit", (s.pit for s in spaces if s.pit and kinds.get(s.pit) is not Kind.PIT))
        pits = [space for space in spaces if space.kind is Kind.PIT]
        _refuse(
            "rubble must name a trail space", (s.id for s in pits if kinds.get(s.rubble or "") != Kind.TRAIL)
        )
        _refuse("only a pit has rubble", (s.id for s in spaces if s.rubble and s not in pits))
        marbles = {fixture.id for fixture in self.fixtures if fixture.kind in ("perch", "idol")}
        _refuse("routes name unknown marbles", (r.marble for r in self.routes if r.marble not in marbles))

    def _check_trails_join(self) -> None:
        board = self.board()
        reached = board.distances(board.start)
        # The die leads to any cave, so a cave needs no trail.
        lost = (name for name in board.places if name not in reached and board.kind(name) is not Kind.CAVE)
        _refuse("no trail leads from the start to", lost)


def _refuse(problem: str, culprits: Iterable[str]) -> None:
    if names := list(dict.fromkeys(culprits)):
        raise ValueError(f"{problem}: {', '.join(names[:8])}" + "..." * (len(names) > 8))
