"""Finding out what is wrong: the doctor, and reports."""
