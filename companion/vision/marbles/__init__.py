"""Following marbles from frame to frame, and judging what they hit."""
