"""The layers that the network of pieces gives, at half the size of its picture."""

CENTRE = 0  # a logit: a bump at the middle of each thing
SOLID = 1  # a logit: how much of this cell is part of a thing
TO_MIDDLE = slice(2, 4)  # from this cell to the middle of its thing
TO_FOOT = slice(4, 6)
FOOT_ERROR = 6  # its logarithm, in millimetres
KINDS = slice(7, 12)  # logits, in the order of PieceKind
LAYERS = 12

UNIT_MM = 8.0  # of the offsets
BUMP_MM = 2.6  # the standard deviation of a bump
