"""Which seat each person's link opens once the players have changed. It never guesses."""

import unicodedata
from collections.abc import Collection, Sequence

from msgspec.structs import replace

from companion.referee.commands import Seat
from companion.storage.links_file import PlayerLink, Presence

# Links kept for people who are not playing. More spares rare guests a scan, and keeps old keys alive longer.
MOST_UNSEATED = 12


def reseated(links: Sequence[PlayerLink], seats: Sequence[Seat], kept: Collection[str]) -> list[PlayerLink]:
    """Return the links that are still worth keeping, each with its owner's new seat or presence.

    `kept` names the pawns that nothing says have changed hands: none of them in a new game.
    """
    placed = [_follow_owner(link, links, seats, kept) for link in links]
    stayed = {link.seat.pawn for link in links if _stays(link, seats, kept)}
    seated: dict[str, PlayerLink] = {}
    unseated = []
    for old, link in zip(links, placed, strict=True):
        pawn = link.seat.pawn
        is_free = pawn not in seated and (pawn not in stayed or _stays(old, seats, kept))
        if link.presence is Presence.SEATED and is_free:
            seated[pawn] = link
        elif old.claimed:
            unseated.append(replace(old, presence=_presence_without_a_seat(old, seats, kept)))
    for link in links:
        # A code that nobody has scanned belongs to no person, so it can stay with its seat.
        if not link.claimed and link.seat in seats and not link.seat.rival:
            seated.setdefault(link.seat.pawn, link)
    return [*seated.values(), *unseated[:MOST_UNSEATED]]


def _follow_owner(
    link: PlayerLink, links: Sequence[PlayerLink], seats: Sequence[Seat], kept: Collection[str]
) -> PlayerLink:
    if _stays(link, seats, kept):
        seat = next(seat for seat in seats if seat.pawn == link.seat.pawn)
        return replace(link, seat=replace(seat, name=link.seat.name) if seat.rival else seat)
    name = _folded(link.seat.name)
    bearers = [seat for seat in seats if not seat.rival and _folded(seat.name) == name]
    namesakes = [
        other for other in links if _folded(other.seat.name) == name and other.claimed >= link.claimed
    ]
    if name and len(bearers) == len(namesakes) == 1:
        return replace(link, seat=bearers[0], presence=Presence.SEATED)
    return replace(link, presence=Presence.UNSURE)


def _stays(link: PlayerLink, seats: Sequence[Seat], kept: Collection[str]) -> bool:
    """Say whether the same person surely still has the link's seat, or has only lent it to a rival."""
    was = link.seat
    now = next((seat for seat in seats if seat.pawn == was.pawn and seat.pawn in kept), None)
    if now is None or link.presence is not Presence.SEATED:
        return False
    anyone_may_have_taken_it_back = was.rival and not was.name
    return bool(now.rival) or (_folded(now.name) == _folded(was.name) and not anyone_may_have_taken_it_back)


def _presence_without_a_seat(link: PlayerLink, seats: Sequence[Seat], kept: Collection[str]) -> Presence:
    """Choose UNSURE for a nameless owner, a shared name or one perhaps corrected, and else ABSENT."""
    name, people = _folded(link.seat.name), [seat for seat in seats if not seat.rival]
    if not name or any(_folded(seat.name) == name for seat in people):
        return Presence.ABSENT if link.presence is Presence.ABSENT and kept else Presence.UNSURE
    may_be_renamed = any(seat.pawn == link.seat.pawn or not seat.name for seat in people)
    return Presence.UNSURE if may_be_renamed and link.presence is not Presence.ABSENT else Presence.ABSENT


def _folded(name: str) -> str:
    """Strip a name of capitals and accents, which do not make another person."""
    letters = unicodedata.normalize("NFKD", name.casefold())
    return "".join(letter for letter in letters if not unicodedata.combining(letter))
