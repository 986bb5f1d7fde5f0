"""Everything that is kept on the disk: the YAML files, the calibration and the saved games."""
