"""What the table, and each seat, is shown."""
