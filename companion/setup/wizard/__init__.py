"""The calibration wizard, apart from how it looks."""
