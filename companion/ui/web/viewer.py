"""The messages that one page is due, and what becomes of its taps. It knows nothing of sockets."""

from collections import deque
from collections.abc import Callable, Iterator
from concurrent.futures import Future

import msgspec
from msgspec.structs import replace

from companion.bots.advice import Advice
from companion.referee.commands import NewGame, Reason, Refused, Reply, SawCards, Source
from companion.referee.referee import Referee
from companion.referee.views.seat_view import SeatView
from companion.referee.views.table_view import TableView
from companion.storage.links_file import Presence
from companion.text import Catalogue, say
from companion.ui.web.extras import Extras
from companion.ui.web.links import Links
from companion.ui.web.messages import (
    Advised,
    AskAdvice,
    AskRematch,
    AskReplay,
    AskVideo,
    Do,
    FromPage,
    MapPicture,
    Show,
    Standby,
    TapRefused,
    ToPage,
    Video,
)
from companion.ui.web.page_map import DrawnMap, PageMap
from companion.ui.web.seat_wording import SeatWording
from companion.ui.web.story_wording import StoryWording
from companion.ui.web.wording import Wording

REPLIES_AWAITED = 16


class Viewer:
    """One open page. It acts for the seat that its key opens, or with the spectators' key only watches."""

    def __init__(
        self,
        key: str,
        links: Links,
        referee: Referee,
        page_map: PageMap,
        catalogue: Catalogue,
        clock: Callable[[], float],
        extras: Extras,
    ) -> None:
        self.key, self.is_spectator = key, links.lets_watch(key)
        self._links, self._referee, self._map, self._extras = links, referee, page_map, extras
        self._catalogue, self._clock = catalogue, clock
        self._advice: Future[Advice | None] | None = None  # one of each at a time, however often it is asked
        self._video: Future[bytes] | None = None
        self._replies: deque[Future[Reply]] = deque(maxlen=REPLIES_AWAITED)
        self._worded: object = None  # all that went into the latest view that was worded
        self._sent: bytes | Standby | None = None
        self._jpeg_sent: bytes | None = None
        self._secrets_seen: object = None
        self._replay_map: PageMap | None = None  # while this player watches a fireball again

    def tap(self, request: FromPage) -> None:
        """Act on a request from the page. Any reply comes later, through `updates`."""
        own = self._own_view()
        match request:
            case Do(revision, command) if own and revision <= own.table.revision:
                submit = self._extras.relay or self._referee.submit
                self._replies.append(submit(own.seat, revision, command))
            case Do():
                self._replies.append(Future())
                self._replies[-1].set_result(Refused(Reason.NOT_YOURS))
            case AskVideo() if self._has_video and not self._video:
                self._video = self._extras.video()
            case AskAdvice() if own and not self._advice:
                self._advice = self._extras.adviser.ask(own.seat)
            case AskReplay(wanted):
                self._replay_map = self._map.for_a_replay() if wanted and own else None
            case AskRematch() if own and own.table.story:
                self._rematch(own.table)

    @property
    def has_updates(self) -> bool:
        awaited = (self._advice, self._video, *self._replies)
        return self._sources() != self._worded or any(future and future.done() for future in awaited)

    def updates(self) -> Iterator[ToPage]:
        """Yield what is due. An unchanged view is not resent, so nobody learns when others look or try."""
        answered = [reply for reply in self._replies if reply.done()]
        self._worded = self._sources()
        own, view = self._own_view(), self._referee.view()
        if own:
            yield from self._show(own.table, own)
        elif view and self.is_spectator:
            yield from self._show(view, None)
        elif not view or self._is_unseated_in(view):
            yield from self._stand_by(view)
        yield from self._extras_asked_for(own)
        for future in answered:
            if future in self._replies:
                self._replies.remove(future)
            if isinstance(reply := future.result(), Refused):
                yield TapRefused(self._catalogue(reply.message))

    def _rematch(self, view: TableView) -> None:
        """Do as the table's own Rematch does. Once a game is over, that needs nobody's leave."""
        self._referee.submit(Source.SCREEN, None, NewGame(view.seats, variants=view.state.variants))

    def _sources(self) -> object:
        """Return a value that changes whenever the page's view may have."""
        view = self._referee.view()
        drawn = view and self._drawn(view)
        is_followed = view and self._links.is_following(view)
        return drawn, self._links.stored, is_followed, self._has_video, self._extras.honours()

    def _drawn(self, view: TableView) -> DrawnMap:
        if not view.replay:
            self._replay_map = None
        return (self._replay_map or self._map).drawn(view, self._clock())

    @property
    def _has_video(self) -> bool:
        return bool((view := self._referee.view()) and view.story and self._extras.has_video())

    def _show(self, view: TableView, own: SeatView | None) -> Iterator[ToPage]:
        drawn = self._drawn(view)
        if drawn.jpeg is not self._jpeg_sent:
            self._jpeg_sent = drawn.jpeg
            yield MapPicture(drawn.jpeg)
        public = Wording(view, self._catalogue)
        page = public.page(drawn, has_video=self._has_video)
        if own:
            can_ask = own.seat in view.people and not view.story and self._extras.adviser.is_allowed()
            wording = SeatWording(own, self._catalogue)
            page = wording.added_to(page, drawn, can_ask=can_ask, is_replaying=self._replay_map is not None)
            if own.secrets and own.secrets != self._secrets_seen:
                self._referee.submit(own.seat, None, SawCards(own.seat))
            self._secrets_seen = own.secrets
        else:
            story = StoryWording(view, self._extras.narrator.of(view), self._catalogue)
            page = replace(page, story=story.part())
        if view.story and (honours := self._extras.honours()):
            page = replace(page, details=public.honours(honours, own.seat if own else None))
        if (encoded := msgspec.json.encode(page)) != self._sent:
            self._sent = encoded
            yield Show(msgspec.Raw(encoded), self._clock())

    def _stand_by(self, view: TableView | None) -> Iterator[Standby]:
        link, line = self._links.of_key(self.key), say("standby.no_game")
        if view and link:
            line = say(f"standby.{'lent' if link.presence is Presence.SEATED else link.presence}")
            if link.presence is Presence.UNSURE and not self._links.free_seats(view.seats):
                line = say("standby.absent")
            line = say(line.key, name=link.seat.name or self._catalogue.pawn(link.seat.pawn))
        if (standby := Standby(self._catalogue(line))) != self._sent:
            self._sent = standby
            yield standby

    def _extras_asked_for(self, own: SeatView | None) -> Iterator[ToPage]:
        if self._advice and self._advice.done():
            advice, self._advice = self._advice.result(), None
            if advice and own:
                names = self._catalogue.names(own.table.seats)
                yield Advised(" ".join(self._catalogue(line, names) for line in advice))
        if self._video and self._video.done():
            video, self._video = self._video.result(), None
            yield Video(video)

    def _is_unseated_in(self, view: TableView) -> bool:
        return self._links.is_following(view) and self._links.seat_of(self.key, view) is None

    def _own_view(self) -> SeatView | None:
        """Return the view of this page's seat. A new game may begin between any two of these lines."""
        table = self._referee.view()
        seat = self._links.seat_of(self.key, table) if table else None
        own = None if seat is None else self._referee.view(seat)
        return own if own and self._links.seat_of(self.key, own.table) == seat else None
