"""Finding the pieces in a settled picture, and telling whose pawn is which."""
