"""The boxes of the set-up screens that show a large picture of the board, with words beside it."""

from companion.ui.kivy.toolkit.page import BODY, TITLE_BAR

TITLE, TITLE_KEYS = TITLE_BAR.columns([..., 246])
PICTURE, COLUMN = BODY.columns([..., 260], 8)
SIDE, KEYS = COLUMN.rows([..., 56], 8)
