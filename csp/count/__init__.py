"""How many codes fit, and what holds of them all. `csp/backends/auto.py` picks the method.

`by_colours` and `by_stages` count exactly, and `estimate` samples where they cannot.
"""
