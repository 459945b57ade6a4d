"""The forms in which other people publish trees. Each reader gives a board and a list of nodes."""
