"""The screens of a game in progress, from the first lesson to the ending."""
