"""Building what every page shows from the table's view: the prompt, news, players and result."""

from collections.abc import Collection, Iterable

from companion.book.titles import Honours
from companion.referee.commands import Confirm, GoOn, MarkHit
from companion.referee.mode import Paused, actor_in, on_the_board, viewing_in
from companion.referee.views.story import FEAT_ICONS, Story
from companion.referee.views.table_view import TableView
from companion.referee.views.tiles import Tile, tiles_of
from companion.rules.actions import Move, Roll
from companion.text import Catalogue, Message, say
from companion.ui.art import theme
from companion.ui.web.messages import FeatColumn, GameSummary, PageView, PlayerTile
from companion.ui.web.page_map import DrawnMap

# The lines that tell their reader to press something, and the command of that button.
INSTRUCTIONS: dict[str, type] = {
    "detail.then_ok": Confirm,
    "detail.undone": Confirm,
    "detail.mark_hits": MarkHit,
    "detail.mark_falls": MarkHit,
    "detail.tap_face": Roll,
    "detail.tap_end": Move,
    "detail.tap_where": Move,
    "detail.if_not": Move,
    "detail.unseen": Move,
}


class Wording:
    """Puts one view of the table into one language."""

    def __init__(self, view: TableView, catalogue: Catalogue) -> None:
        self.view = view
        self._catalogue = catalogue
        self._names = catalogue.names(view.seats)

    def page(self, drawn: DrawnMap, *, has_video: bool) -> PageView:
        """Return the page of a spectator, who has no buttons."""
        view, story = self.view, self.view.story
        return PageView(
            revision=view.revision,
            prompt=self.line(view.prompt),
            addressee=view.addressee,
            warnings=self.lines([say("refused.paused")] if isinstance(view.mode, Paused) else view.warnings),
            details=self.lines(self.details(offered=())),
            news=self.lines([line.message for line in story.turning_points] if story else view.news),
            deadline=view.deadline,
            dice=view.dice,
            is_tumbling=view.is_tumbling,
            players=tuple(map(self._player, tiles_of(view))),
            map=drawn.drawing,
            result=GameSummary(self._feats(story), has_video) if story else None,
        )

    def details(self, offered: Collection[type]) -> list[Message]:
        """Return the lines under the prompt, for a page that is `offered` these kinds of command.

        A page is never told to press a button that it lacks. It is told who answers, or where.
        """
        view = self.view
        kept = [
            line for line in view.details if line.key not in INSTRUCTIONS or INSTRUCTIONS[line.key] in offered
        ]
        answers = {type(choice.command) for choice in view.choices} | ({Confirm} if view.ok else set())
        answers -= {GoOn}
        if not answers or answers & set(offered) or viewing_in(view.mode):
            return kept
        actor = actor_in(on_the_board(view.mode))
        return [*kept, say("elsewhere.player", who=actor) if actor in view.people else say("elsewhere.table")]

    def honours(self, honours: Honours, reader: int | None) -> tuple[str, ...]:
        """Return a player's title and its reason, or for a spectator every title, then a broken record."""
        titles = (
            self.line(title.announcement) + ("" if reader is None else f" ({self.line(title.reason)})")
            for title in honours.titles
            if reader in (None, title.seat)
        )
        return (*titles, *self.lines(honours.broken_records[:1]))

    def lines(self, messages: Iterable[Message]) -> tuple[str, ...]:
        return tuple(map(self.line, messages))

    def line(self, message: Message | str) -> str:
        return self._catalogue(message, self._names)

    def colour_of(self, seat: int) -> str:
        return theme.as_hex(theme.pawn_colour(self.view.seats[seat].pawn))

    def _feats(self, story: Story) -> tuple[FeatColumn, ...]:
        return tuple(
            FeatColumn(self.line(f"feat.{feat}"), icon, tuple(getattr(feats, feat) for feats in story.feats))
            for feat, icon in FEAT_ICONS.items()
        )

    def _player(self, tile: Tile) -> PlayerTile:
        badges = (
            *["extra_turn"] * bool(tile.extra_turns),
            *filter(None, [tile.rival]),
            *["young"] * tile.young,
            *["hourglass"] * tile.may_answer,
            *["cross"] * tile.gone,
        )
        return PlayerTile(
            name=self._names[tile.seat],
            colour=self.colour_of(tile.seat),
            light=theme.as_hex(theme.banner_colour(tile.pawn)),
            team=None if tile.team is None else theme.as_hex(theme.TEAMS[tile.team]),
            icons=(*tile.cards, *tile.treasures, *badges),
            spoken=", ".join(self.lines(tile.spoken)),
            awaited=tile.awaited,
        )
