"""The pieces to lay out before a game, ticked off as the camera sees them."""

from collections.abc import Sequence

from msgspec import Struct

from companion.referee.commands import Seat
from companion.referee.table.evidence import Evidence
from companion.text import Message, say
from companion.vision.sighting import CameraState, Sighting


class ChecklistItem(Struct, frozen=True):
    """One thing to lay out, and whether it is there."""

    label: Message
    done: bool | None  # None when the camera cannot tell


def checklist(sighting: Sighting | None, seats: Sequence[Seat], start: str) -> tuple[ChecklistItem, ...]:
    labels = (say("checklist.pawns"), say("checklist.marbles"), say("checklist.jewel"))
    if sighting is None or sighting.camera_state not in (CameraState.STILL, CameraState.HAND):
        return tuple(ChecklistItem(label, None) for label in labels)
    evidence = Evidence(seats, sighting)
    away = [seat.pawn for number, seat in enumerate(seats) if evidence.place_of(number, {start}) != start]
    empty = [perch for perch, there in sighting.marbles.items() if there is False]
    return (
        ChecklistItem(
            say("checklist.pawns_away", pawns=away) if away else labels[0], bool(seats) and not away
        ),
        ChecklistItem(say("detail.put_back", count=len(empty)) if empty else labels[1], not empty),
        ChecklistItem(labels[2], sighting.jewel.with_idol if sighting.jewel else None),
    )
