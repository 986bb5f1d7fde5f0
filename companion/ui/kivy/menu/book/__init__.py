"""The family book on the table's screen: the games, the people and their records."""
