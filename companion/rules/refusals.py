"""Why an action is refused. Each rule has its wording in the catalogues, under `rule`."""

from enum import StrEnum, auto


class Rule(StrEnum):
    """A rule that an action can break."""

    GAME_OVER = auto()
    NOT_STARTED = auto()
    NOT_NOW = auto()
    UNKNOWN_PLAYER = auto()
    UNKNOWN_PLACE = auto()

    STAND_UP_FIRST = auto()
    DECLARE_FIRST = auto()
    CAVE_HAS_NO_TRAIL = auto()
    MOVE_FIRST = auto()
    NO_MOVE_DUE = auto()
    FULL_COUNT = auto()
    OCCUPIED = auto()
    NO_WALKING_IN = auto()
    STOP_ON_BRIDGE = auto()
    STOP_AT_SUMMIT = auto()
    CLIMB_TO_BRIDGE = auto()
    DOCK_NEEDS_JEWEL = auto()
    CAVE_OF_THE_DIE = auto()
    WHICH_PATH = auto()
    DOCK_NEEDS_A_MOVE = auto()
    PIECES_FIRST = auto()
    NO_SUCH_FACE = auto()
    TAP_THE_DIE = auto()
    JEWEL_ON_A_TRAIL = auto()
    FINISH_FIRST = auto()
    TWO_MUST_STAY = auto()
    TEAMS_NEED_FOUR = auto()
    NOT_ITS_CHOICE = auto()

    NO_TOKEN = auto()
    HAND_FULL = auto()
    NO_TRADE_WHILE_TAKING = auto()

    NOT_IN_HAND = auto()
    ONLY_CANCEL_NOW = auto()
    NOTHING_TO_CANCEL = auto()
    FIREBALL_BETWEEN_MOVES = auto()
    NOT_BEING_ROBBED = auto()
    NO_FIREBALL_DUE = auto()
    NO_ROLL_TO_VOID = auto()
    BEFORE_A_ROLL = auto()
    ONE_DOUBLE = auto()
    NEEDS_OPPONENT = auto()
    NO_CARD_TO_TAKE = auto()
    PROTECTED = auto()
    NO_EFFECT = auto()
    BACK_AFTER_THEIR_TURN = auto()
    BACK_SHELTERED = auto()
    BACK_BARRED = auto()
    BACK_MUST_LOSE_GROUND = auto()


class RefusedError(Exception):
    """An action broke `rule`."""

    def __init__(self, rule: Rule) -> None:
        super().__init__(rule)
        self.rule = rule
