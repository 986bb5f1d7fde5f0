"""The screens that get the table ready: who plays, the calibration, the board's map and the self-tests."""
