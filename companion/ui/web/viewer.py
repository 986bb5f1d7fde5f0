"""What one page is owed, and what becomes of its taps. It knows nothing of sockets."""

from collections import deque
from collections.abc import Callable, Iterator
from concurrent.futures import Future

import msgspec
from msgspec.structs import replace

from companion.bots.advice import Advice
from companion.referee.commands import GameCommand, Reason, Refused, Reply, SawCards, Seat
from companion.referee.referee import Referee
from companion.referee.views.seat_view import SeatView
from companion.referee.views.table_view import TableView
from companion.text import Catalogue
from companion.ui.web.extras import Extras
from companion.ui.web.messages import Advised, AskVideo, Do, FromPage, Picture, Refusal, Show, ToPage, Video
from companion.ui.web.page_map import PageMap, Scene
from companion.ui.web.wording import Wording

REPLIES_AWAITED = 16


class Viewer:
    """A page that acts for one player, or with no `player` only watches."""

    def __init__(
        self,
        player: Seat | None,
        referee: Referee,
        page_map: PageMap,
        catalogue: Catalogue,
        clock: Callable[[], float],
        extras: Extras,
    ) -> None:
        self._extras = extras
        self._advice: Future[Advice | None] | None = None  # one of each at a time, however often it is asked
        self._video: Future[bytes] | None = None
        self.player = player
        self._referee, self._map, self._catalogue, self._clock = referee, page_map, catalogue, clock
        self._replies: deque[tuple[GameCommand, Future[Reply]]] = deque(maxlen=REPLIES_AWAITED)
        self._scene: Scene | None = None
        self._sent = b""
        self._seen: object = None  # the cards

    def tap(self, request: FromPage) -> None:
        if isinstance(request, Do):
            self._submit(request)
        elif isinstance(request, AskVideo):
            self._video = self._video or (self._extras.video() if self._has_video else None)
        elif own := self._own_view():
            self._advice = self._advice or self._extras.adviser.ask(own.seat)

    @property
    def _has_video(self) -> bool:
        return bool((view := self._referee.view()) and view.story and self._extras.has_video())

    def _submit(self, do: Do) -> None:
        """The referee decides what a seat may do."""
        if own := self._own_view():
            reply = self._referee.submit(own.seat, do.revision, do.command)
        else:
            reply = Future()
            reply.set_result(Refused(Reason.NOT_YOURS))
        self._replies.append((do.command, reply))

    @property
    def is_owed_something(self) -> bool:
        view = self._referee.view()
        is_behind = view is not None and self._map.scene(view, self._clock()) is not self._scene
        awaited = (self._advice, self._video, *(reply for _, reply in self._replies))
        return is_behind or any(future and future.done() for future in awaited)

    def updates(self) -> Iterator[ToPage]:
        """A view that has not changed is not sent again, so that nobody learns when others look or try."""
        answered = [entry for entry in self._replies if entry[1].done()]
        own = self._own_view()
        if view := own.table if own else self._referee.view():
            yield from self._show(view, own)
        yield from self._extras_asked_for(own)
        for entry in answered:
            if entry in self._replies:
                self._replies.remove(entry)
            if isinstance(reply := entry[1].result(), Refused):
                yield (
                    Wording(own.table, self._catalogue).refusal(own, entry[0], reply)
                    if own
                    else Refusal(self._catalogue(reply.message))
                )

    def _extras_asked_for(self, own: SeatView | None) -> Iterator[ToPage]:
        if self._advice and self._advice.done():
            advice, self._advice = self._advice.result(), None
            if advice and own:
                names = self._catalogue.names(own.table.seats)
                yield Advised(" ".join(self._catalogue(line, names) for line in advice))
        if self._video and self._video.done():
            yield Video(self._video.result())
            self._video = None

    def _show(self, view: TableView, own: SeatView | None) -> Iterator[ToPage]:
        before, scene = self._scene, self._map.scene(view, self._clock())
        self._scene = scene
        if not before or before.jpeg is not scene.jpeg:
            yield Picture(scene.jpeg)
        wording = Wording(view, self._catalogue)
        page = wording.for_seat(own, scene) if own else wording.for_spectator(scene)
        can_ask = bool(
            own and own.seat in view.people and not view.story and self._extras.adviser.is_allowed()
        )
        encoded = msgspec.json.encode(replace(page, has_video=self._has_video, can_ask=can_ask))
        if own and own.secrets and own.secrets != self._seen:
            self._referee.submit(own.seat, None, SawCards(own.seat))
        self._seen = own and own.secrets
        if encoded != self._sent:
            self._sent = encoded
            yield Show(msgspec.Raw(encoded), self._clock())

    def _own_view(self) -> SeatView | None:
        """A new game may seat this player elsewhere, even between two lines of this."""
        table = self._referee.view()
        if not (self.player and table and self.player in table.seats):
            return None
        own = self._referee.view(table.seats.index(self.player))
        return own if own and own.table.seats[own.seat] == self.player else None
