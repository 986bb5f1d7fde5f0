"""The files that an owner can edit: settings, board, deck and equipment."""
