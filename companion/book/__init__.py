"""The family book: who has played, what they did, and the titles and records that follow. It has no I/O."""
