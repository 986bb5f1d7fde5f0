"""Turning presses into commands: the buttons, the adult's lock, and the queue for looking at cards."""
