"""Finding out what is wrong: faults during play, the doctor, the table test, and reports."""
