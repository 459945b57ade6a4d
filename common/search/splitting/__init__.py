"""A large game played through a moving window, which any search can take.

On a large board, guesses that fit learn a little about every peg, and leave one search that nobody
can finish. Here the colours come into play a few at a time, and pegs leave it once they are known.
`progress.py` tracks both edges, `window.py` poses what lies between them as an ordinary history,
and `player.py` searches it and guesses.
"""
