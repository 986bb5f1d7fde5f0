format: 1
players:
- {pawn: red, name: Zoé}
- {pawn: blue}
