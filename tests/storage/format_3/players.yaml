format: 1
players:
- {pawn: red, name: Zoé, young: true, head_start: true}
- {pawn: blue, name: Papa}
- {pawn: pink, name: Léo}
variants: {must_fall: true}
