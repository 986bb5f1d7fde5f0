"""What the table hears. It is made from the table's view alone, so it can give no card away."""
