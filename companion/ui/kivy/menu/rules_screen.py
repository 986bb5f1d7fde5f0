"""The rules in our own words, and the answer to "why?"."""

from functools import partial

from companion.rules.cards import Card
from companion.rules.refusals import Rule
from companion.ui.art import theme
from companion.ui.art.grid import Box
from companion.ui.kivy.toolkit.context import Context, Goto
from companion.ui.kivy.toolkit.page import Page

TOPICS = ("goal", "moving", "caves", "fireballs", "jewel", "cards", "faces", "buttons")
TABS, SHEET = Box(6, 6, 160, 468), Box(174, 64, 620, 410)
EXPLAINED_BY = {
    "caves": (Rule.DECLARE_FIRST, Rule.CAVE_HAS_NO_TRAIL, Rule.CAVE_OF_THE_DIE),
    "fireballs": (Rule.STAND_UP_FIRST, Rule.CLIMB_TO_BRIDGE, Rule.NO_WALKING_IN),
    "jewel": (Rule.STOP_AT_SUMMIT, Rule.DOCK_NEEDS_JEWEL, Rule.NO_TOKEN),
    "moving": (Rule.FULL_COUNT, Rule.OCCUPIED, Rule.STOP_ON_BRIDGE, Rule.MOVE_FIRST, Rule.NO_MOVE_DUE),
    "buttons": (
        Rule.NOT_NOW,
        Rule.PIECES_FIRST,
        Rule.FINISH_FIRST,
        Rule.DOCK_NEEDS_A_MOVE,
        Rule.JEWEL_ON_A_TRAIL,
    ),
    "goal": (Rule.GAME_OVER, Rule.NOT_STARTED),
}


class RulesScreen(Page):
    """The rules, a topic at a time."""

    def __init__(self, context: Context, rule: Rule | None = None) -> None:
        super().__init__(context)
        self._rule = rule
        self._back = Goto.GAME if rule else Goto.MENU
        self._topic = (
            next((topic for topic, rules in EXPLAINED_BY.items() if rule in rules), "cards")
            if rule
            else "goal"
        )

    def draw(self) -> None:
        words = self.words
        for topic, box in zip(TOPICS, TABS.rows(len(TOPICS)), strict=True):
            colour = theme.GOLD if topic == self._topic else theme.RAISED
            self.button(box, words(f"topic.{topic}"), partial(self._open, topic), colour, 17)
        heading = words(f"rule.{self._rule}" if self._rule else f"topic.{self._topic}")
        self.text(
            Box(182, 6, 464, 52),
            heading,
            28,
            theme.EMBER if self._rule else theme.GOLD,
            bold=True,
            align="left",
        )
        self.button(Box(654, 6, 140, 52), words("button.close"), partial(self.context.go, self._back))
        self.fill(SHEET, theme.PANEL, corner=12)
        if self._topic == "faces":
            self._draw_faces()
        else:
            self.text(
                SHEET.inset(14),
                words(f"lesson.{self._topic}").replace("\n", "\n\n"),
                20,
                align="left",
                top=True,
            )

    def _draw_faces(self) -> None:
        boxes = [row for column in SHEET.inset(6).columns(2) for row in column.rows(7, 2)]
        for card, (x, y, width, height) in zip(Card, boxes, strict=True):
            self.icon(card, (x + 25, y + height / 2), 44)
            self.text(
                Box(x + 54, y + 1, width - 54, 20),
                self.words(f"card.{card}"),
                16,
                theme.GOLD,
                bold=True,
                align="left",
            )
            self.text(
                Box(x + 54, y + 21, width - 54, height - 21),
                self.words(f"effect.{card}"),
                14,
                align="left",
                top=True,
            )

    def _open(self, topic: str) -> None:
        self._topic, self._rule = topic, None
