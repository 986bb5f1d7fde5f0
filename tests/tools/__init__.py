"""Programs that measure or make things. docs/testing.md lists them."""
