"""Boards that an owner has changed."""

from msgspec.structs import replace

from companion.data import DATA
from companion.referee.commands import ChangeGame
from companion.setup.board_editor.draft import BoardDraft
from companion.storage.home import Home
from tests.support.stock import GAME

STOCK = Home(DATA).board()


def without(place):
    draft = BoardDraft(STOCK)
    draft.remove(place)
    return ChangeGame(replace(GAME, board=draft.finished().board()))
