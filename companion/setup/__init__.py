"""Getting a table ready: the owner's files, the calibration wizard and the board editor."""
