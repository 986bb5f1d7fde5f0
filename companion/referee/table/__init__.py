"""What the camera's sightings mean for the game."""
