"""All that passes over the WebSocket, as JSON. page/messages.d.ts says the same to the page's script."""

from enum import StrEnum, auto

from msgspec import Raw, Struct

from companion.referee.commands import GameCommand
from companion.ui.art.grid import Box, Point


class Hello(Struct, frozen=True, tag=True, forbid_unknown_fields=True):
    """A page's first message. The key comes this way so that it is in no address that could be logged."""

    key: str
    language: str


class Do(Struct, frozen=True, tag=True, forbid_unknown_fields=True):
    """A tap on a button, with the revision of the view that offered it."""

    revision: int
    command: GameCommand


class AskAdvice(Struct, frozen=True, tag=True, forbid_unknown_fields=True):
    """What would the expert do?"""


class AskVideo(Struct, frozen=True, tag=True, forbid_unknown_fields=True):
    """For the best fireballs of a game that is over."""


FromPage = Do | AskAdvice | AskVideo


class Button(Struct, frozen=True):
    """Something that this seat may do."""

    label: str
    command: GameCommand
    icon: str | None = None
    selected: bool | None = None  # None unless it is a switch


class EndButton(Struct, frozen=True):
    """An end of this seat's move. It has several `ways` if the path matters."""

    marker: str
    label: str
    at: Point  # on the map
    ways: tuple[Button, ...]


class CardTile(Struct, frozen=True):
    """One card of the hand."""

    face: str
    name: str
    effect: str
    refusal: str | None
    plays: tuple[Button, ...]


class PlayerTile(Struct, frozen=True):
    """What everyone knows of one player."""

    name: str
    colour: str
    light: str  # the same, pale enough to take dark print
    icons: tuple[str, ...]  # their cards, jewel and token
    spoken: str  # the same, for a screen reader
    awaited: bool


class Shape(Struct, frozen=True):
    """An element of SVG."""

    tag: str
    attributes: dict[str, str | float]
    text: str = ""


class Drawing(Struct, frozen=True):
    """The map: a `part` of the latest `Picture`, stretched over the `frame`, under the shapes."""

    size: tuple[float, float]
    frame: Box
    part: Box
    shapes: tuple[Shape, ...]


class SecretLine(Struct, frozen=True):
    """A card that has just come or gone."""

    face: str
    text: str


class PageView(Struct, frozen=True, kw_only=True):
    """All that one page shows, in its own language. It is always sent whole."""

    revision: int
    seat: int | None  # None for a spectator
    prompt: str
    addressee: int | None
    warnings: tuple[str, ...]
    details: tuple[str, ...]
    news: tuple[str, ...]
    deadline: float | None
    dice: tuple[int, ...]
    players: tuple[PlayerTile, ...]
    map: Drawing
    is_over: bool
    has_video: bool = False
    can_ask: bool = False  # for advice
    cards: tuple[CardTile, ...] = ()
    secrets: tuple[SecretLine, ...] = ()
    ends: tuple[EndButton, ...] = ()
    buttons: tuple[Button, ...] = ()


class Words(Struct, frozen=True, tag=True):
    """The page's own texts."""

    language: str
    texts: dict[str, str]


class Picture(Struct, frozen=True, tag=True):
    """The ground of the map, or a frame of a replay."""

    jpeg: bytes


class Show(Struct, frozen=True, tag=True):
    """A `PageView`, and the time on the clock of its deadline."""

    view: Raw
    now: float


class Refusal(Struct, frozen=True, tag=True):
    """Why a tap did nothing, and the way to ask the table if there is one."""

    text: str
    buttons: tuple[Button, ...] = ()


class Advised(Struct, frozen=True, tag=True):
    """The expert's advice, with its reason."""

    text: str


class Video(Struct, frozen=True, tag=True):
    """A file for the page to save."""

    mp4: bytes


class Beat(Struct, frozen=True, tag=True):
    """A sleeping phone loses its connection without a word, and knows by missing these."""


class Farewell(StrEnum):
    """Why a page is sent away."""

    UNKNOWN = auto()
    DROPPED = auto()
    ELSEWHERE = auto()
    FULL = auto()
    TOO_FAST = auto()
    MALFORMED = auto()


class Bye(Struct, frozen=True, tag=True):
    """The last message. The page does not come back by itself."""

    reason: Farewell
    text: str


ToPage = Words | Picture | Show | Refusal | Advised | Video | Beat | Bye
