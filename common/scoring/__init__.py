"""Compiled scores of many codes at once, and the parts they make. Read `batch.py` first.

`distance.py` scores codes against a history, and `costs.py` guesses against a set of codes, by the
`measures.py`. `deltas.py` has tables of score changes, for walks and the kernels in `prices.py`.
"""
