"""Means without the luck of the feedback, by control variates. Read `game.py` first.

Let V estimate the guesses still needed, from the codes that fit. The secret is uniform over those
codes, so V after a row, less its average over all of them, is luck that averages to zero whatever
the solver and whatever V. `game.py` sums that over a game's rows, `value.py` defines V,
`fitting.py` finds the codes, `weights.py` fits V to a solver, and `cache.py` keeps the sums.
`runs/kinds/games/adjusting.py` applies them to a study.
"""
