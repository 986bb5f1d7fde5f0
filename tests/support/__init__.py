"""What the tests and the tools share: households, parties, positions and phrases."""
