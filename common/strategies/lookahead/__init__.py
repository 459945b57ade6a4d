"""One-step lookahead over every code: Knuth's minimax and its kin. Read `solver.py` first.

`catalogue` lists the codes and `workers` runs `search` on sets of them. `search` skips guesses by
`symmetry`, discards most others by `screen` or `refutation`, and measures the rest with `bitsets`.
"""
