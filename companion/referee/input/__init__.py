"""Between fingers and commands: buttons, the adult's lock, and turns at looking at cards."""
