"""Computer rivals: a seat's view in, a command out. Start at `bot.Bot`."""
