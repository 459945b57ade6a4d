"""A large game as a series of small ones, which any search can play. Read `plan.py` first.

On a large board, guesses that fit learn a little about every peg, and leave one search that nobody
can finish. Here a few colours are placed for good before the next come in. `small_game.py` poses
them as an ordinary history, `chooser.py` makes its guesses, and `player.py` joins it all to a game.
"""
