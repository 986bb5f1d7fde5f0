"""The table as a whole: whether it is still, where the board is, its light, and arms over it."""
