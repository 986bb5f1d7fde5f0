"""Turns the camera's frames into sightings of what is on the table. It knows no rules."""
