"""Tabu search for a witness: first the colour counts, then the order. It never proves anything.

Read `system.py` first, then `search.py`. Importing `counts.py` or `order.py` loads Numba.
"""
