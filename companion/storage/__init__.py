"""The files that an owner can edit: settings, board and deck."""
