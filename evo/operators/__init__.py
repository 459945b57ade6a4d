"""The operators that fill the loop's slots. Read `compiled.py` first: it has the published ones.

A user's own joins through `individuals.py` if it is written as DEAP's are, or through `arrays.py`
if it takes the whole population. `baseline.py` is the algorithm in plain DEAP, to measure against.
"""
