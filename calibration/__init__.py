"""Where each place is in the camera's picture, and what the pawns look like. Arrays in, values out."""
