"""What the calibration wizard and the board editor do, apart from how they look."""
