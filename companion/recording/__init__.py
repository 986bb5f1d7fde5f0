"""The frames round a doubtful call, kept so that it can be looked into."""
