"""Building what the table, and each seat, is shown."""
