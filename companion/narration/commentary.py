"""The race in words: for the screen, and called aloud before a roll that matters."""

from companion.narration.race import Danger, NeededRoll, Race, RaceStage
from companion.text import Message, say


def standing(race: Race) -> Message | None:
    """Word how far the jewel is from the dock, once it has left the idol."""
    if race.stage is RaceStage.CLIMB:
        return None
    if race.to_go is None:
        return say("race.hidden", who=race.holder) if race.stage is RaceStage.CHASE else None
    return say(f"race.{race.stage}", who=race.holder, count=race.to_go)


def chances(race: Race) -> list[Message]:
    """Word what each pawn's next roll could bring."""
    return [_worded("can", race, chance) for chance in filter(None, (race.win, *race.catches))]


def stakes(race: Race, seat: int, *, is_a_rival: bool) -> Message | None:
    """Return what the coming roll could bring, or how near the dock is. Only a person is spoken to."""
    chance = next((chance for chance in (race.win, *race.catches) if chance and chance.seat == seat), None)
    if chance:
        return _worded("can" if is_a_rival else "you_can", race, chance)
    return standing(race) if seat == race.holder and race.danger >= Danger.HOME_STRETCH else None


def _worded(form: str, race: Race, chance: NeededRoll) -> Message:
    deed = "win" if chance is race.win else "steal" if race.stage is RaceStage.CHASE else "take"
    roll = "race.in_the_caves" if chance.exact else "race.roll" if chance.is_highest else "race.roll_or_more"
    return say(f"race.{form}_{deed}", who=chance.seat, what=say(roll, pips=chance.roll))
