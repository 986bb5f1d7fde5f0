"""The game told as a story: Vul-Kar, the rivals' remarks, the race and its great moments.

It reads the table's view alone, so it knows no secret, and the referee never waits for it.
"""
