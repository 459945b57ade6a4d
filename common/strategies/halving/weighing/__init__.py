"""Coin weighing: questions with small whole answers share a guess, which tells only their sum.

Read `scale.py` first. `census.py` weighs the colour counts of a secret, `blank.py` finds a guess
that scores no black, and `lindstrom.py` weighs many coins by a fixed matrix. `inquiry.py` says how
such steps are written and chained:

    def prepare(board: Board) -> Inquiry[tuple[dict[int, int], Blank]]:
        census = Census(board)
        while not census.complete:
            yield from census.ask()
        return census.counts, (yield from find_blank(board, census.counts))

`scale.py` and `census.py` load Numba.
"""
