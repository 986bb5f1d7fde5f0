"""The board, the deck, the default settings and the text, as YAML."""

from pathlib import Path

DATA = Path(__file__).parent
