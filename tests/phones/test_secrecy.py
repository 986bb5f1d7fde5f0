"""Nothing that is sent to a page depends on what its reader may not know."""

from random import Random
from types import SimpleNamespace

import msgspec
import pytest
from msgspec.structs import replace

from companion.bots.advice import Adviser
from companion.narration.narrator import Amount, Narrator
from companion.referee.chances import open_chances
from companion.referee.commands import NewGame, Seat
from companion.referee.views.publisher import Publisher
from companion.rules.history import History
from companion.simulation.players import Players
from companion.simulation.tally import Tally
from companion.storage.links_file import LinksFile, PlayerLink
from companion.ui.art.ground import Ground
from companion.ui.web.extras import Extras
from companion.ui.web.links import Links
from companion.ui.web.page_map import PHONE, PageMap
from companion.ui.web.viewer import Viewer
from companion.vision.sighting import CameraState
from tests.support.secrets import can_be_reshuffled, reshuffled
from tests.support.sitting import ENGLISH, PAWNS, Sitting
from tests.support.stock import LAYOUT


class Page:
    """A reader of one version of the game."""

    def __init__(self, match, reader, ground):
        self._match, self._publisher = match, Publisher()
        referee = SimpleNamespace(view=self._view, submit=lambda *_: None)
        page_map = PageMap(lambda: ground, PHONE)
        links = tuple(PlayerLink(seat, seat.pawn) for seat in match.position.seats)
        self._links = Links(LinksFile(links=links, spectator_key="tv"), bool)
        self._viewer = Viewer(
            "tv" if reader is None else links[reader].key,
            self._links,
            referee,
            page_map,
            ENGLISH,
            float,
            Extras(
                Adviser(referee, lambda: True, None), bool, None, Narrator(lambda: Amount.FULL), lambda: None
            ),
        )

    def _view(self, seat=None):
        return self._publisher.latest.table if seat is None else self._publisher.latest.of_seat(seat)

    def sent_for(self, history):
        self._publisher.publish(
            replace(self._match.snapshot(), history=history, chances=open_chances(history))
        )
        self._links.follow(self._view(), resumed=True)
        return b"".join(map(msgspec.json.encode, self._viewer.updates()))


@pytest.mark.parametrize(("players", "reader", "knower"), [(2, 0, 0), (4, 2, 2), (3, None, None), (2, 0, 1)])
def test_every_byte_is_the_same_when_the_secrets_are_reshuffled(players, reader, knower):
    """In the last case the reader's own cards change, to show that this would be noticed."""
    rng, ground = Random(players), Ground(LAYOUT)
    table = (
        Sitting("start").see(camera_state=CameraState.OFF).send(NewGame(tuple(map(Seat, PAWNS[:players])), 5))
    )
    real, other = (Page(table.match, reader, ground) for _ in range(2))
    twins, alike = {}, []
    for _ in Players(table.controls, rng, Tally()).play():
        history = table.wait(1).history
        # An answer to a past step rewrites the latest entries, so each twin is kept by its entry.
        for entry in history.entries:
            if id(entry) not in twins:
                twins[id(entry)] = entry, reshuffled(entry, knower, rng)
        if reader is None or can_be_reshuffled(history):
            twin = History([twins[id(entry)][1] for entry in history.entries], len(history))
            alike.append(real.sent_for(history) == other.sent_for(twin))
    assert len(alike) > 100
    assert all(alike) is (reader == knower)
