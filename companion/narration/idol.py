"""Vul-Kar's character: what each action makes him feel, and what he would like to say about it."""

from collections.abc import Iterator, Mapping
from enum import Enum, StrEnum, auto

from msgspec import Struct

from companion.narration.memory import Memory, intruder_in
from companion.narration.race import Danger, jewel_place
from companion.referee.views.chronicle import PublicEntry
from companion.referee.views.news import TRIPLE
from companion.rules import events
from companion.rules.board import Kind
from companion.rules.steps import FACES, MarbleRolled, Opening, Over

MISSES_NOTED = 3  # misses in a row that he remarks on
THEFTS_NOTED = 5  # he counts the thefts aloud at each multiple of this
PITS_NAMED = 4  # up to here each pit has lines of its own: "your third pit"


class Mood(StrEnum):
    """How Vul-Kar feels. Each mood has its own face."""

    ASLEEP = auto()
    WATCHFUL = auto()
    FURIOUS = auto()
    GLOATING = auto()
    SULKING = auto()
    ASTONISHED = auto()
    WORRIED = auto()
    BEATEN = auto()


class Urge(Enum):
    """How badly Vul-Kar wants to speak."""

    ALWAYS = auto()
    USUALLY = auto()  # unless a rival has just spoken
    SOMETIMES = auto()  # and only if he has been quiet for a few turns
    IDLY = auto()  # only to break a long silence


class Reaction(Struct, frozen=True):
    """One thing that Vul-Kar could say, and the face that goes with it."""

    topic: str  # his lines on it are the texts `idol.TOPIC.N`
    mood: Mood
    urge: Urge = Urge.USUALLY
    values: Mapping[str, int] = {}  # for the blanks in those lines
    teases: tuple[int, ...] = ()  # the seats at whose expense it is


def resting_mood(entry: PublicEntry, memory: Memory, danger: Danger) -> Mood:
    """Return Vul-Kar's mood for when nothing has just happened."""
    if isinstance(entry.state.step, Over):
        return Mood.BEATEN
    if danger >= Danger.HOME_STRETCH:
        return Mood.WORRIED
    if entry.state.jewel.holder is not None:
        return Mood.FURIOUS
    return Mood.WATCHFUL if memory.is_awake else Mood.ASLEEP


def reactions_to(
    before: PublicEntry, entry: PublicEntry, earlier: Memory, memory: Memory
) -> Iterator[Reaction]:
    """Yield his reactions to an action, best first. `earlier` is his memory before it, `memory` after."""
    if isinstance(before.state.step, Opening) and not isinstance(entry.state.step, Opening):
        yield Reaction("opening", Mood.ASLEEP, Urge.ALWAYS)
    yield from _to_the_jewel(entry, memory)
    if not earlier.is_awake and (intruder := intruder_in(entry)) is not None:
        yield Reaction("wakes", Mood.WATCHFUL, Urge.ALWAYS, {"who": intruder})
    yield from _to_a_marble(entry, memory, roller_in(before)) if memory.is_awake else _in_his_sleep(entry)
    yield from _to_a_move(before, entry, memory)


def roller_in(entry: PublicEntry) -> int | None:
    """Return the seat whose marble is about to be judged, if any."""
    return next((step.seat for step in entry.state.agenda if isinstance(step, MarbleRolled)), None)


def _to_the_jewel(entry: PublicEntry, memory: Memory) -> Iterator[Reaction]:
    for event in reversed(entry.events):  # a theft that wins the game is above all a win
        match event:
            case events.Won(seat):
                falls = memory.falls.count(seat)
                if falls >= 3:
                    yield Reaction("won_after_falls", Mood.BEATEN, Urge.ALWAYS, {"who": seat, "count": falls})
                elif not falls:
                    yield Reaction("won_untouched", Mood.BEATEN, Urge.ALWAYS, {"who": seat})
                yield Reaction("won", Mood.BEATEN, Urge.ALWAYS, {"who": seat})
            case events.JewelTaken(seat):
                yield Reaction("summit", Mood.FURIOUS, Urge.ALWAYS, {"who": seat})
            case events.JewelStolen(seat, victim):
                yield from _to_a_theft(entry, memory, seat, victim)
            case events.TheftFoiled(seat, victim):
                yield Reaction("fooled", Mood.GLOATING, Urge.ALWAYS, {"who": seat}, teases=(seat,))
                yield Reaction("fake", Mood.ASTONISHED, Urge.ALWAYS, {"who": victim})
            case events.JewelPickedUp(seat):
                yield Reaction("picked_up", Mood.FURIOUS, Urge.SOMETIMES, {"who": seat})


