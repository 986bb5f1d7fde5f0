"""What players see and hear. Each part shows a view and submits commands, which the referee judges."""
