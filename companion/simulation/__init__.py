"""Scripted players, and the glue that seats them, or a mouse, at the simulated table."""
