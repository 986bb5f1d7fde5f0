"""What the table hears. It is made from the public display alone, so it can give no card away."""
