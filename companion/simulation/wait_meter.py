"""Measuring how long the referee holds the players up."""

from companion.referee.mode import on_the_board, wait_in
from companion.referee.options import UNTIL_OK
from companion.referee.views.table_view import TableView

FREE_TUMBLE_S = 1.0  # a real die takes as long


class WaitMeter:
    """Counts the seconds in which the next act may not begin, and any tumble past its first second.

    A question that is put to one player is no wait: their answer is the next act.
    """

    def __init__(self) -> None:
        self._counts_from: float | None = None
        self._is_tumbling = False

    def since_last(self, view: TableView, now: float) -> float:
        """Return the seconds waited since the last call. Call it whenever the view may have changed."""
        waited = 0.0 if self._counts_from is None else max(0.0, now - self._counts_from)
        if wait_in(on_the_board(view.mode)) in (None, UNTIL_OK):
            self._counts_from = None
        elif view.is_tumbling and not self._is_tumbling:
            self._counts_from = now + FREE_TUMBLE_S
        else:
            self._counts_from = max(now, self._counts_from or now) if view.is_tumbling else now
        self._is_tumbling = view.is_tumbling
        return waited
