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
    """A request to be told what the expert would do."""


class AskVideo(Struct, frozen=True, tag=True, forbid_unknown_fields=True):
    """A request for the best fireballs of a game that is over."""


class AskRematch(Struct, frozen=True, tag=True, forbid_unknown_fields=True):
    """A request to deal again for the same players, once the game is over."""


class AskReplay(Struct, frozen=True, tag=True, forbid_unknown_fields=True):
    """A request to see the latest fireball again in place of the map, or to stop."""

    wanted: bool


FromPage = Do | AskAdvice | AskVideo | AskRematch | AskReplay


class PageButton(Struct, frozen=True):
    """Something that this seat may do."""

    label: str
    command: GameCommand
    # The moment that it answers. When this changes, the page takes it for a different button.
    moment: str = ""
    icon: str | None = None
    colour: str | None = None  # of the icon
    selected: bool | None = None  # None unless it is a switch


class EndButton(Struct, frozen=True):
    """An end of this seat's move. It has several `ways` if the path matters."""

    marker: str
    label: str  # all that a player would want to know of it
    brief: str  # the weightiest part of that
    icons: tuple[str, ...]  # what it brings
    at: Point  # on the map
    ways: tuple[PageButton, ...]


class CardTile(Struct, frozen=True):
    """One card of the hand."""

    face: str
    name: str
    effect: str
    refusal: str | None  # why it cannot be played now
    plays: tuple[PageButton, ...]  # several if its target must be picked
    claim: PageButton | None  # asks the table to allow it late
    arms: tuple[PageButton, ...]  # one for each condition on which it can play itself
    is_urged: bool  # a young player is being reminded of it


class PlayerTile(Struct, frozen=True):
    """What everyone knows of one player."""

    name: str
    colour: str
    light: str  # the same, pale enough to take dark print
    team: str | None  # the colour of their team's stripe
    icons: tuple[str, ...]  # their cards, jewel, token and extra turn
    spoken: str  # the same, for a screen reader
    awaited: bool


class SvgElement(Struct, frozen=True):
    """One shape of the map."""

    tag: str
    attributes: dict[str, str | float]
    text: str = ""


class Drawing(Struct, frozen=True):
    """The map: a `part` of the latest `MapPicture`, stretched over the `frame`, under the shapes."""

    size: tuple[float, float]
    frame: Box
    part: Box
    shapes: tuple[SvgElement, ...]


class SecretLine(Struct, frozen=True):
    """A private word about a card, such as that it has just come or gone, or could be played."""

    face: str
    text: str


class Keys(Struct, frozen=True):
    """The acts that each have a place of their own on the page. One that is not on offer is None."""

    wait: PageButton | None = None
    go_on: PageButton | None = None
    ok: PageButton | None = None
    roll: PageButton | None = None
    trade: PageButton | None = None


class OwnPart(Struct, frozen=True, kw_only=True):
    """What only one player's page shows."""

    seat: int
    cards: tuple[CardTile, ...]
    secrets: tuple[SecretLine, ...]
    pictures: tuple[tuple[str, str | None], ...]  # the prompt for a young player, as icons with their colours
    keys: Keys
    ends: tuple[EndButton, ...]
    choices: tuple[PageButton, ...]  # the other answers to what is asked of this player
    needs_map: bool  # the answer is to be found on the map
    can_ask: bool  # for advice
    can_replay: bool
    replayed: str | None  # the verdict on the fireball that the map is replaying at this player's request


class FeatColumn(Struct, frozen=True):
    """One column of the figures of a finished game."""

    label: str
    icon: str
    counts: tuple[int, ...]  # by seat


class GameSummary(Struct, frozen=True):
    """What is told of a game that is over."""

    feats: tuple[FeatColumn, ...]
    has_video: bool


class Bubble(Struct, frozen=True):
    """A face, with what it says or the card that it plays."""

    face: str
    colour: str
    text: str
    card: str | None = None


class Chase(Struct, frozen=True):
    """How the race stands."""

    strip: Drawing
    danger: int  # from 0 to 3
    colour: str
    face: str | None  # Vul-Kar's, unless it is in a bubble
    headline: str
    chances: tuple[str, ...]


class SceneSprite(Struct, frozen=True):
    """An icon that crosses the stage: see `ui.art.staging`."""

    icon: str
    colour: str
    side: float
    start: Point
    end: Point
    degrees: float


class StagedScene(Struct, frozen=True):
    """A great moment. The page plays it once."""

    action: int
    size: tuple[float, float]
    backdrop: str
    sprites: tuple[SceneSprite, ...]
    sentence: str
    action_seconds: float
    seconds: float


class StoryPart(Struct, frozen=True):
    """What only the television shows."""

    bubbles: tuple[Bubble, ...]
    chase: Chase | None
    scene: StagedScene | None


class PageView(Struct, frozen=True, kw_only=True):
    """All that one page shows, in its own language. It is always sent whole."""

    revision: int
    prompt: str
    addressee: int | None
    warnings: tuple[str, ...]
    details: tuple[str, ...]
    news: tuple[str, ...]
    deadline: float | None
    dice: tuple[int, ...]
    is_tumbling: bool  # the die is being rolled
    players: tuple[PlayerTile, ...]
    map: Drawing
    result: GameSummary | None
    own: OwnPart | None = None  # None for a spectator
    story: StoryPart | None = None  # None for a player


class MapPicture(Struct, frozen=True, tag=True):
    """The ground of the map, or a frame of a replay."""

    jpeg: bytes


class Show(Struct, frozen=True, tag=True):
    """A `PageView`, and the time on the clock of its deadline."""

    view: Raw
    now: float


class Standby(Struct, frozen=True, tag=True):
    """Why a page that is connected has no game to show."""

    text: str


class TapRefused(Struct, frozen=True, tag=True):
    """Why a tap did nothing."""

    text: str


class Advised(Struct, frozen=True, tag=True):
    """The expert's advice, with its reason."""

    text: str


class Video(Struct, frozen=True, tag=True):
    """The best fireballs, for the page to play and to save."""

    mp4: bytes


class Beat(Struct, frozen=True, tag=True):
    """A sign of life. A phone that has slept learns that its connection is dead by missing these."""


class Farewell(StrEnum):
    """Why a page is sent away."""

    NO_KEY = auto()
    UNKNOWN = auto()
    DROPPED = auto()
    ELSEWHERE = auto()
    FULL = auto()
    TOO_FAST = auto()
    MALFORMED = auto()
    SWITCHED_OFF = auto()


class Bye(Struct, frozen=True, tag=True):
    """The last message. The page comes back by itself only if phones were switched off."""

    reason: Farewell
    text: str


ToPage = MapPicture | Show | Standby | TapRefused | Advised | Video | Beat | Bye
