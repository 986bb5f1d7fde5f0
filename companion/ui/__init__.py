"""What players see and hear. Each part shows a view and submits commands, and decides nothing."""
