"""Our own artwork, drawn by code so that it is sharp at any size."""
