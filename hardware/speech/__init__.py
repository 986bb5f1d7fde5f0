"""Turning text into sound, with the clearest voice that this machine has."""
