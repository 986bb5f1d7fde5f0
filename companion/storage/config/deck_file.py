"""The deck file: how many there are of each card."""

from typing import Annotated, Self

from pydantic import Field, model_validator

from companion.rules.cards import HAND_LIMIT, Card
from companion.rules.state import SEATS
from companion.storage.config.yaml_file import ContentError, Section
from companion.text import Phrase

MOST_OF_A_CARD = 50
# With every hand full, a card must still be left to draw.
SMALLEST_DECK = HAND_LIMIT * SEATS[-1] + 1


class DeckFile(Section):
    """The content of deck.yaml."""

    format: int
    cards: dict[Card, Annotated[int, Field(ge=0, le=MOST_OF_A_CARD)]]

    @model_validator(mode="after")
    def _large_enough(self) -> Self:
        if (total := sum(self.cards.values())) < SMALLEST_DECK:
            raise ContentError(
                Phrase(
                    "the deck holds {count} cards and needs at least {least}",
                    count=total,
                    least=SMALLEST_DECK,
                )
            )
        return self
