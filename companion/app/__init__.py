"""The one place that builds the parts and connects them, for play, demo and simulate alike."""
