"""Games judged against best play. Read `games.py` first.

`positions.py` finds the codes that fit before each row, `losses.py` prices a guess against the
best one, `players.py` sums up many games, and `files.py` reads them.
"""
