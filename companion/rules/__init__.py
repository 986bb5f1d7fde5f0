"""The game as a pure function: a state and an action give a new state and its events.

Start at `game.Game`. Nothing here touches a file, a clock, a camera or a screen.
"""
