"""The rules in our own words, and the answer to "why?"."""

from functools import partial

from companion.rules.cards import Card
from companion.rules.refusals import Rule
from companion.ui.art import theme
from companion.ui.art.grid import PAGE
from companion.ui.kivy.toolkit.context import Context, Goto
from companion.ui.kivy.toolkit.page import Page
from companion.ui.kivy.toolkit.panel import Offer

TOPICS = ("goal", "moving", "caves", "fireballs", "jewel", "cards", "faces", "buttons")
TABS, _RIGHT = PAGE.columns([160, ...], 8)
BAR, SHEET = _RIGHT.rows([52, ...])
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
        topics = [
            Offer(
                words(f"topic.{topic}"),
                partial(self._open, topic),
                theme.lit(topic == self._topic, theme.GOLD),
            )
            for topic in TOPICS
        ]
        self.buttons(TABS, topics, 17, across=1)
        heading = words(f"rule.{self._rule}" if self._rule else f"topic.{self._topic}")
        self.title(heading, self.going(self._back), theme.EMBER if self._rule else theme.GOLD, BAR)
        self.fill(SHEET, theme.PANEL, corner=12)
        if self._topic == "faces":
            self._draw_faces()
        else:
            lesson = words(f"lesson.{self._topic}").replace("\n", "\n\n")
            self.text(SHEET.inset(14), lesson, 20, align="left", top=True)

    def _draw_faces(self) -> None:
        for card, box in zip(Card, SHEET.inset(6).cells(len(Card), 2, 2, downwards=True), strict=True):
            face, words = box.columns([50, ...], 4)
            name, effect = words.rows([21, ...], 0)
            self.icon(card, face.centre, 44)
            self.heading(name, self.words(f"card.{card}"), 16, theme.GOLD)
            self.text(effect, self.words(f"effect.{card}"), 14, align="left", top=True)

    def _open(self, topic: str) -> None:
        self._topic, self._rule = topic, None
