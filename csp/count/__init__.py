"""How many codes fit, and what holds of them all. Read `by_stages.py` first.

It and `by_colours.py` count exactly, and `csp/backends/auto.py` picks the method. `estimate.py`
samples where counting is too slow, and `variety.py` gathers what is certain.
"""
