"""The board, the deck, the default settings, and the text in each language."""

from pathlib import Path

DATA = Path(__file__).parent