def _to_a_theft(entry: PublicEntry, memory: Memory, thief: int, victim: int) -> Iterator[Reaction]:
    count, who = len(memory.thefts), {"who": thief}
    if _is_a_roll_from_the_dock(entry, entry.state.players[victim].place):
        yield Reaction("late_theft", Mood.ASTONISHED, values=who)
    if count % THEFTS_NOTED == 0:
        yield Reaction("many_thefts", Mood.ASTONISHED, values={"count": count})
    if memory.thefts[-2:-1] == ((victim, thief),):
        yield Reaction("stolen_back", Mood.ASTONISHED, Urge.SOMETIMES, who)
    yield Reaction("theft", Mood.ASTONISHED, Urge.SOMETIMES, who)


def _to_a_marble(entry: PublicEntry, memory: Memory, roller: int | None) -> Iterator[Reaction]:
    hits = [event for event in entry.events if isinstance(event, events.Hit)]
    if len(hits) > 1:
        topic, urge = ("triple", Urge.ALWAYS) if len(hits) >= TRIPLE else ("double", Urge.USUALLY)
        yield Reaction(topic, Mood.ASTONISHED, urge)
    for hit in hits:
        yield from _to_a_hit(entry, memory, hit, roller)
    for event in entry.events:
        match event:
            case events.FireballMissed():
                if memory.misses >= MISSES_NOTED:
                    yield Reaction("misses", Mood.SULKING, values={"count": memory.misses})
                yield Reaction("miss", Mood.SULKING)
            case events.Spared(seat) if not hits:
                yield Reaction("spared", Mood.SULKING, values={"who": seat})
            case events.FireballStopped(seat):
                yield Reaction("talisman", Mood.SULKING, values={"who": seat})


def _to_a_hit(entry: PublicEntry, memory: Memory, hit: events.Hit, roller: int | None) -> Iterator[Reaction]:
    seat, pits = hit.seat, memory.pits.count(hit.seat)
    is_in_a_pit = entry.board.kind(hit.place) is Kind.PIT
    dropped_it = any(isinstance(event, events.JewelDropped) and event.seat == seat for event in entry.events)
    taunts = {
        "own_marble": seat == roller,
        f"pit_{pits}" if pits <= PITS_NAMED else "many_pits": is_in_a_pit and pits > 1,
        "splash": not is_in_a_pit,
        "revenge": seat == memory.robbed_by and seat not in memory.falls[:-1],
        "dropped": dropped_it,
        "hit": True,
    }
    for topic in filter(taunts.get, taunts):
        yield Reaction(topic, Mood.GLOATING, values={"who": seat, "count": pits}, teases=(seat,))
    if dropped_it:
        yield Reaction("jewel_falls", Mood.ASTONISHED)
    yield Reaction("comfort", Mood.WATCHFUL, values={"who": seat})


def _in_his_sleep(entry: PublicEntry) -> Iterator[Reaction]:
    happened = set(map(type, entry.events))
    if events.Hit in happened:
        yield Reaction("sleepy_hit", Mood.ASLEEP)
    elif events.FireballMissed in happened:
        yield Reaction("sleepy_miss", Mood.ASLEEP, Urge.SOMETIMES)


def _to_a_move(before: PublicEntry, entry: PublicEntry, memory: Memory) -> Iterator[Reaction]:
    moved = next((event for event in entry.events if isinstance(event, events.Moved)), None)
    if moved is None:
        return
    who, kind = {"who": moved.seat}, entry.board.kind(moved.place)
    if moved.seat == entry.state.jewel.holder:
        was_near = _is_a_roll_from_the_dock(before, jewel_place(before.board, before.state))
        if _is_a_roll_from_the_dock(entry, moved.place) and not was_near:
            yield Reaction("near_dock", Mood.WORRIED, Urge.ALWAYS, who)
        elif kind is Kind.BRIDGE:
            yield Reaction("bridge", Mood.WATCHFUL, Urge.SOMETIMES, who)
        elif kind is Kind.CAVE:
            yield Reaction("cave", Mood.WATCHFUL, Urge.SOMETIMES, who)
        yield Reaction("grumbles", Mood.FURIOUS, Urge.IDLY)
    elif not memory.is_awake:
        yield Reaction("dreams", Mood.ASLEEP, Urge.IDLY)
    elif entry.state.jewel.with_idol:
        yield Reaction("guards", Mood.WATCHFUL, Urge.IDLY)


def _is_a_roll_from_the_dock(entry: PublicEntry, place: str) -> bool:
    return entry.board.distances(entry.board.dock).get(place, FACES.stop) in FACES
